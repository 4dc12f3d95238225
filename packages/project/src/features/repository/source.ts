// Finds a job's repository, and fixes its base commit.
import path from 'node:path';
import { type Params, type Repo, valueText } from '@helix/model';
import { messageOf } from '@helix/text';
import type { ProjectSettings } from '../../config/definition.ts';
import type { RepoSettingsRequest } from '../../config/repo-settings.ts';
import { quote } from '../../documents/problem.ts';
import { getKey } from '../../documents/values.ts';
import { hiddenMatcher } from '../../folder/file-catalog.ts';
import type { Freezer } from '../../freezer.ts';
import type { ProjectDraft } from '../../phases/scope.ts';
import { located } from '../../schema/keys.ts';
import { resolvePath } from '../../settings/fields.ts';
import type { LoadedRepoSettings } from './load-settings.ts';

/** A repository's absolute path or its URL; null for a project that has none. */
export function findRepoSource(
  settings: ProjectSettings,
  root: string,
  override?: string,
): string | null {
  const { repo } = settings.keys;
  const named = override ?? repo?.url ?? repo?.path;
  if (named === undefined) {
    if (repo)
      settings.locationOf('repo').error('repo needs a path or a url, as in "repo: {path: ..}".');
    return null;
  }
  const isUrl = /^[^/]+:/.test(named);
  return isUrl ? named : resolvePath(named, override === undefined ? root : '.');
}

/** Where a job starts from. Null if it has no repository, or its keys contradict each other. */
export function repoRequestOf(
  settings: ProjectSettings,
  root: string,
  override?: string,
): RepoSettingsRequest | null {
  const source = findRepoSource(settings, root, override);
  if (source === null) return null;
  const { base = null, dirty = false, pull_request: opensPull } = settings.keys.repo ?? {};
  if (!dirty) return { source, base };
  if (opensPull) {
    const location = settings.locationOf('repo').at('dirty');
    location.error('a pull request would publish your uncommitted changes. Commit them first.');
    return null;
  }
  if (base === null && path.isAbsolute(source)) return { source, base, dirty };
  const conflict =
    base === null
      ? 'which a URL does not have. Name a path'
      : 'not from a base. Leave one of the two out';
  settings.locationOf('repo').at('dirty').error(`dirty starts from the working tree, ${conflict}.`);
  return null;
}

/** Null if the repository can't be used, which is then reported. */
export async function freezeRepo(
  source: string,
  { settings, repoSettings, scope: { files, rules } }: ProjectDraft,
  loaded: LoadedRepoSettings,
  freezer: Freezer,
): Promise<Repo | null> {
  const {
    base = null,
    push,
    dirty,
    since,
    branch,
    pull_request: opensPull,
  } = settings.keys.repo ?? {};
  const location = settings.locationOf('repo');
  const ofRepo =
    repoSettings && !settings.keys.hidden
      ? located(repoSettings.keys.hidden, repoSettings.locationOf('hidden'))
      : [];
  const hides = ofRepo.length > 0 ? hiddenMatcher(ofRepo.map(({ value }) => value)) : files.hides;
  try {
    const frozen = await freezer.repo({
      source,
      base,
      project: files.folder.root,
      ...(dirty && { dirty }),
      ...(since !== undefined && { since: orParam(since, rules.params) }),
      ...((ofRepo.length > 0 || Boolean(settings.keys.hidden?.length)) && { hides }),
    });
    refuseOtherSettings(loaded, frozen.base.id);
    files.warnOfUnusedHiddenGlobs(frozen.hidden?.paths);
    for (const { value, location: at } of ofRepo) {
      if (frozen.hidden?.paths.some(hiddenMatcher([value]))) continue;
      at.warn(`hidden ${quote(value)} matches no file, so it hides nothing.`);
    }
    for (const notice of frozen.notices) location.warn(notice);
    return {
      source,
      base: frozen.base,
      push: push ?? (opensPull ? 'origin' : null),
      ...frozen.destination,
      ...(branch !== undefined && { branch }),
      ...(opensPull && { pullRequest: {} }),
      ...(frozen.since && { since: frozen.since }),
      ...(frozen.hidden && { hidden: frozen.hidden.tree, visibleBase: frozen.hidden.visibleBase }),
    };
  } catch (error) {
    location.error(messageOf(error));
    return null;
  }
}

/** `params.NAME` stands for that parameter's value. */
function orParam(written: string, params: Params = {}): string {
  const [, name] = /^params\.(.+)$/.exec(written) ?? [];
  const value = name === undefined ? written : getKey(params, name);
  if (value === undefined) throw new Error(`the project has no parameter ${quote(name ?? '')}.`);
  return valueText(value);
}

/** A job must not run without the checks of its own base. */
function refuseOtherSettings(loaded: LoadedRepoSettings, base: string): void {
  if (loaded.kind === 'unreachable') throw new Error(loaded.reason);
  if (loaded.kind !== 'read' || loaded.commit === null || loaded.commit === base) return;
  throw new Error('The base moved to another commit while it was read. Submit the job again.');
}
