import { existsSync, lstatSync, readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { REPO_SETTINGS_NAMES } from '@helix/project';
import type { RepoSettingsAnswer, RepoSettingsFile, RepoSettingsRequest } from '@helix/project';
import { isUrl } from './freeze.ts';
import { withTemporaryFolder } from './git-dir.ts';
import { Git, RepoError } from './git.ts';

const TREE_ENTRY = /^(\d+) \w+ (\w+) +(\S+)\t(.+)$/;

/** Reads a repository's `.helix.yaml` at a job's base. The repository is not changed. */
export async function readRepoSettings(
  request: RepoSettingsRequest,
  maxBytes: number,
): Promise<RepoSettingsAnswer> {
  try {
    return await (isUrl(request.source) ? readRemote : readLocal)(request, maxBytes);
  } catch (error) {
    return { kind: 'unreachable', reason: (error as Error).message };
  }
}

/** A URL without its credentials, or the real path of the root of the repository around a folder. */
export async function identifyRepository(source: string): Promise<string> {
  if (isUrl(source)) return source.replace(/\/\/[^/]*@/, '//');
  if (!existsSync(path.join(source, '/'))) {
    throw new RepoError(`The repository ${source} is not a folder.`);
  }
  const git = Git.asUser(source);
  const top = await git.try(['rev-parse', '--show-toplevel']);
  const root = top.code === 0 ? top : await git.try(['rev-parse', '--absolute-git-dir']);
  if (root.code !== 0) {
    throw new RepoError(`git can't use ${source} as a repository: ${root.stderr.trim()}`);
  }
  return realpathSync.native(root.stdout.replace(/\n$/, ''));
}

async function readLocal(
  { source, base, dirty }: RepoSettingsRequest,
  maxBytes: number,
): Promise<RepoSettingsAnswer> {
  const repository = await identifyRepository(source);
  if (dirty) {
    const files = REPO_SETTINGS_NAMES.flatMap((name) => inFolder(repository, name, maxBytes));
    return { kind: 'read', repository, commit: null, files };
  }
  const git = Git.asUser(repository);
  const name = `${base ?? 'HEAD'}^{commit}`;
  const found = await git.try(['rev-parse', '--verify', '--quiet', '--end-of-options', name]);
  if (found.code !== 0) {
    if (base === null) throw new RepoError(`The repository ${source} has no commit yet.`);
    const remedy = 'Name a branch, a tag or a commit that it has.';
    return {
      kind: 'unknown-base',
      reason: `The repository ${source} has no commit "${base}". ${remedy}`,
    };
  }
  const commit = found.stdout.trim();
  const gitDir = await git.line(['rev-parse', '--absolute-git-dir']);
  return { kind: 'read', repository, commit, files: await inCommit(git, gitDir, commit, maxBytes) };
}

function readRemote(
  { source, base }: RepoSettingsRequest,
  maxBytes: number,
): Promise<RepoSettingsAnswer> {
  return withTemporaryFolder(async (folder) => {
    const repository = await identifyRepository(source);
    const git = Git.asUser(folder);
    const name = base ?? 'HEAD';
    await git.run(['init', '--quiet', '--bare', '--template=']);
    const fetch = ['fetch', '--quiet', '--no-tags', '--depth=1', '--', source, name];
    const { code, stderr } = await git.try(['--git-dir=.', ...fetch]);
    if (code !== 0) {
      throw new RepoError(`git can't fetch "${name}" from ${repository}: ${stderr.trim()}`);
    }
    const commit = await git.line(['--git-dir=.', 'rev-parse', 'FETCH_HEAD^{commit}']);
    return {
      kind: 'read',
      repository,
      commit,
      files: await inCommit(git, folder, commit, maxBytes),
    };
  });
}

function inFolder(root: string, name: string, maxBytes: number): RepoSettingsFile[] {
  const file = path.join(root, name);
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return [];
  // A stranger's link could lead to any of the user's files, and an error would quote it.
  if (!stats.isFile()) return [{ name, kind: 'not-a-file' }];
  if (stats.size > maxBytes) return [{ name, kind: 'too-large' }];
  return [{ name, kind: 'file', bytes: readFileSync(file) }];
}

async function inCommit(
  git: Git,
  gitDir: string,
  commit: string,
  maxBytes: number,
): Promise<RepoSettingsFile[]> {
  const listing = ['ls-tree', '--full-tree', '--long', '-z', commit, '--', ...REPO_SETTINGS_NAMES];
  const files: RepoSettingsFile[] = [];
  for (const entry of await git.list([`--git-dir=${gitDir}`, ...listing])) {
    const [, mode = '', id = '', size, name = ''] = TREE_ENTRY.exec(entry) ?? [];
    if (!mode.startsWith('100')) files.push({ name, kind: 'not-a-file' });
    else if (Number(size) > maxBytes) files.push({ name, kind: 'too-large' });
    else files.push({ name, kind: 'file', bytes: await readBlob(gitDir, id) });
  }
  return files;
}

/** `Git` reads all output as UTF-8, which would damage a file that is saved as UTF-16. */
async function readBlob(gitDir: string, id: string): Promise<Uint8Array> {
  const { execa } = await import('execa');
  const args = [`--git-dir=${gitDir}`, 'cat-file', 'blob', id];
  return (await execa('git', args, { encoding: 'buffer', stripFinalNewline: false })).stdout;
}
