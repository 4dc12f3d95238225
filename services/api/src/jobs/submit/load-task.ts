// What a task's file says beyond its project: whose commits it makes, and which job it goes on from.
import { EMPTY_TREE, type Plan } from '@helix/model';
import { type LoadResult, type StoredTask, TASK_PHASE } from '@helix/project';
import type { StoredJob } from '@helix/store';
import { withoutReferences } from '@helix/text';
import type { Api } from '../api.ts';
import { asJobErrors } from '../branches/check-destination.ts';
import { continuedPlan } from '../branches/continued-plan.ts';
import type { HandedOver } from '../branches/forge-of.ts';
import { findStartingPoint } from '../branches/starting-point.ts';
import { JobError } from '../job-error.ts';
import { loadInThread, type LoadRequest } from './load.ts';

export interface TaskContext {
  env?: HandedOver;
  /** The job itself, if it is to go round again. */
  round?: StoredJob;
}

export async function loadTask(
  api: Api,
  task: StoredTask,
  request: LoadRequest,
  context: TaskContext,
): Promise<LoadResult> {
  const { continues } = task;
  const { plan, problems } = continues
    ? await loadContinuation(api, { ...task, continues }, request, context)
    : await loadFirst(api, task, request);
  const isAboutIssue = plan?.projects['']?.repo?.pullRequest?.issue !== undefined;
  return { plan: plan && isAboutIssue ? withInertTitle(plan) : plan, problems };
}

async function loadFirst(api: Api, task: StoredTask, request: LoadRequest): Promise<LoadResult> {
  const loaded = await loadInThread(api.files, request);
  const repo = loaded.plan?.projects['']?.repo;
  const { author, target, issue } = task;
  if (repo)
    Object.assign(
      repo,
      author && { author },
      target && { target },
      issue && { pullRequest: { issue } },
    );
  return loaded;
}

async function loadContinuation(
  api: Api,
  task: Parameters<typeof continuedPlan>[1],
  request: LoadRequest,
  { env, round }: TaskContext,
): Promise<LoadResult> {
  const start = await asJobErrors(() =>
    findStartingPoint(api, { task, confinement: request.settings, env, round }),
  );
  const { base, settings, earlier } = start;
  if (task.repo !== earlier.repo.source) {
    throw new JobError('invalid', `Job ${task.continues.job} worked on another repository.`);
  }
  // What a project hid from its agents stays hidden, although its `hidden` is not read again.
  const tree = task.continues.inherits && earlier.repo.hidden;
  const hidden = (await api.files.getTree(tree ?? EMPTY_TREE)).map((entry) => entry.path);
  const { plan, problems } = await loadInThread(api.files, {
    ...request,
    startsAt: { base, settings, hidden },
  });
  return { plan: plan && continuedPlan(plan, task, start, round), problems };
}

/** A stranger may have written the title, which goes into commits and the pull request. */
function withInertTitle(plan: Plan): Plan {
  return {
    ...plan,
    title: plan.title && withoutReferences(plan.title),
    phases: plan.phases.map((phase) =>
      phase.id === TASK_PHASE ? { ...phase, name: withoutReferences(phase.name) } : phase,
    ),
  };
}
