// Finds the repository that has a submodule's commit: in the user's clone, or else at its URL.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { isSafePath } from '@helix/files';
import { Git, RepoError } from './git.ts';
import { isUrl, openSource, readConfig, type Source, withFetched } from './source.ts';

/** What a commit says of a submodule. */
export interface SubmoduleAccess {
  /** Gets what the user should know. */
  notices: string[];
  /** Throws if a submodule may not be read from that path or URL. */
  checkSource: (source: string) => void;
}

export interface SubmoduleLink {
  path: string;
  id: string;
}

export interface DeclaredSubmodule extends SubmoduleLink {
  name: string;
  /** Null if a clone would not fetch it: it has no URL, or says `update = none`. */
  url: string | null;
}

export async function findSubmodules(
  source: Source,
  commit: string,
  links: SubmoduleLink[],
): Promise<DeclaredSubmodule[]> {
  if (links.length === 0) return [];
  const declared = await readConfig(source.git, [`--blob=${commit}:.gitmodules`]);
  const names = new Map<string, string>();
  for (const [key, value] of declared) {
    const [, name] = /^submodule\.(.+)\.path$/s.exec(key) ?? [];
    if (name !== undefined) names.set(value, name);
  }
  return links.map((link) => {
    const name = names.get(link.path) ?? link.path;
    const setting = (key: string): string | undefined =>
      source.config.get(`submodule.${name}.${key}`) ?? declared.get(`submodule.${name}.${key}`);
    const url = setting('update') === 'none' ? undefined : setting('url');
    return { ...link, name, url: url === undefined ? null : resolveUrl(source, url) };
  });
}

/** Null, with a notice, for a submodule that is nowhere to be had by design. */
export async function withSubmodule<Value>(
  outer: Source,
  submodule: DeclaredSubmodule,
  { notices, checkSource }: SubmoduleAccess,
  use: (source: Source) => Promise<Value>,
): Promise<Value | null> {
  const { name, url, id } = submodule;
  const local = await findInClone(outer, submodule);
  if (local) {
    checkSource(local.workTree ?? local.gitDir);
    return use(local);
  }
  if (url === null) {
    notices.push(`The submodule ${submodule.path} stays empty, as it would in a clone.`);
    return null;
  }
  checkSource(url);
  // As in git, a repository from the network can't name one on this machine, nor a helper program.
  const isTrusted = outer.config.has(`submodule.${name}.url`) || isOnThisMachine(originOf(outer));
  const env: Record<string, string> = isTrusted ? {} : { GIT_PROTOCOL_FROM_USER: '0' };
  return withFetched({ url, revision: id, env }, use).catch((error: unknown) => {
    if (!(error instanceof RepoError)) throw error;
    throw new RepoError(
      `The submodule ${submodule.path} can't be read. ${error.message}\n` +
        `Check it out in a clone, or do without it there: git config submodule.${name}.update none`,
    );
  });
}

async function findInClone(outer: Source, submodule: DeclaredSubmodule): Promise<Source | null> {
  const places: [folder: string, git: Git][] = [];
  const checkedOut = outer.workTree && path.join(outer.workTree, submodule.path);
  if (checkedOut && existsSync(path.join(checkedOut, '.git'))) {
    places.push([checkedOut, Git.asUser(checkedOut)]);
  }
  for (const gitDir of isSafePath(submodule.name) ? [outer.gitDir, outer.commonDir] : []) {
    const folder = path.join(gitDir, 'modules', submodule.name);
    if (existsSync(folder)) places.push([folder, Git.asUser(folder).with({ GIT_DIR: folder })]);
  }
  for (const [folder, git] of places) {
    if (await git.hasCommit(submodule.id)) return openSource(folder, git);
  }
  return null;
}

function originOf({ config, workTree, gitDir }: Source): string {
  const url = config.get('remote.origin.url') ?? '.';
  return isUrl(url) ? url : path.resolve(workTree ?? gitDir, url);
}

function isOnThisMachine(url: string): boolean {
  return !isUrl(url) || url.startsWith('file://');
}

/** A URL that starts with `./` or `../` is relative to the outer repository's own. */
function resolveUrl(outer: Source, url: string): string {
  const [steps = ''] = /^(\.\.?\/)*/.exec(url) ?? [];
  if (steps === '') return isUrl(url) ? url : path.resolve(outer.workTree ?? outer.gitDir, url);
  let folder = originOf(outer).replace(/\/*$/, '/');
  for (const step of steps.split('/')) if (step === '..') folder = folder.replace(/[^/:]*\/$/, '');
  return folder + url.slice(steps.length);
}
