import { readdir, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import type { Readable } from 'node:stream';
import type { ExecuteRequest, UploadQuery } from '@helix/client';
import { digest, type Plan } from '@helix/model';
import {
  copyShippedProject,
  formatProblem,
  isMapping,
  isShippedProject,
  readTaskIn,
  TASK_FILE,
} from '@helix/project';
import type { StoredJob } from '@helix/store';
import { withUnpacked } from '../../archive/unpack.ts';
import {
  checkPush,
  checkRepository,
  type Confinement,
  isAllowed,
  outsideRoots,
} from '../allowed-roots.ts';
import type { Api } from '../api.ts';
import { JobError } from '../job-error.ts';
import { loadTask, type TaskContext } from './load-task.ts';
import { loadInThread } from './load.ts';
import { isRestricted } from './safeguards.ts';

/** A project whose files are all in the store. */
export interface FrozenProject {
  plan: Plan;
  warnings: string[];
  key: string;
  /** Where its results are published; null for an upload. */
  folder: string | null;
  /** It goes on from a job that ran with `--no-sandbox`. */
  isUnconfined?: boolean;
  /** A finished job whose result it only delivers again. */
  delivers?: StoredJob;
}

/** With `onlyChecks` nothing is stored and no parameter needs a value, so the plan can't be run. */
type Checking = { onlyChecks?: true };

type Choices = Checking &
  TaskContext &
  Pick<ExecuteRequest, 'phase_filter' | 'redo' | 'agent' | 'model' | 'repo' | 'params' | 'request'>;

const PROJECT_FILE = /^(phases|project)\.ya?ml$/;
const UNNAMED = 'upload';

/** A folder that HELIX wrote itself, from an admin's files, needs no `isAdmin`. */
export async function freezeFolder(
  api: Api,
  request: ExecuteRequest & Checking & TaskContext,
  isAdmin = true,
): Promise<FrozenProject> {
  const confinement = confinementOf(api, isAdmin);
  const folder = await locateProject(
    confinement,
    shippedCopy(confinement, request) ?? request.project_path,
  );
  if (!(await holdsProject(folder))) {
    throw new JobError('not-found', `There is no project at ${folder}: it has no phases.yaml.`);
  }
  const frozen = await freeze(api, folder, request, { isUpload: false, isAdmin });
  return { ...frozen, key: folderKey(api, folder), folder };
}

export function freezeUpload(
  api: Api,
  archive: Readable,
  query: UploadQuery & Checking,
  isAdmin: boolean,
): Promise<FrozenProject> {
  const name = query.name ?? UNNAMED;
  if (/^\.\.?$|[/\0]/.test(name) || Buffer.byteLength(name) > 255) {
    throw new JobError('invalid', `name: ${JSON.stringify(name)} can't be the name of a folder.`);
  }
  const params = parseParams(query.params ?? '{}');
  return withUnpacked(archive, api.settings, name, async (unpacked) => {
    const root = await rootOfUpload(unpacked);
    const { plan, warnings } = await freeze(
      api,
      root,
      { ...query, params },
      { isUpload: true, isAdmin },
    );
    // Uploads that have no name at all are told apart by what is in them.
    const content = (): string => digest({ ...plan, title: undefined });
    const key = query.key ?? (query.name || plan.name !== UNNAMED ? plan.name : content());
    return { plan, warnings, key: uploadKey(key), folder: null };
  });
}

/** Null unless the request names a shipped project, and no folder has that name. */
function shippedCopy(
  confinement: Confinement,
  { project_path: name, repo, request }: ExecuteRequest,
): string | null {
  if (!isShippedProject(name)) return null;
  if (!repo)
    throw new JobError(
      'invalid',
      `The shipped project "${name}" needs repo: the repository to work on.`,
    );
  checkRepository(confinement, repo);
  return copyShippedProject(name, confinement.home, { repo, request: request ?? undefined });
}

/** Git runs what a repository's own configuration says, so only an admin may choose any of this machine's. */
export function confinementOf({ settings }: Api, isAdmin: boolean): Confinement {
  const allowedRoots = settings.allowedRoots ?? (isRestricted(settings, isAdmin) ? [] : null);
  return { home: settings.home, allowedRoots };
}

/** The real path of a folder, or of the one with that name under `projects/`. */
export async function locateProject(settings: Confinement, given: string): Promise<string> {
  const candidates = path.isAbsolute(given) ? [given] : [given, path.join('projects', given)];
  const allowed = candidates.filter((candidate) => isAllowed(settings, candidate));
  if (allowed.length === 0) throw outsideRoots(settings, given);
  for (const candidate of allowed) {
    const found = await realpath(candidate).catch(() => null);
    if (found === null) continue;
    if ((await stat(found)).isDirectory()) return found;
    if (PROJECT_FILE.test(path.basename(found))) return path.dirname(found);
  }
  throw new JobError(
    'not-found',
    `There is no project at ${path.resolve(given)} on the API's machine.`,
  );
}

export function folderKey({ settings }: Api, folder: string): string {
  return digest(['folder', settings.homeId, folder]);
}

export function uploadKey(key: string): string {
  return digest(['upload', key]);
}

async function freeze(
  api: Api,
  folder: string,
  {
    phase_filter,
    redo,
    agent,
    model,
    repo,
    params,
    request: text,
    onlyChecks,
    env,
    round,
  }: Choices,
  { isUpload, isAdmin }: { isUpload: boolean; isAdmin: boolean },
): Promise<Pick<FrozenProject, 'plan' | 'warnings'>> {
  const options = {
    limits: api.settings.limits,
    phases: listOf(phase_filter),
    redo: listOf(redo),
    agent: agent ?? undefined,
    model: model ?? undefined,
    repo: repo ?? undefined,
    params: onlyChecks ? undefined : (params ?? {}),
    request: text ?? undefined,
  };
  const request = { folder, isUpload, onlyChecks, settings: confinementOf(api, isAdmin), options };
  const task = isUpload || onlyChecks ? null : readTaskIn(folder);
  const { plan, problems } = task
    ? await loadTask(api, task, request, { env, round })
    : await loadInThread(api.files, request);
  for (const { repo } of Object.values(plan?.projects ?? {}))
    if (repo) checkPush(request.settings, repo);
  if (plan) return { plan, warnings: problems.map((problem) => formatProblem(problem)) };
  const errors = problems.filter(({ severity }) => severity === 'error');
  throw new JobError(
    'invalid',
    errors.map((problem) => formatProblem(problem)).join('\n'),
    problems,
  );
}

export function listOf(names: string | string[] | null | undefined): string[] | undefined {
  const list = [names ?? []].flat();
  return list.length > 0 ? list : undefined;
}

function parseParams(text: string): Record<string, unknown> {
  try {
    const params: unknown = JSON.parse(text);
    if (isMapping(params)) return params;
  } catch {
    // The message below says what is wanted.
  }
  throw new JobError('invalid', 'params must be a JSON object, such as {"board": "f7"}.');
}

/** People pack a project's folder as often as its contents. */
async function rootOfUpload(folder: string): Promise<string> {
  if (await holdsProject(folder)) return folder;
  const entries = await readdir(folder, { withFileTypes: true });
  const [only, other] = entries.filter((entry) => entry.isDirectory());
  const inner = only && !other ? path.join(folder, only.name) : null;
  if (inner && (await holdsProject(inner))) return inner;
  throw new JobError('invalid', 'The archive has no phases.yaml at its top.');
}

async function holdsProject(folder: string): Promise<boolean> {
  return (await readdir(folder)).some((name) => PROJECT_FILE.test(name) || name === TASK_FILE);
}
