import { existsSync } from 'node:fs';
import path from 'node:path';
import type { FileStore } from '@helix/files';
import type { Commit } from '@helix/model';
import type { FrozenRepo, RepoRequest } from '@helix/project';
import { someOf } from '../refusals.ts';
import { makeGitDir, withTemporaryFolder } from './git-dir.ts';
import { Git, RepoError } from './git.ts';
import { storeHidden } from './hidden.ts';
import { cutHistory, HISTORY_COMMITS } from './history.ts';
import { storeCommit } from './packs.ts';

const REMEMBERED_BASES = 64;
const PLAN_FILES = /^($|(project|phases|status)\.ya?ml$|(phases|\.helix)\/)/;

/** By commit id. Packing a large repository takes seconds, and most jobs share their base. */
const packed = new Map<string, Commit>();

export function isUrl(source: string): boolean {
  return /^([a-z][a-z\d+.-]*:\/\/|[^/]+:)/i.test(source);
}

/** Fixes a job's base commit and stores its files. The repository is only read. */
export async function freezeRepo(store: FileStore, request: RepoRequest): Promise<FrozenRepo> {
  const { source, base, hides } = request;
  const name = base ?? 'HEAD';
  if (name.startsWith('-')) throw new RepoError(`repo.base "${name}" is not a branch or a commit.`);
  const { project, ...frozen } = isUrl(source)
    ? { ...(await freezeRemote(store, source, name)), project: null }
    : await freezeLocal(store, request, name);
  if (!hides) return frozen;
  const isHidden = (file: string): boolean =>
    hides(file) ||
    (project !== null && file.startsWith(project) && hides(file.slice(project.length)));
  return { ...frozen, ...(await storeHidden(store, frozen.base, isHidden)) };
}

async function freezeLocal(
  store: FileStore,
  request: RepoRequest,
  name: string,
): Promise<FrozenRepo & { project: string | null }> {
  const { source } = request;
  if (!existsSync(path.join(source, '/'))) {
    throw new RepoError(`The repository ${source} is not a folder. Correct repo.path.`);
  }
  const git = Git.asUser(source);
  const objects = await git.try(['rev-parse', '--git-path', 'objects']);
  if (objects.code !== 0) {
    throw new RepoError(`git can't use ${source} as a repository: ${objects.stderr.trim()}`);
  }
  const commit = await git.try(['rev-parse', '--verify', '--quiet', `${name}^{commit}`]);
  if (commit.code !== 0) {
    const remedy = name === 'HEAD' ? 'Commit something first.' : 'Correct repo.base.';
    throw new RepoError(`The repository ${source} has no commit "${name}". ${remedy}`);
  }
  await refuseBranchInTheWay(git, source);
  const id = commit.stdout.trim();
  const base = await pack(store, id, path.resolve(source, objects.stdout.trim()), git).catch(
    async (error: unknown) => {
      await refuseIncomplete(git, source, id);
      throw error;
    },
  );
  const project = await placeOfProject(git, request);
  return { base, project, notices: await noticesOn(git, source, project) };
}

/** Git can't have both `helix` and `helix/<job id>`, and that would show only when all is paid for. */
async function refuseBranchInTheWay(git: Git, source: string): Promise<void> {
  if ((await git.try(['show-ref', '--verify', '--quiet', 'refs/heads/helix'])).code !== 0) return;
  throw new RepoError(
    `${source} has a branch named "helix", so git can't make helix/<job id> for the result. ` +
      'Rename it: git branch -m helix NEW-NAME',
  );
}

async function refuseIncomplete(git: Git, source: string, id: string): Promise<void> {
  const { stdout } = await git.try(['rev-list', '--objects', '--missing=print', '--no-walk', id]);
  if (!/^\?/m.test(stdout)) return;
  throw new RepoError(
    `${source} lacks some files of the base, as a partial clone does. Use a full clone, or repo.url.`,
  );
}

