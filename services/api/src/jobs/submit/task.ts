// Tasks, follow-ups and landings. Each is a folder that HELIX writes for itself, and then loads like
// any project, so that `helix run FOLDER --resume` goes on with it.
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import type { LandRequest, TaskRequest } from '@helix/client';
import { agentWorkOf, asWritten, digest } from '@helix/model';
import { makeTaskFolder, readTaskIn, type StoredTask, taskOf, writeTask } from '@helix/project';
import type { StoredJob } from '@helix/store';
import { Clone, identifyRepository, isUrl, removeFolder } from '@helix/workspace';
import { checkRepository, ownProjectsFolder } from '../allowed-roots.ts';
import type { Api } from '../api.ts';
import {
  branchMadeBy,
  branchToDeliver,
  type JobBranch,
  latestOn,
} from '../branches/branch-jobs.ts';
import { asJobErrors } from '../branches/check-destination.ts';
import { forgeOf } from '../branches/forge-of.ts';
import { JobError } from '../job-error.ts';
import { findJob } from '../lookup.ts';
import { confinementOf, freezeFolder, type FrozenProject } from './source.ts';

/** These say where a job starts or what it is called, which a follow-up takes from its branch. */
const NOT_FOR_FOLLOW_UPS = ['base', 'dirty', 'branch', 'issue'] as const;

export function freezeTask(
  api: Api,
  request: TaskRequest,
  isAdmin: boolean,
): Promise<FrozenProject> {
  return asJobErrors(async () => {
    const { task, text, earlier } =
      request.from === undefined
        ? { task: await firstTask(api, request, isAdmin), text: request.task, earlier: undefined }
        : await followUp(api, request, request.from, isAdmin);
    const folder = makeTaskFolder(await projectsFolder(api));
    try {
      writeTask(folder, task, text);
      const project = await freezeFolder(api, { project_path: folder, env: request.env }, isAdmin);
      return { ...project, isUnconfined: isUnconfined(earlier) };
    } catch (error) {
      await removeFolder(folder);
      throw error;
    }
  });
}

/** To be submitted as a resumed job: a landing that is asked for again keeps what its agent has mended. */
export function freezeLanding(
  api: Api,
  jobId: string,
  request: LandRequest,
  isAdmin: boolean,
): Promise<FrozenProject> {
  return asJobErrors(async () => {
    const { onto, squash, seen } = request;
    const latest = await branchToDeliver(api.store, await findJob(api.store, jobId), seen);
    const task = continuation(api, latest, taskOf('', request).flags, { onto, squash });
    const name = digest([latest.stored.job.id, onto ?? latest.repo.target]).slice(0, 12);
    const folder = path.join(await projectsFolder(api), `land-${name}`);
    await mkdir(folder, { recursive: true });
    writeTask(folder, task, `Land: ${latest.first.title}\n\n${requestOf(latest.stored)}`);
    const project = await freezeFolder(api, { project_path: folder, env: request.env }, isAdmin);
    return { ...project, isUnconfined: isUnconfined(latest.stored) };
  });
}

async function firstTask(api: Api, request: TaskRequest, isAdmin: boolean): Promise<StoredTask> {
  const { repo: given, issue, env } = request;
  if (given === undefined) throw new JobError('invalid', 'A task needs repo, or from.');
  checkRepository(confinementOf(api, isAdmin), given);
  const repo = isUrl(given) ? given : await identifyRepository(given);
  // Otherwise the branch would be where only this API can reach it.
  const { push = isUrl(repo) || undefined } = request;
  if (issue === undefined) return taskOf(repo, { ...request, push });

  // An issue is about the forge's code, however old the clone is and whatever it has checked out.
  const address = { source: repo, push: 'origin' };
  const target = request.base ?? (await (await forgeOf(api, address, env)).defaultBranch());
  const base = isUrl(repo) ? target : await (await Clone.at(repo, address)).remoteTip(target);
  if (base === null)
    throw new JobError('invalid', `The remote of ${repo} has no branch "${target}".`);
  return { ...taskOf(repo, { ...request, base, pr: true }), target, issue };
}

