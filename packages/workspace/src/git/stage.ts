import { createHash } from 'node:crypto';
import { createReadStream, lstatSync, readlinkSync } from 'node:fs';
import { lstat } from 'node:fs/promises';
import path from 'node:path';
import { foldersOf, LimitError, scanFolder, staysInside } from '@helix/files';
import type { Limits } from '@helix/project';
import { installedBelow } from '../collect/installed.ts';
import { filtersOf, LFS } from './filters.ts';
import type { ForeignFiles } from './foreign-files.ts';
import type { Git } from './git.ts';
import { requireLfs } from './lfs.ts';
import { rawChanges, SUBMODULE } from './listing.ts';

const UNDECODED = '\uFFFD';

export interface WorkTree {
  git: Git;
  folder: string;
  /** For a submodule: its path in the outermost checkout, and a slash. Else empty. */
  prefix: string;
}

/** How a working tree differs from its index. Ignored files and guests are in no list. */
export interface Differences {
  /** Changed, removed and new files that are the attempt's work. */
  work: string[];
  /** Files that are as the set-up left them. */
  bySetup: string[];
  /** New dependencies and caches, by their outermost path. */
  installed: string[];
}

export async function findDifferences(tree: WorkTree, foreign: ForeignFiles): Promise<Differences> {
  const [modified, { added, installed }] = await Promise.all([
    modifiedFiles(tree),
    newFiles(tree, foreign),
  ]);
  const differences: Differences = { work: [], bySetup: [], installed };
  for (const name of [...modified, ...added]) {
    const isSetups = await foreign.isAsSetUpLeftIt(tree.prefix + name);
    differences[isSetups ? 'bySetup' : 'work'].push(name);
  }
  return differences;
}

/** Brings these paths in the index up to date. Returns those that it left out, and why. */
export async function stageFiles(
  { git, folder }: WorkTree,
  names: string[],
  limits: Limits,
): Promise<string[]> {
  const removed: string[] = [];
  const kept: string[] = [];
  const leftOut: string[] = [];
  let bytes = 0;
  for (const name of names) {
    const file = path.join(folder, name);
    const stats = isReachable(folder, name)
      ? lstatSync(file, { throwIfNoEntry: false })
      : undefined;
    if (!stats && name.includes(UNDECODED)) {
      leftOut.push(`${name} (its name is not UTF-8)`);
    } else if (!stats || !(stats.isFile() || stats.isSymbolicLink())) {
      removed.push(name);
    } else if (stats.isSymbolicLink() && !staysInside(name, readlinkSync(file))) {
      leftOut.push(`${name} (it is a link that leads outside, or is not relative)`);
    } else {
      bytes += stats.size;
      kept.push(name);
    }
  }
  if (kept.length > limits.treeFiles) throw new LimitError('treeFiles', limits.treeFiles);
  if (bytes > limits.treeBytes) throw new LimitError('treeBytes', limits.treeBytes);
  await git.setEntries(removed.map((name) => [name, null]));
  // The attributes go first, so that a failure can be traced to a rule that has just been added.
  const rules = kept.filter((name) => path.posix.basename(name) === '.gitattributes');
  await addFiles(git, rules);
  await addFiles(git, kept).catch(async (error: unknown) => {
    const filters = await filtersOf(
      git,
      kept.map((name) => ({ path: name })),
    );
    if ([...filters.values()].includes(LFS)) requireLfs();
    throw error;
  });
  return leftOut;
}

/** New files and folders that an ignore rule names, without guests, dependencies and caches. */
export async function ignoredFiles(
  { git, folder }: WorkTree,
  foreign: ForeignFiles,
): Promise<string[]> {
  const isInstalled = installedBelow(folder);
  const skip = (name: string, asFolder: boolean): boolean =>
    foreign.isGuest(name) || isInstalled(name, asFolder);
  const listed = await git.list(['ls-files', '-z', '-oi', '--exclude-standard', '--directory']);
  // Git also lists a folder that no rule names, if all in it is ignored.
  const parents = new Set(listed.flatMap((name) => foldersOf(name.replace(/\/$/, ''))));
  return listed.filter((entry) => {
    const name = entry.replace(/\/$/, '');
    if (parents.has(name) || skip(name, name !== entry)) return false;
    return !foldersOf(name).some((parent) => skip(parent, true));
  });
}

