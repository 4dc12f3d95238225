import type { SeenBranch } from '@helix/client';
import { asWritten, type Phase } from '@helix/model';
import type { StoredJob } from '@helix/store';
import { checkPush, checkRepository } from '../allowed-roots.ts';
import type { Api } from '../api.ts';
import { branchToDeliver, jobsSince } from '../branches/branch-jobs.ts';
import { JobError } from '../job-error.ts';
import { branchToMove, repoOf, resultCommit } from '../views/result.ts';
import { confinementOf, type FrozenProject, locateProject } from './source.ts';

/**
 * The project as an earlier job got it, so that no flag is forgotten and no later edit slips in.
 * Whoever runs it again may have fewer rights than its first submitter, and is held to their own.
 */
export async function frozenProjectOf(
  api: Api,
  { job, plan, phases }: StoredJob,
  isAdmin: boolean,
): Promise<FrozenProject> {
  const { folder, projectKey, homeId } = job.origin;
  if (job.completedAt === null) throw new JobError('conflict', `Job ${job.id} has not ended.`);
  if (folder !== null && homeId !== api.settings.homeId) {
    throw new JobError('conflict', `Job ${job.id} ran on a folder of another API. Ask that one.`);
  }
  const confinement = confinementOf(api, isAdmin);
  if (folder !== null) await locateProject(confinement, folder);
  for (const { repo } of Object.values(plan.projects)) {
    if (!repo) continue;
    checkRepository(confinement, repo.source);
    checkPush(confinement, repo);
  }
  const own = phases.filter(({ record }) => record.parent === null);
  const planned = own.map(({ definition }) => asWritten(definition));
  // The sub-projects that a generated plan brought along are left to the next plan.
  const used = new Set(['', ...planned.flatMap(projectsOf)]);
  const projects = Object.fromEntries(Object.entries(plan.projects).filter(([it]) => used.has(it)));
  return { plan: { ...plan, projects, phases: planned }, warnings: [], key: projectKey, folder };
}

/**
 * A job that goes on with a branch is only the same job while that branch is as it was. Later, it
 * would add its work a second time, land less than the branch holds, or bring back a landed branch.
 */
export async function checkRepeatable({ store }: Api, stored: StoredJob): Promise<void> {
  const { job } = stored;
  const repo = repoOf(stored);
  if (!repo || branchToMove(stored) === undefined) return;
  const refusal = (reason: string): JobError =>
    new JobError('conflict', `Job ${job.id} can't run again. ${reason}`);
  if (job.status === 'completed')
    throw refusal(
      'It has delivered its work. To change that, ask for changes or start a new task.',
    );
  for (const later of await jobsSince(store, job)) {
    const { branch, landed } = later.publication.outputs ?? {};
    if ((landed?.from ?? branch) !== repo.branch) continue;
    const other = await store.readJob(later.id);
    if (!other || repoOf(other)?.source !== repo.source) continue;
    throw refusal(
      `Job ${later.id} has ${landed ? 'landed' : 'gone on with'} ${repo.branch} since.`,
    );
  }
}

function projectsOf({ project, children }: Phase): string[] {
  return [project, ...children.flatMap(projectsOf)];
}

/** A job that does no work, and delivers the last result of this one's branch again, with a pull request. */
export async function withPullRequest(
  api: Api,
  named: StoredJob,
  seen: SeenBranch | undefined,
  isAdmin: boolean,
): Promise<FrozenProject> {
  const { stored, repo, branch, first } = await branchToDeliver(api.store, named, seen);
  const root = stored.plan.projects[''];
  if (!root || !resultCommit(stored))
    throw new JobError('conflict', `Job ${stored.job.id} has no accepted change.`);
  if (first.isDirty) {
    throw new JobError(
      'invalid',
      `${branch} holds your uncommitted changes, so it gets no pull request.`,
    );
  }
  const wanted = {
    ...repo,
    branch,
    push: repo.push ?? 'origin',
    pullRequest: repo.pullRequest ?? {},
  };
  const plan = {
    ...stored.plan,
    projects: { ...stored.plan.projects, '': { ...root, repo: wanted } },
  };
  const project = await frozenProjectOf(api, { ...stored, plan }, isAdmin);
  return { ...project, delivers: stored, isUnconfined: plan.sandbox?.confines === 'none' };
}