/** What the paths of the project's files start with, if it lies in the repository. */
async function placeOfProject(git: Git, { project }: RepoRequest): Promise<string | null> {
  const top = await git.try(['rev-parse', '--show-toplevel']);
  if (project === undefined || top.code !== 0) return null;
  const [inner, outer] = [path.join(project, '/'), path.join(top.stdout.trimEnd(), '/')];
  return inner.startsWith(outer) ? inner.slice(outer.length) : null;
}

async function noticesOn(git: Git, source: string, project: string | null): Promise<string[]> {
  // This fails in a bare repository, which has nothing uncommitted.
  const { stdout } = await git.try(['status', '--porcelain', '-z', '--no-renames', '-unormal']);
  // These are read from the project's folder, or written there by HELIX, so nothing is left out.
  const isPlan = (file: string): boolean =>
    project !== null && file.startsWith(project) && PLAN_FILES.test(file.slice(project.length));
  const paths = stdout
    .split('\0')
    .flatMap((line) => (line ? [line.slice(3)] : []))
    .filter((file) => !isPlan(file));
  if (paths.length === 0) return [];
  return [`Uncommitted changes in ${source} are left out: ${someOf(paths)}.`];
}

function freezeRemote(store: FileStore, url: string, name: string): Promise<FrozenRepo> {
  return withTemporaryFolder(async (folder) => {
    const git = Git.asUser(folder);
    await git.run(['init', '--quiet', '--bare', '--template=']);
    const depth = `--depth=${HISTORY_COMMITS}`;
    const fetch = ['--git-dir=.', 'fetch', '--quiet', '--no-tags', depth, '--', url, name];
    const fetched = await git.try(fetch);
    if (fetched.code !== 0) {
      const shown = url.replace(/\/\/[^/]*@/, '//');
      throw new RepoError(`git can't fetch "${name}" from ${shown}: ${fetched.stderr.trim()}`);
    }
    const id = await Git.isolated(folder).line(['rev-parse', 'FETCH_HEAD^{commit}']);
    return {
      base: await pack(store, id, path.join(folder, 'objects'), Git.isolated(folder)),
      notices: [],
    };
  });
}

/** Packs from a repository of its own, since git writes beside the objects that it packs. */
async function pack(store: FileStore, id: string, objects: string, source: Git): Promise<Commit> {
  const known = packed.get(id);
  if (known && (await store.has(known.pack))) return known;
  const commit = await withTemporaryFolder(async (folder) => {
    const roots = await cutHistory(source, id, objects);
    makeGitDir(folder, { base: id, roots, borrows: [objects] });
    const git = Git.isolated(folder);
    await refuseUnsupported(git, id);
    return { ...(await storeCommit(store, git, { id, base: id, folder })), roots };
  });
  if (packed.size >= REMEMBERED_BASES) packed.clear();
  packed.set(id, commit);
  return commit;
}

async function refuseUnsupported(git: Git, id: string): Promise<void> {
  const entries = await git.list(['ls-tree', '-r', '-z', id]);
  const pathOf = (entry: string): string => entry.slice(entry.indexOf('\t') + 1);
  const submodules = entries.filter((entry) => entry.startsWith('160000 ')).map(pathOf);
  if (submodules.length > 0) {
    throw new RepoError(
      `HELIX can't work on a repository with submodules: ${someOf(submodules)}. ` +
        'Use a base in which their files are committed.',
    );
  }
  for (const file of entries.map(pathOf).filter((name) => /(^|\/)\.gitattributes$/.test(name))) {
    if (!/^[^#\n]*\sfilter=lfs\b/m.test(await git.run(['cat-file', 'blob', `${id}:${file}`])))
      continue;
    throw new RepoError(
      `HELIX can't work on a repository that uses Git LFS, as ${file} says this one does. ` +
        'Use a base in which those files are committed as they are.',
    );
  }
}
