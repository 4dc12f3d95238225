import { existsSync } from 'node:fs';
import path from 'node:path';
import type { FileStore } from '@helix/files';
import type { Commit } from '@helix/model';
import type { FrozenRepo, RepoRequest } from '@helix/project';
import { listSome } from '@helix/text';
import { storeBranchChanges } from './branch-changes.ts';
import { readDestination } from './destination.ts';
import { storeDirtyBase } from './dirty.ts';
import { type Git, RepoError } from './git.ts';
import { storeHidden } from './hidden.ts';
import { isUrl, openSource, type Source, withFetched } from './source.ts';
import { type FreezeContext, storeBase } from './store-base.ts';

export { isUrl };

const PLAN_FILES = /^($|(project|phases|status)\.ya?ml$|(phases|\.helix)\/)/;

/**
 * Fixes a job's base commit and stores its files. The repository's working tree, index and refs are
 * only read. `checkSource` throws if a submodule may not be read from a path or a URL.
 */
export async function freezeRepo(
  store: FileStore,
  request: RepoRequest,
  checkSource: FreezeContext['checkSource'] = () => undefined,
): Promise<FrozenRepo> {
  const { source, hides, since } = request;
  if (since !== undefined && (isUrl(source) || request.dirty)) {
    throw new RepoError('since needs a repository on this machine, and no dirty.');
  }
  const name = request.base ?? 'HEAD';
  if (name.startsWith('-')) throw new RepoError(`The base "${name}" is not a branch or a commit.`);
  const freezing: FreezeContext = { store, notices: [], checkSource };
  const { base, project } = isUrl(source)
    ? { base: await freezeRemote(freezing, request, name), project: null }
    : await freezeLocal(freezing, request, name);
  const isHidden = (file: string): boolean =>
    hides !== undefined &&
    (hides(file) ||
      (project !== null && file.startsWith(project) && hides(file.slice(project.length))));
  return {
    base,
    notices: freezing.notices,
    destination: await readDestination(source, name),
    ...(since !== undefined && {
      since: await storeBranchChanges(
        store,
        await openSource(source),
        { base: base.id, since },
        isHidden,
      ),
    }),
    ...(hides && (await storeHidden(store, base, isHidden))),
  };
}

function freezeRemote(
  freezing: FreezeContext,
  request: RepoRequest,
  revision: string,
): Promise<Commit> {
  if (request.dirty) {
    throw new RepoError(
      'A repository that is given by URL has no uncommitted changes to start from.',
    );
  }
  return withFetched({ url: request.source, revision }, (source, id) =>
    storeBase(freezing, source, id),
  );
}

async function freezeLocal(
  freezing: FreezeContext,
  request: RepoRequest,
  name: string,
): Promise<{ base: Commit; project: string | null }> {
  if (!existsSync(path.join(request.source, '/'))) {
    throw new RepoError(`The repository ${request.source} is not a folder. Correct its path.`);
  }
  const source = await openSource(request.source);
  const id = await resolveCommit(source, name);
  await refuseBranchInTheWay(source.git, source.name);
  const project = placeOfProject(source, request);
  if (!request.dirty) {
    freezing.notices.push(...(await noticesOn(source.git, source.name, project)));
    return { base: await storeBase(freezing, source, id), project };
  }
  if (id !== (await resolveCommit(source, 'HEAD'))) {
    throw new RepoError(
      `Uncommitted changes lie on top of HEAD, and the base "${name}" is another commit. ` +
        'Start from one or the other.',
    );
  }
  return { base: await storeDirtyBase(freezing, source, id), project };
}

async function resolveCommit({ git, name }: Source, revision: string): Promise<string> {
  const commit = await git.try(['rev-parse', '--verify', '--quiet', `${revision}^{commit}`]);
  if (commit.code === 0) return commit.stdout.trim();
  const remedy =
    revision === 'HEAD'
      ? 'Commit something first.'
      : 'As the base, name a branch, a tag or a commit that it has.';
  throw new RepoError(`The repository ${name} has no commit "${revision}". ${remedy}`);
}

/** Git can't have both `helix` and `helix/<job id>`, and that would show only when all is paid for. */
async function refuseBranchInTheWay(git: Git, source: string): Promise<void> {
  if ((await git.try(['show-ref', '--verify', '--quiet', 'refs/heads/helix'])).code !== 0) return;
  throw new RepoError(
    `${source} has a branch named "helix", so git can't make helix/<job id> for the result. ` +
      'Rename it: git branch -m helix NEW-NAME',
  );
}

/** What the paths of the project's files start with, if it lies in the repository. */
function placeOfProject({ workTree }: Source, { project }: RepoRequest): string | null {
  if (project === undefined || workTree === null) return null;
  const [inner, outer] = [path.join(project, '/'), path.join(workTree, '/')];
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
  return [`Uncommitted changes in ${source} are left out: ${listSome(paths)}.`];
}
