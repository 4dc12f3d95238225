// Where a follow-up or a landing starts, as the branches stand now. This is asked when the job is
// submitted, and again for each of its rounds.
import type { Commit, Join, PullRequestLink, Repo } from '@helix/model';
import type { StoredTask } from '@helix/project';
import type { StoredJob } from '@helix/store';
import { type Clone, isUrl, type MergeStep, proposeMerge } from '@helix/workspace';
import type { PullRequest } from '../../forge/forge.ts';
import { checkPush, checkRepository, type Confinement } from '../allowed-roots.ts';
import type { Api } from '../api.ts';
import { JobError } from '../job-error.ts';
import { findJob } from '../lookup.ts';
import { repoOf, resultCommit } from '../views/result.ts';
import { branchMadeBy, type JobBranch, latestOn, openClone } from './branch-jobs.ts';
import { forgeOf, type HandedOver } from './forge-of.ts';

export interface StartingPoint {
  /** The job that it goes on from. */
  earlier: JobBranch;
  /** The earlier job's, with what the task adds. */
  repo: Repo;
  base: string;
  /** The commit whose `.helix.yaml` counts. It is never one that an agent wrote. */
  settings: string;
  /** The merge that the phase starts from. */
  merge?: { commit: Commit; join: Join };
}

export interface StartRequest {
  task: StoredTask & Required<Pick<StoredTask, 'continues'>>;
  confinement: Confinement;
  env: HandedOver;
  /** The job itself, if it is to go round again. */
  round?: StoredJob;
}

/** A round's accepted work, which is in the clone. */
interface Carried {
  base: string;
  commit: Commit;
  join: Join | undefined;
}

interface Context extends Pick<StartingPoint, 'earlier' | 'repo'> {
  api: Api;
  clone: Clone;
  carried: Carried | null;
}

export async function findStartingPoint(api: Api, request: StartRequest): Promise<StartingPoint> {
  const { task, confinement, env, round } = request;
  const { job, lands } = task.continues;
  const earlier = branchMadeBy(await findJob(api.store, job));
  const { latest } = await latestOn(api.store, earlier);
  const opened = round?.job.publication.outputs?.pullRequest ?? latest.pullRequest;
  const repo = continuedRepo(earlier, latest, task, opened);
  checkRepository(confinement, repo.source);
  checkPush(confinement, repo);
  if (isUrl(repo.source) && repo.push === null) {
    throw new JobError('conflict', `${repo.branch} was never pushed, so no job can go on from it.`);
  }
  const clone = await openClone(api, repo);
  const context = { api, earlier, repo, clone, carried: await carriedBy(api, clone, round) };
  if (!lands) return startFollowUp(context);
  const pull = opened && (await (await forgeOf(api, repo, env)).pull(opened.number));
  return startLanding(context, lands, pull);
}

function continuedRepo(
  { repo, branch, first }: JobBranch,
  latest: JobBranch,
  { flags, author = repo.author, continues }: StoredTask,
  opened: PullRequestLink | null,
): Repo {
  const { pullRequest } = latest.repo;
  // A landing opens none: it goes through the one that is there.
  const hasPull = opened !== null || (!continues?.lands && Boolean(flags.pr ?? pullRequest));
  if (hasPull && first.isDirty) {
    throw new JobError(
      'invalid',
      `${branch} holds your uncommitted changes, so it gets no pull request.`,
    );
  }
  return {
    ...repo,
    push: latest.repo.push ?? (hasPull || flags.push ? 'origin' : null),
    branch,
    author,
    pullRequest: hasPull ? { ...pullRequest, ...(opened && { opened }) } : undefined,
    continues: { first, job: continues?.job, ...(continues?.lands && { lands: true }) },
  };
}

async function carriedBy(api: Api, clone: Clone, round?: StoredJob): Promise<Carried | null> {
  const [repo, commit] = round ? [repoOf(round), resultCommit(round)] : [];
  if (!repo || !commit) return null;
  await clone.load(api.files, repo.base, commit);
  return { base: repo.base.id, commit, join: repo.continues?.join };
}

async function startFollowUp(context: Context): Promise<StartingPoint> {
  const { api, earlier, repo, clone, carried } = context;
  const base = await tipOf(context);
  const target = repo.target === undefined ? null : await targetTip(clone, repo, repo.target);
  const start = { earlier, repo, base, settings: target ?? earlier.first.base };
  if (!carried) return start;

  const commit = await proposeMerge(api.files, clone, {
    base,
    steps: [{ commit: carried.commit.id, since: carried.base }],
    sides: { ours: 'the commits that were added to the branch', theirs: 'your work' },
  });
  const message = carried.join?.message ?? (await messageOf(clone, carried.commit.id));
  const join = { head: base, squash: true, cleanTree: null, message, at: Date.now() };
  return { ...start, merge: { commit, join } };
}

