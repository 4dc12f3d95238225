// Which jobs have worked on a branch. They are found among the recent ones, newest first.
import path from 'node:path';
import type { Branch, SeenBranch } from '@helix/client';
import type { JobRecord } from '@helix/engine';
import { type Continuation, digest, type PullRequestLink, type Repo } from '@helix/model';
import { type ApiStore, nullIfDamaged, type StoredJob } from '@helix/store';
import { Clone, isUrl } from '@helix/workspace';
import type { Api } from '../api.ts';
import { JobError } from '../job-error.ts';
import { isoTime } from '../views/format.ts';
import { branchOf, pullRequestOf, repoOf } from '../views/result.ts';

const MAX_LISTED_JOBS = 1000;

/** A branch that a job has made. */
export interface JobBranch {
  stored: StoredJob;
  repo: Repo;
  branch: string;
  first: Continuation['first'];
  pullRequest: PullRequestLink | null;
}

export function openClone({ settings }: Pick<Api, 'settings'>, repo: Repo): Promise<Clone> {
  return Clone.open(repo, clonesFolder(settings.home));
}

export function clonesFolder(home: string): string {
  return path.join(home, 'repositories');
}

/** Jobs that move the same branch have the same key, and take turns. */
export function queueOf(repo: Repo | null | undefined): string | undefined {
  if (!repo?.continues) return undefined;
  return digest([repo.source, repo.continues.lands ? repo.target : repo.branch]);
}

/** Throws unless the job has a branch that other jobs can go on from. */
export function branchMadeBy(stored: StoredJob): JobBranch {
  const { id, status, title, project, completedAt } = stored.job;
  const repo = repoOf(stored);
  if (!repo) throw new JobError('invalid', `Job ${id} did not work on a repository.`);
  if (repo.continues?.lands) {
    throw new JobError('invalid', `Job ${id} is a landing. Name the job that did the work.`);
  }
  const branch = branchOf(stored) ?? (repo.continues && repo.branch);
  if (!branch) {
    const remedy =
      completedAt === null && status !== 'waiting'
        ? `Wait for it, or reach its agent with "helix tell ${id}".`
        : `"helix status ${id}" says how to go on.`;
    throw new JobError('conflict', `Job ${id} has made no branch: it is ${status}. ${remedy}`);
  }
  const first = repo.continues?.first ?? {
    title: title ?? project,
    base: repo.base.id,
    ...(repo.base.dirty && { isDirty: true }),
  };
  return { stored, repo, branch, first, pullRequest: pullRequestOf(stored) };
}

/** The last job that has moved the same branch, the last that is still at work on it, and its landing. */
export async function latestOn(
  store: ApiStore,
  made: JobBranch,
): Promise<{ latest: JobBranch; busy: JobRecord | undefined; landing: JobRecord | undefined }> {
  const { stored, repo, branch, first } = made;
  const newer = await jobsSince(store, stored.job);
  const queue = digest([repo.source, branch]);
  const busy = [...newer, stored.job].find(
    ({ origin, completedAt }) => origin.queue === queue && completedAt === null,
  );
  let latest = made;
  let landing: JobRecord | undefined;
  for (const record of newer.toReversed()) {
    const { branch: moved, landed } = record.publication.outputs ?? {};
    if ((landed?.from ?? moved) !== branch) continue;
    const other = await store.readJob(record.id);
    if (!other || repoOf(other)?.source !== repo.source) continue;
    if (repoOf(other)?.continues?.lands) {
      landing = record;
      continue;
    }
    const next = branchMadeBy(other);
    // A name that its user chose may have been given to other work since.
    if (digest(next.first) !== digest(first)) {
      if (landing) return { latest, busy: undefined, landing };
      throw new JobError(
        'conflict',
        `The branch of job ${stored.job.id} is gone. ${branch} now holds the work of job ${record.id}.`,
      );
    }
    [latest, landing] = [next, undefined];
  }
  return { latest, busy, landing };
}