/** Whether `name` is a folder, with no link on the way to it. */
export function hasFolder(root: string, name: string): boolean {
  return isReachable(root, name) && isFolder(path.join(root, name));
}

/**
 * Git also lists a file that nobody touched, if it was committed otherwise than `.gitattributes`
 * asks for: with other line ends, or outside LFS. Staging that would rewrite all of it.
 */
async function modifiedFiles({ git, folder }: WorkTree): Promise<string[]> {
  const names = new Set(await git.list(['ls-files', '-z', '--modified']));
  if (names.size === 0) return [];
  // Without this flag git would run in each submodule, with the configuration that it finds there.
  for (const change of await rawChanges(git, ['diff-files', '--ignore-submodules=dirty'])) {
    if (!names.has(change.path)) continue;
    const [mode, id = ''] = change.before?.split(' ') ?? [];
    const isSame =
      mode === SUBMODULE
        ? hasFolder(folder, change.path)
        : isReachable(folder, change.path) &&
          (await isBlob(path.join(folder, change.path), mode, id));
    if (isSame) names.delete(change.path);
  }
  return [...names];
}

/** Whether the file's own bytes are that blob. */
async function isBlob(file: string, mode: string | undefined, id: string): Promise<boolean> {
  const stats = await lstat(file).catch(() => null);
  if (!stats?.isFile() || mode !== (stats.mode & 0o100 ? '100755' : '100644')) return false;
  const hash = createHash(id.length === 40 ? 'sha1' : 'sha256').update(`blob ${stats.size}\0`);
  for await (const chunk of createReadStream(file)) hash.update(chunk as Buffer);
  return hash.digest('hex') === id;
}

async function newFiles(
  { git, folder, prefix }: WorkTree,
  foreign: ForeignFiles,
): Promise<{ added: string[]; installed: string[] }> {
  const isInstalled = installedBelow(folder);
  const installed: string[] = [];
  const verdicts = new Map<string, boolean>();
  const judge = (name: string, asFolder: boolean): boolean => {
    if (foreign.isGuest(prefix + name)) return true;
    if (!isInstalled(name, asFolder)) return false;
    if (path.posix.basename(name) !== '.git') installed.push(asFolder ? `${name}/` : name);
    return true;
  };
  const skip = (name: string, asFolder: boolean): boolean => {
    const verdict = verdicts.get(name) ?? judge(name, asFolder);
    verdicts.set(name, verdict);
    return verdict;
  };
  const added = [];
  for (const name of await git.list(['ls-files', '-z', '-o', '--exclude-standard'])) {
    if (foldersOf(name).some((parent) => skip(parent, true)) || skip(name, false)) continue;
    if (!name.endsWith('/')) {
      added.push(name);
      continue;
    }
    // Git lists a repository inside the checkout as one entry. Its files are work like any other.
    const inner: string[] = [];
    const scan = scanFolder(path.join(folder, name), (rest, asFolder) =>
      skip(name + rest, asFolder),
    );
    for await (const rest of scan) inner.push(name + rest);
    const ignored = await ignoredAmong(git, inner);
    for (const file of inner) if (!ignored.has(file)) added.push(file);
  }
  return { added, installed };
}

async function ignoredAmong(git: Git, names: string[]): Promise<Set<string>> {
  const input = names.map((name) => `./${name}\0`).join('');
  const { stdout } = await git.try(['check-ignore', '--no-index', '-z', '--stdin'], input);
  return new Set(stdout.split('\0').map((name) => name.slice('./'.length)));
}

async function addFiles(git: Git, names: string[]): Promise<void> {
  if (names.length === 0) return;
  await git.run(['update-index', '--add', '--replace', '-z', '--stdin'], `${names.join('\0')}\0`);
}

function isReachable(root: string, name: string): boolean {
  return foldersOf(name).every((parent) => isFolder(path.join(root, parent)));
}

function isFolder(file: string): boolean {
  return lstatSync(file, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