async function startLanding(
  context: Context,
  { onto, squash = false }: NonNullable<StartRequest['task']['continues']['lands']>,
  pull: PullRequest | null,
): Promise<StartingPoint> {
  const { api, earlier, clone } = context;
  const { branch, first } = earlier;
  const target = targetOf(context, onto, pull);
  const repo = { ...context.repo, target };
  const tip = await targetTip(clone, repo, target);
  if (tip === null) throw new JobError('not-found', `There is no branch "${target}" to land on.`);

  const merged = pull?.state === 'merged' ? pull.mergeCommit : null;
  // What a forge has merged is judged like any merge: against the target as it was before.
  const base = merged ? await clone.git.line(['rev-parse', `${merged}^`]) : tip;
  const head = merged ?? (await tipOf(context));
  const mending = merged ? null : await stepsOfMending(context, head);
  const steps = mending ?? [{ commit: head, since: first.isDirty && first.base }];
  const sides = { ours: target, theirs: branch };
  const commit = await proposeMerge(api.files, clone, { base, steps, sides });
  const isSquashed = !merged && (squash || first.isDirty === true);
  const join: Join = {
    head,
    squash: isSquashed,
    cleanTree: mending || commit.conflicts ? null : commit.treeId,
    message: isSquashed
      ? await squashMessage(context, base, head)
      : `Merge "${first.title}"\n\nThe work of ${branch}.`,
    at: Date.now(),
    ...(merged && { isMerged: true }),
  };
  return { earlier, repo, base, settings: base, merge: { commit, join } };
}

function targetOf(
  { earlier }: Context,
  onto: string | undefined,
  pull: PullRequest | null,
): string {
  const { stored, repo, branch } = earlier;
  if (pull?.state === 'closed') {
    throw new JobError('conflict', `The pull request ${pull.url} is closed. Reopen it to land it.`);
  }
  if (pull && (onto ?? pull.target) !== pull.target) {
    throw new JobError(
      'invalid',
      `The pull request ${pull.url} goes to ${pull.target}, not ${onto}.`,
    );
  }
  const target = pull?.target ?? onto ?? repo.target;
  if (target === undefined) {
    throw new JobError(
      'invalid',
      `HELIX doesn't know which branch job ${stored.job.id} is meant for. Name it with --onto.`,
    );
  }
  if (target === branch) throw new JobError('invalid', `${branch} can't land on itself.`);
  return target;
}

/** What an agent made of the last round's merge, and what the branch has gained since. */
async function stepsOfMending(
  { clone, carried }: Context,
  head: string,
): Promise<MergeStep[] | null> {
  const { commit, join } = carried ?? {};
  if (!commit || !join || commit.treeId === join.cleanTree) return null;
  // For a pull request it has been pushed, and so is part of the branch.
  const trees = await clone.git.lines(['log', '--format=%T', `${join.head}..${head}`, '--']);
  if (trees.includes(commit.treeId)) return null;
  const gained = head === join.head ? [] : [{ commit: head, since: join.head }];
  return [{ commit: commit.id, since: carried?.base }, ...gained];
}

async function tipOf({ clone, earlier: { branch, stored } }: Context): Promise<string> {
  const tip = await clone.tip(branch);
  if (tip !== null) return tip;
  throw new JobError('conflict', `${branch}, the branch of job ${stored.job.id}, is gone.`);
}

/** A pull request is merged into the forge's branch, whatever the clone has under that name. */
function targetTip(clone: Clone, { pullRequest }: Repo, target: string): Promise<string | null> {
  return pullRequest || clone.isCopy ? clone.remoteTip(target) : clone.localTip(target);
}

async function squashMessage(
  { clone, earlier }: Context,
  base: string,
  head: string,
): Promise<string> {
  const { title, base: since, isDirty } = earlier.first;
  const range = [head, `^${base}`, ...(isDirty ? [`^${since}`] : []), '--'];
  const commits = await clone.git.lines([
    'log',
    '--no-merges',
    '--reverse',
    '--format=%H %s',
    ...range,
  ]);
  const [only, other] = commits;
  if (only && !other) return messageOf(clone, only.slice(0, only.indexOf(' ')));
  return [title, '', ...commits.map((line) => line.replace(/^\w+/, '-'))].join('\n');
}

function messageOf({ git }: Clone, commit: string): Promise<string> {
  return git.run(['log', '-1', '--no-show-signature', '--format=%B', commit]);
}
