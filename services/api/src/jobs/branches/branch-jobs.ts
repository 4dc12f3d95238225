// Which jobs have worked on a branch. They are found among the recent ones, newest first.
import path from 'node:path';
import type { Branch } from '@helix/client';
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
    const view = stored && (await viewOf(branchMadeBy(stored), completedAt));
    if (view) branches.push(view);
  }
  return branches;
}

/** No remote is asked, since a dashboard reads this list again and again. */
async function viewOf(made: JobBranch, completedAt: number): Promise<Branch | null> {
  const { stored, repo, branch, first, pullRequest } = made;
  let merged = false;
  if (!isUrl(repo.source)) {
    const clone = await Clone.at(repo.source, repo).catch(() => null);
    const tip = await clone?.localTip(branch);
    if (!clone || !tip) return null;
    merged = repo.target !== undefined && (await clone.contains(`refs/heads/${repo.target}`, tip));
  }
  return {
    branch,
    repo: repo.source.replace(/\/\/[^/]*@/, '//'),
    target: repo.target ?? null,
    job_id: stored.job.id,
    title: first.title,
    completed_at: isoTime(completedAt),
    pull_request: pullRequest,
    merged,
  };
}
