// A repository that a base is read from: the user's clone, or a temporary one of a URL.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { hasCode } from '@helix/files';
import type { CloneState } from './clone-state.ts';
import { withTemporaryFolder } from './git-dir.ts';
import { Git, RepoError } from './git.ts';

/** How many commits come with a base, where that is cheap. */
export const HISTORY_COMMITS = 100;
/** A clone without trees learns of missing files only once it has the trees. */
const FETCH_ROUNDS = 3;

export interface Source {
  /** Its path or URL, fit for a message. */
  name: string;
  /** With the user's configuration. */
  git: Git;
  config: Map<string, string>;
  gitDir: string;
  /** The same as `gitDir`, unless this is a linked worktree. */
  commonDir: string;
  /** Null in a bare repository. */
  workTree: string | null;
  /** The folders with its objects. */
  objects: string[];
}

export function isUrl(source: string): boolean {
  return /^([a-z][a-z\d+.-]*:\/\/|[^/]+:)/i.test(source);
}

export async function openSource(
  folder: string,
  git = Git.asUser(folder),
  name = folder,
): Promise<Source> {
  const [places, top, config] = await Promise.all([
    git.try(['rev-parse', '--git-dir', '--git-common-dir', '--git-path', 'objects']),
    git.try(['rev-parse', '--show-toplevel']),
    readConfig(git, []),
  ]);
  if (places.code !== 0) {
    throw new RepoError(`git can't use ${name} as a repository: ${places.stderr.trim()}`);
  }
  const [gitDir = '', commonDir = '', objects = ''] = places.stdout
    .split('\n')
    .map((place) => path.resolve(folder, place));
  const workTree = (top.code === 0 && top.stdout.replace(/\n$/, '')) || null;
  return { name, git, config, gitDir, commonDir, workTree, objects: [objects] };
}

/** The last value of each key. Nothing, if there is no such configuration. */
export async function readConfig(git: Git, where: string[]): Promise<Map<string, string>> {
  const { stdout } = await git.try(['config', ...where, '--list', '-z']);
  return new Map(
    stdout.split('\0').map((entry) => {
      const [key = '', ...value] = entry.split('\n');
      return [key, value.length > 0 ? value.join('\n') : 'true'];
    }),
  );
}

/** Fetches a branch, a tag or a commit into a repository that lasts as long as `use` runs. */
export function withFetched<Value>(
  { url, revision, env = {} }: { url: string; revision: string; env?: Record<string, string> },
  use: (source: Source, id: string) => Promise<Value>,
): Promise<Value> {
  return withTemporaryFolder(async (folder) => {
    const name = url.replace(/\/\/[^/]*@/, '//');
    const git = Git.asUser(folder).with({ ...env, GIT_DIR: folder });
    await git.run(['init', '--quiet', '--bare', '--template=']);
    await git.run(['config', '--', 'remote.origin.url', url]);
    const fetch = ['fetch', '--quiet', '--no-tags', '--recurse-submodules=no'];
    const fail = ({ stderr }: { stderr: string }): never => {
      throw new RepoError(`git can't fetch "${revision}" from ${name}: ${stderr.trim()}`);
    };

    const recent = await git.try([
      ...fetch,
      `--depth=${HISTORY_COMMITS}`,
      '--',
      'origin',
      revision,
    ]);
    if (recent.code !== 0) {
      // Some servers give out a commit only as part of a branch.
      if (!/^[0-9a-f]{7,}$/.test(revision)) fail(recent);
      await git.try([...fetch, 'origin', '+refs/heads/*:refs/remotes/origin/*']);
      if (!(await git.hasCommit(revision))) fail(recent);
    }
    const fetched = recent.code === 0 ? 'FETCH_HEAD' : revision;
    const id = await git.line(['rev-parse', `${fetched}^{commit}`]);
    // Git LFS reads `.lfsconfig` from there.
    await git.run(['update-ref', '--no-deref', 'HEAD', id]);

    if ((await git.try(['ls-remote', '--exit-code', '--tags', 'origin'])).code === 0) {
      // The last tag may be any way back. Files are fetched later, for the commits that are kept.
      const deepen = existsSync(path.join(folder, 'shallow')) ? ['--unshallow'] : [];
      const refs = [...(recent.code === 0 ? [revision] : []), '+refs/tags/*:refs/tags/*'];
      const all = await git.try([...fetch, ...deepen, '--filter=blob:none', 'origin', ...refs]);
      if (all.code !== 0) fail(all);
    }
    return use(await openSource(folder, git, name), id);
  });
}

