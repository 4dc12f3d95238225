import {
  addSpend,
  type CacheEntry,
  type Reuse,
  type SavedWork,
  type Undelivered,
} from '@helix/engine';
import { type FileStore, MissingBlobError } from '@helix/files';
import { asWritten, digest, type Phase, type Plan, type Repo, type Result } from '@helix/model';
import type { StoredJob } from '@helix/store';
import { editedOutputs } from '../../project-folder/manifest.ts';
import type { Api } from '../api.ts';
import { acceptedResult } from '../graph.ts';
import type { FrozenProject } from './source.ts';

/** What a resumed job may take over from the project's earlier jobs. */
export async function gatherReuse(api: Api, project: FrozenProject): Promise<Reuse> {
  const { key, folder, plan, delivers } = project;
  if (delivers) {
    const undelivered = {
      jobId: delivers.job.id,
      projects: plan.projects,
      phases: delivers.phases,
    };
    return { memos: {}, edited: {}, unfinished: null, undelivered };
  }
  const [memos, latest] = await Promise.all([
    api.store.readCacheEntries(key),
    api.store.latestJob(key),
  ]);
  const usable: [string, CacheEntry[]][] = [];
  for (const [phase, candidates] of Object.entries(memos)) {
    const whole = await Promise.all(candidates.map(({ result }) => isStored(api.files, result)));
    usable.push([phase, candidates.filter((_, index) => whole[index])]);
  }
  const isUnfinished = latest && (latest.outcome?.status ?? latest.status) !== 'completed';
  const edited = folder === null ? {} : await editedOutputs(folder, api.files, api.settings.limits);
  const lacksOnlyDelivery = latest?.outcome?.code !== undefined && Object.keys(edited).length === 0;
  const undelivered = lacksOnlyDelivery ? await undeliveredWork(api, latest.id, plan) : null;
  return {
    memos: Object.fromEntries(usable),
    edited,
    unfinished: isUnfinished
      ? {
          jobId: latest.id,
          spend: addSpend(latest.carried, latest.spend),
          saved: await savedWork(api, latest.id),
        }
      : null,
    ...(undelivered && { undelivered }),
  };
}

/** What agents were cut off from. Work that was judged is not among it: that is reused, or done afresh. */
async function savedWork(api: Api, jobId: string): Promise<Record<string, SavedWork>> {
  const { phases = [] } = (await api.store.readJob(jobId)) ?? {};
  const saved: [string, SavedWork][] = [];
  for (const { id, key, loop, stage } of phases.map(({ record }) => record)) {
    const needsHelp =
      stage.name === 'failed' || (stage.name === 'waiting' && stage.question.kind === 'escalation');
    const wasWrong = needsHelp && !loop.interruptions && !loop.draft;
    if (!key || wasWrong || stage.name === 'skipped') continue;
    const { previous, draft, conversation, feedback, messages } = loop;
    if (!(draft ?? previous) || (previous && !(await isStored(api.files, previous)))) continue;
    saved.push([id, { key, previous, draft, conversation, feedback, messages }]);
  }
  return Object.fromEntries(saved);
}

/** The job's work, to be delivered to where the plan says, if the plan asks for nothing else. */
async function undeliveredWork(api: Api, jobId: string, plan: Plan): Promise<Undelivered | null> {
  const stored = await api.store.readJob(jobId);
  const root = stored?.plan.projects[''];
  if (!root || !asksForSameWork(plan, stored)) return null;
  for (const result of stored.phases.map(acceptedResult)) {
    if (result && !(await isStored(api.files, result))) return null;
  }
  const target = plan.projects['']?.repo;
  const repo = root.repo && target && redirected(root.repo, target, stored);
  const projects = { ...stored.plan.projects, '': { ...root, repo: repo ?? null } };
  return { jobId, projects, phases: stored.phases };
}

/** A pull request may be open already, so its branch stays the same. */
function redirected(repo: Repo, wanted: Repo, { job }: StoredJob): Repo {
  const { source, push, pullRequest } = wanted;
  const branch = wanted.branch ?? (pullRequest && (repo.branch ?? `helix/${job.id}`));
  return { ...repo, source, push, pullRequest, branch };
}

/** The repository may have moved to another path or to another commit, but not to both. */
function asksForSameWork({ phases, projects }: Plan, earlier: StoredJob): boolean {
  const [now, then] = [projects, earlier.plan.projects].map((it) => it['']?.repo);
  if (now?.source !== then?.source && now?.base.id !== then?.base.id) return false;
  if (now?.continues?.join?.squash !== then?.continues?.join?.squash) return false;

  const isSameProject = Object.entries(projects).every(([folder, project]) => {
    const before = earlier.plan.projects[folder];
    return digest({ ...project, repo: null }) === digest({ ...before, repo: null });
  });
  // The earlier job may have had `--redo`. If this one has, it differs, and so is resumed as usual.
  const cached = (phase: Phase): Phase => ({
    ...phase,
    cache: true,
    children: phase.children.map(cached),
  });
  // A landing finds out by itself that its merge is out of date, and then keeps what was mended.
  const apartFromMerge = (phase: Phase): object =>
    phase.inherits?.result ? { ...phase, inherits: null, maxRetries: null } : phase;
  const own = earlier.phases.filter(({ record }) => record.parent === null);
  const before = own.map((it) => cached(asWritten(it.definition)));
  return isSameProject && digest(phases.map(apartFromMerge)) === digest(before.map(apartFromMerge));
}

/** A missing blob is a cache miss. */
async function isStored(files: FileStore, { tree, code, evidence }: Result): Promise<boolean> {
  const entries = await files.getTree(tree).catch((error: unknown) => {
    if (error instanceof MissingBlobError) return null;
    throw error;
  });
  if (!entries) return false;
  const contents = entries.flatMap((entry) => (entry.kind === 'file' ? entry.hash : []));
  // The store may answer for a tree from memory, so its own blob is looked for too.
  for (const hash of [tree, code?.commit.pack, code?.start.pack, evidence, ...contents]) {
    if (hash && !(await files.has(hash))) return false;
  }
  return true;
}