/** The branch with its last job, to be delivered. Throws if it is in use, landed, or not as it was `seen`. */
export async function branchToDeliver(
  store: ApiStore,
  named: StoredJob,
  seen: SeenBranch | undefined,
): Promise<JobBranch> {
  const { latest, busy, landing } = await latestOn(store, branchMadeBy(named));
  const { stored, repo, branch } = latest;
  const conflict = (message: string): JobError => new JobError('conflict', message);
  if (busy)
    throw conflict(`Job ${busy.id} is still at work on ${branch}. Wait for it, or stop it.`);
  if (landing) {
    const { onto } = landing.publication.outputs?.landed ?? {};
    throw conflict(`Job ${landing.id} has landed ${branch} on ${onto} already.`);
  }
  if (seen && seen.job_id !== stored.job.id) {
    throw conflict(`Job ${stored.job.id} has gone on with ${branch} meanwhile. Review that first.`);
  }
  const tip = seen?.tip && (await (await localCloneOf(repo))?.localTip(branch));
  if (tip && tip !== seen?.tip) {
    throw conflict(
      `${branch} has been moved to ${tip.slice(0, 10)} meanwhile. Look at it with git first, since no job's review shows that.`,
    );
  }
  return latest;
}

/** Newest first. */
export async function jobsSince(store: ApiStore, job: JobRecord): Promise<JobRecord[]> {
  const newer: JobRecord[] = [];
  for await (const record of store.walkJobs()) {
    if (record.id === job.id || record.createdAt < job.createdAt) break;
    newer.push(record);
  }
  return newer;
}

/** The commit that the branch began at, as the job that made the branch has stored it. */
export async function firstBaseOf(
  store: ApiStore,
  { branch, first }: JobBranch,
): Promise<Repo['base'] | null> {
  for await (const { id, publication } of store.walkJobs()) {
    if (publication.outputs?.branch !== branch) continue;
    const stored = await store.readJob(id).catch(nullIfDamaged);
    const base = stored && repoOf(stored)?.base;
    if (base?.id === first.base) return base;
  }
  return null;
}

/** The branches that recent jobs have made, and that are still there. */
export async function listBranches(api: Api): Promise<Branch[]> {
  const branches: Branch[] = [];
  const seen = new Set<string>();
  const atWork = await jobsAtWork(api.store);
  const clones = new Map<string, Clone | null>();
  let count = 0;
  for await (const { id, project, origin, completedAt, publication } of api.store.walkJobs()) {
    if (++count > MAX_LISTED_JOBS) break;
    const { branch: moved, landed } = publication.outputs ?? {};
    const name = landed?.from ?? moved;
    if (name === undefined || completedAt === null || origin.homeId !== api.settings.homeId)
      continue;
    // Only a name that its user chose can be in two repositories.
    const key = name.startsWith('helix/') ? name : `${project}\0${name}`;
    if (seen.has(key)) continue;
    seen.add(key);
    const stored = landed ? null : await api.store.readJob(id).catch(nullIfDamaged);
    if (!stored) continue;
    const made = branchMadeBy(stored);
    const { source } = made.repo;
    if (!clones.has(source)) clones.set(source, await localCloneOf(made.repo));
    const view = await viewOf(made, clones.get(source) ?? null, completedAt, atWork);
    if (view) branches.push(view);
  }
  return branches;
}

/** The follow-ups and landings that have not ended. */
async function jobsAtWork(store: ApiStore): Promise<StoredJob[]> {
  const queued = (await store.openJobs()).filter(({ origin }) => origin.queue !== undefined);
  const jobs = await Promise.all(queued.map(({ id }) => store.readJob(id).catch(nullIfDamaged)));
  return jobs.filter((stored) => stored !== null);
}

async function localCloneOf(repo: Repo): Promise<Clone | null> {
  return isUrl(repo.source) ? null : Clone.at(repo.source, repo).catch(() => null);
}

/** No remote is asked, since a dashboard reads this list again and again. */
async function viewOf(
  { stored, repo, branch, first, pullRequest }: JobBranch,
  clone: Clone | null,
  completedAt: number,
  atWork: StoredJob[],
): Promise<Branch | null> {
  const tip = (await clone?.localTip(branch)) ?? null;
  if (tip === null && !isUrl(repo.source)) return null;
  const target = repo.target && `refs/heads/${repo.target}`;
  const merged = Boolean(tip && target && (await clone?.contains(target, tip)));
  const busy = atWork.find(
    (it) => repoOf(it)?.source === repo.source && repoOf(it)?.branch === branch,
  );
  return {
    branch,
    repo: repo.source.replace(/\/\/[^/]*@/, '//'),
    target: repo.target ?? null,
    job_id: stored.job.id,
    tip,
    busy_job_id: busy?.job.id ?? null,
    title: first.title,
    completed_at: isoTime(completedAt),
    pull_request: pullRequest,
    merged,
  };
}