/** The remote from which a partial clone gets what it lacks. */
function promisorOf({ config }: Source): string | undefined {
  const key = [...config.keys()].find(
    (it) => /^remote\..+\.promisor$/.test(it) && config.get(it) === 'true',
  );
  return key?.slice('remote.'.length, -'.promisor'.length) ?? config.get('extensions.partialclone');
}

/** Has a partial clone fetch these commits' files, as a checkout would. Returns why it could not. */
export async function fetchMissing(source: Source, commits: string[]): Promise<string | null> {
  const remote = promisorOf(source);
  if (remote === undefined) return null;
  const list = ['rev-list', '--objects', '--no-object-names', '--missing=print', '--no-walk'];
  const fetch = ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--filter=blob:none'];
  for (let round = 0; round < FETCH_ROUNDS; round++) {
    const objects = await source.git.lines([...list, '--stdin'], `${commits.join('\n')}\n`);
    const missing = objects.flatMap((line) => (line.startsWith('?') ? `${line.slice(1)}\n` : []));
    if (missing.length === 0) return null;
    const { code, stderr } = await source.git.try(
      [
        '-c',
        'fetch.negotiationAlgorithm=noop',
        ...fetch,
        '--no-recurse-submodules',
        '--stdin',
        '--',
        remote,
      ],
      missing.join(''),
    );
    if (code !== 0) return stderr.trim();
  }
  return `${remote} did not send them`;
}

export function lfsFolderOf({ commonDir, config }: Source): string {
  return path.resolve(commonDir, config.get('lfs.storage') ?? 'lfs');
}

/** The ignore rules and attributes that the user's git follows, beyond the repository's own files. */
export async function readRules(source: Source): Promise<CloneState> {
  const info = (name: string): string => path.join(source.commonDir, 'info', name);
  return {
    exclude: await rulesIn(await usersFile(source, 'core.excludesfile', 'ignore'), info('exclude')),
    attributes: await rulesIn(info('attributes')),
    globalAttributes: await rulesIn(
      await systemAttributes(source.git),
      await usersFile(source, 'core.attributesfile', 'attributes'),
    ),
  };
}

async function usersFile(source: Source, key: string, usual: string): Promise<string> {
  if (!source.config.has(key)) {
    const { XDG_CONFIG_HOME: folder = '', HOME: home = homedir() } = process.env;
    return path.join(folder === '' ? path.join(home, '.config') : folder, 'git', usual);
  }
  const file = await source.git.line(['config', '--type=path', key]);
  return path.resolve(source.workTree ?? source.gitDir, file);
}

async function systemAttributes(git: Git): Promise<string> {
  const { code, stdout } = await git.try(['var', 'GIT_ATTR_SYSTEM']);
  // Git says where it is since 2.42.
  return code === 0 ? stdout.trim() : '/etc/gitattributes';
}

async function rulesIn(...files: string[]): Promise<string[]> {
  const rules: string[] = [];
  for (const file of files) {
    const text = await readFile(file, 'utf8').catch((error: unknown) => {
      if (hasCode(error, 'ENOENT', 'ENOTDIR', 'EISDIR', 'EACCES')) return '';
      throw error;
    });
    const lines = text.replace(/^\uFEFF/, '').split(/\r?\n/);
    rules.push(...lines.filter((line) => line !== '' && !line.startsWith('#')));
  }
  return rules;
}