async function followUp(
  api: Api,
  request: TaskRequest,
  from: string,
  isAdmin: boolean,
): Promise<{ task: StoredTask; text: string; earlier: StoredJob }> {
  const refused = NOT_FOR_FOLLOW_UPS.find((key) => request[key]);
  if (refused) {
    throw new JobError(
      'invalid',
      `A follow-up goes on from its job's branch, so it takes no ${refused}.`,
    );
  }
  const named = branchMadeBy(await findJob(api.store, from));
  if (request.repo !== undefined) {
    checkRepository(confinementOf(api, isAdmin), request.repo);
    const [given, own] = await Promise.all(
      [request.repo, named.repo.source].map(identifyRepository),
    );
    if (given !== own) {
      throw new JobError(
        'invalid',
        `Job ${named.stored.job.id} worked on ${own}, not on ${given}.`,
      );
    }
  }
  const { latest, busy, landing } = await latestOn(api.store, named);
  if (landing) {
    throw new JobError(
      'conflict',
      `Job ${landing.id} has landed ${named.branch}. Start a new task.`,
    );
  }
  // Whichever of the branch's jobs is named, the requests and checks of those since must still hold.
  const isAhead = busy && busy.status !== 'waiting' && !busy.paused;
  const made = isAhead ? branchMadeBy(await findJob(api.store, busy.id)) : latest;
  const { flags, author } = taskOf('', request);
  const text = [
    request.task.trim(),
    'That follows up on the request below, whose work is in the repository already and must keep working.',
    requestOf(made.stored),
  ].join('\n\n');
  return { task: { ...continuation(api, made, flags), author }, text, earlier: made.stored };
}

/** The earlier job's task with these flags on top. Its checks stay, whatever is added. */
function continuation(
  api: Api,
  { stored, repo }: JobBranch,
  given: StoredTask['flags'],
  lands?: NonNullable<StoredTask['continues']>['lands'],
): StoredTask {
  const { folder, homeId } = stored.job.origin;
  const earlier = folder !== null && homeId === api.settings.homeId ? readTaskIn(folder) : null;
  const { agent, model, budgetUsd, budgetTokens, prove, setup, env, secrets, check } =
    earlier?.flags ?? {};
  const hasOtherAgent = given.agent !== undefined && given.agent !== agent;
  const flags: StoredTask['flags'] = {
    ...{ agent, model: hasOtherAgent ? undefined : model, budgetUsd, budgetTokens, prove, setup },
    ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)),
    check: union(check, given.check),
    secrets: union(secrets, given.secrets),
    env: (env ?? given.env) && { ...env, ...given.env },
  };
  // A project may define its agents itself, so only its plan can say whether a name is right.
  const inherits = earlier && !earlier.continues?.inherits ? undefined : { agent: flags.agent };
  if (
    inherits?.agent !== undefined &&
    !Object.hasOwn(stored.plan.projects['']?.agents ?? {}, inherits.agent)
  ) {
    throw new JobError('invalid', `Job ${stored.job.id} knows no agent "${inherits.agent}".`);
  }
  const addsChecks =
    earlier?.continues?.addsChecks ?? (!inherits && !check && given.check ? true : undefined);
  return {
    format: 1,
    name: stored.plan.name,
    repo: repo.source,
    folder: earlier?.folder,
    flags: inherits ? { ...flags, agent: undefined } : flags,
    continues: { job: stored.job.id, lands, inherits, addsChecks },
  };
}

function union(earlier: string[] = [], given: string[] = []): string[] | undefined {
  return earlier.length + given.length > 0 ? [...new Set([...earlier, ...given])] : undefined;
}

function requestOf({ plan, phases }: StoredJob): string {
  const own = phases.filter(({ record }) => record.parent === null);
  const asked = own.flatMap(({ definition }) => agentWorkOf(asWritten(definition)) ?? []);
  const texts = asked.map(({ request, instructions }) => request.trim() || instructions.trim());
  return (
    [...new Set([plan.description.trim(), ...texts])].filter(Boolean).join('\n\n') || plan.name
  );
}

/** Checks that needed `--no-sandbox` need it again. */
function isUnconfined(earlier: StoredJob | undefined): boolean {
  return earlier?.plan.sandbox?.confines === 'none';
}

async function projectsFolder({ settings }: Api): Promise<string> {
  const folder = ownProjectsFolder(settings.home);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return folder;
}
