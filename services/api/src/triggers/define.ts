// Makes a trigger's record from a request. Whatever would fail each of its runs is refused here.
import { randomBytes } from 'node:crypto';
import type { LabelRequest, ScheduleRequest, TriggerRequest } from '@helix/client';
import { DEFAULT_BUDGET, digest } from '@helix/model';
import { isTimeZone, localTimeZone, withoutCredentials } from '@helix/text';
import { identifyRepository, isUrl, removeFolder } from '@helix/workspace';
import { checkRepository } from '../jobs/allowed-roots.ts';
import type { Api } from '../jobs/api.ts';
import { asJobErrors } from '../jobs/branches/check-destination.ts';
import { forgeOf } from '../jobs/branches/forge-of.ts';
import { JobError } from '../jobs/job-error.ts';
import { refuseForgeTokens, withSafeguards } from '../jobs/submit/safeguards.ts';
import { freezeFolder, type FrozenProject } from '../jobs/submit/source.ts';
import { freezeTask } from '../jobs/submit/task.ts';
import type { LabelTrigger, Schedule, Trigger } from './records.ts';
import { firstTime } from './schedule.ts';

const DEFAULTS = { everySeconds: 60, maxJobs: 2 };

type Common = Omit<Pick<Trigger, keyof Trigger>, 'id' | 'kind'>;

export async function defineTrigger(
  api: Api,
  request: TriggerRequest,
  by: string,
): Promise<Trigger> {
  const { time_zone: timeZone = localTimeZone(), repo, env } = request;
  if (!isTimeZone(timeZone)) {
    throw new JobError(
      'invalid',
      `There is no time zone "${timeZone}". Give a name such as Europe/Berlin.`,
    );
  }
  if (repo && withoutCredentials(repo) !== repo) {
    throw new JobError(
      'invalid',
      "A trigger is stored, so its repository's address may hold no login. Name a clone, or use git's credential helper.",
    );
  }
  const common: Common = {
    homeId: api.settings.homeId,
    createdAt: Date.now(),
    by,
    timeZone,
    searchPath: env?.PATH ?? null,
    noSandbox: request.no_sandbox ?? false,
    lastRun: null,
    lastError: null,
  };
  return request.kind === 'schedule'
    ? defineSchedule(api, request, common)
    : asJobErrors(() => defineLabelTrigger(api, request, common));
}

async function defineSchedule(api: Api, given: ScheduleRequest, common: Common): Promise<Schedule> {
  const { project_path, repo, params, request, agent, model } = given;
  const cron = given.cron.trim().replace(/\s+/g, ' ');
  firstTime(cron, common.timeZone);
  const project = { project_path, repo, params, request, agent, model };
  const frozen = await freezeFolder(api, project);
  checkSafeguards(api, frozen, common);
  return {
    ...common,
    id: randomBytes(4).toString('hex'),
    kind: 'schedule',
    cron,
    project: { ...project, project_path: frozen.folder ?? project_path },
    // Freezing takes a while, and no time before the schedule exists counts as missed.
    dueAt: firstTime(cron, common.timeZone),
    lastJob: null,
  };
}

async function defineLabelTrigger(
  api: Api,
  request: LabelRequest,
  common: Common,
): Promise<LabelTrigger> {
  const { repo, env, agent, model, check } = request;
  const label = request.label.trim();
  checkRepository(api.settings, repo);
  const source = isUrl(repo) ? repo : await identifyRepository(repo);
  const forge = await forgeOf(api, { source, push: 'origin' }, env);
  const user = await forge.ownUser();
  if (!(await forge.mayWrite(user))) {
    throw new JobError(
      'invalid',
      `The token belongs to ${user}, who may not write to ${forge.url}.`,
    );
  }

  const flags = { agent: agent ?? undefined, model: model ?? undefined, check };
  const trial = await freezeTask(
    api,
    { ...flags, task: 'A trial', repo: source, issue: 1, env },
    true,
  );
  if (trial.folder !== null) await removeFolder(trial.folder);
  checkSafeguards(api, trial, common);
  return {
    ...common,
    // So there can be no second trigger for the same label.
    id: digest([forge.url.toLowerCase(), label.toLowerCase()]).slice(0, 8),
    kind: 'label',
    label,
    source,
    url: forge.url,
    everyMs: Math.round((request.every_seconds ?? DEFAULTS.everySeconds) * 1000),
    flags,
    maxJobs: request.max_jobs ?? DEFAULTS.maxJobs,
    daily: {
      usd: request.daily_usd ?? DEFAULT_BUDGET.usd,
      tokens: request.daily_tokens ?? DEFAULT_BUDGET.tokens,
    },
  };
}

function checkSafeguards({ settings }: Api, { plan, folder }: FrozenProject, common: Common): void {
  refuseForgeTokens(settings, plan);
  withSafeguards(plan, folder, { isAdmin: true, optsOut: common.noSandbox }, settings);
}
