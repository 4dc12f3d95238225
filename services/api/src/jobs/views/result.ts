import type { Overlap } from '@helix/client';
import { type Entry, type FileStore, overlay, sameContent, type Tree } from '@helix/files';
import {
  type Commit,
  type DeliveryCode,
  inWaves,
  type PullRequestLink,
  type Repo,
} from '@helix/model';
import type { StoredJob } from '@helix/store';
import { exportCommit, joinCommits } from '@helix/workspace';
import { acceptedResult, groupBy, isHidden, isPublished, type StoredPhase } from '../graph.ts';
import { JobError } from '../job-error.ts';

/** The phase that joins the commits of a repository's job. */
const LAST_MERGE = '.merge';

export function repoOf({ plan }: StoredJob): Repo | null {
  return plan.projects['']?.repo ?? null;
}

/** The branch that a landing, a follow-up or a pull request is bound to. Other jobs make a new one. */
export function branchToMove(stored: StoredJob): string | undefined {
  const { continues, pullRequest, branch, target } = repoOf(stored) ?? {};
  if (continues?.lands) return target;
  return (continues ?? pullRequest) ? branch : undefined;
}

export function lastMergeOf({ phases }: StoredJob): StoredPhase | undefined {
  return phases.find(({ record }) => record.id === LAST_MERGE);
}

/** The commit that a job on a repository delivers, once it has one. */
export function resultCommit(stored: StoredJob): Commit | null {
  const merge = lastMergeOf(stored);
  const commit = (merge && acceptedResult(merge)?.code?.commit) ?? null;
  return commit && !isOnlyReview(stored) ? commit : null;
}

/** A job that has looked at a branch and changed nothing has no branch to deliver, and nothing to prove. */
export function isOnlyReview(stored: StoredJob): boolean {
  const repo = repoOf(stored);
  if (repo?.since === undefined) return false;
  return stored.phases.every((phase) => {
    const code = isPublished(phase) ? acceptedResult(phase)?.code : undefined;
    return code === undefined || code.commit.id === repo.base.id;
  });
}

/** The branch that was made for the result. A job whose push failed has one too. */
export function branchOf(stored: StoredJob): string | null {
  const { id, status, publication } = stored.job;
  if (publication.outputs?.branch) return publication.outputs.branch;
  // Jobs of format 1 did not record their branch.
  return status === 'completed' && resultCommit(stored) ? `helix/${id}` : null;
}

export function pullRequestOf(stored: StoredJob): PullRequestLink | null {
  return stored.job.publication.outputs?.pullRequest ?? repoOf(stored)?.pullRequest?.opened ?? null;
}

export function deliveryErrorOf({ job, runs }: StoredJob): DeliveryCode | null {
  if (job.status === 'failed') return job.outcome?.code ?? null;
  if (job.status !== 'completed' || job.publication.outputs) return null;
  // Jobs of format 1 completed even when their last publish task failed.
  const last = runs.findLast(({ kind }) => kind === 'publish');
  const isDelivered = !last || (last.publishes === 'completed' && last.end?.kind === 'finished');
  return isDelivered ? null : 'delivery_unconfirmed';
}

/** The job's result. Short of that, the merge of all that is accepted or waits for approval. */
export async function latestCommit(
  stored: StoredJob,
  repo: Repo,
  files: FileStore,
): Promise<Commit> {
  const result = resultCommit(stored);
  const heads = result ? [result] : headsOf(stored);
  const [first, second] = heads;
  if (first) return second ? joinCommits(files, repo, heads) : first;
  const { id } = stored.job;
  const rival = stored.phases.find(
    ({ definition, record }) => definition.candidate && record.stage.name === 'waiting',
  );
  const hint = rival
    ? ` Each candidate has its own: "helix diff ${id} --phase ${rival.record.id}".`
    : '';
  throw new JobError('conflict', `Job ${id} has no accepted change.${hint}`);
}

/** Without those that a later phase or a parent has built on, which spares most jobs a merge. */
function headsOf({ phases }: StoredJob): Commit[] {
  const commitOf = (phase: StoredPhase): Commit | undefined => {
    const { id, stage } = phase.record;
    const asked = stage.name === 'waiting' ? stage.question : null;
    if (asked?.kind === 'approval') return asked.result.code?.commit;
    return isHidden(id) ? undefined : acceptedResult(phase)?.code?.commit;
  };
  const families = groupBy(phases, ({ record }) => record.parent);
  const below = (parent: StoredPhase | null): Commit[] => {
    // Candidates are rivals, and none is the job's work before it has won.
    if (parent?.definition.merge === 'pick') return [];
    const siblings = families.get(parent?.record.id ?? null) ?? [];
    const builtOn = new Set(siblings.filter(commitOf).flatMap((it) => it.definition.dependsOn));
    return siblings
      .filter(({ record }) => !builtOn.has(record.id))
      .flatMap((phase) => commitOf(phase) ?? below(phase));
  };
  return [...new Map(below(null).map((commit) => [commit.id, commit])).values()];
}

/** The shared files, those that only gates see included. */
export async function startingTree({ plan }: StoredJob, files: FileStore): Promise<Tree> {
  const project = plan.projects[''];
  if (!project) return [];
  return overlay(await files.getTree(project.shared), await files.getTree(project.hidden));
}

export async function finalTree(stored: StoredJob, files: FileStore): Promise<Tree> {
  const repo = repoOf(stored);
  if (repo)
    return files.getTree(await exportCommit(files, repo, await latestCommit(stored, repo, files)));

  return layered(stored, inLayerOrder(stored.phases), files);
}

/** The paths of the final tree that phases wrote differently, of which neither follows the other. */
export async function overlapsOf(stored: StoredJob, files: FileStore): Promise<Overlap[]> {
  if (repoOf(stored)) return [];
  const writers = new Map<string, { phase: StoredPhase; entry: Entry }[]>();
  for (const phase of inLayerOrder(stored.phases)) {
    const result = acceptedResult(phase);
    for (const entry of result ? await files.getTree(result.tree) : []) {
      const earlier = writers.get(entry.path) ?? [];
      earlier.push({ phase, entry });
      writers.set(entry.path, earlier);
    }
  }
  const tests = new Map<StoredPhase, (other: StoredPhase) => boolean>();
  return [...writers].flatMap(([path, all]) => {
    const kept = all.pop();
    if (!kept || all.length === 0) return [];
    const { id } = kept.phase.record;
    const isEarlier = tests.get(kept.phase) ?? earlierThan(stored, kept.phase);
    tests.set(kept.phase, isEarlier);
    const covered = all
      .filter(({ phase, entry }) => !sameContent(entry, kept.entry) && !isEarlier(phase))
      .map(({ phase }) => phase.record.id)
      .filter((other) => !other.startsWith(`${id}/`) && !id.startsWith(`${other}/`));
    return covered.length > 0 ? { path, kept: id, covered } : [];
  });
}

/** The shared files, overlaid with the outputs of all that the phase or a parent of it follows. */
export function treeBefore(stored: StoredJob, phase: StoredPhase, files: FileStore): Promise<Tree> {
  return layered(stored, inLayerOrder(stored.phases).filter(earlierThan(stored, phase)), files);
}

function earlierThan(stored: StoredJob, phase: StoredPhase): (other: StoredPhase) => boolean {
  const byId = new Map(stored.phases.map((it) => [it.record.id, it]));
  const ancestors = new Set<string>();
  for (let it = byId.get(phase.record.id); it; it = byId.get(it.record.parent ?? '')) {
    for (const id of it.definition.dependsOn) ancestors.add(id);
  }
  for (const id of ancestors) byId.get(id)?.definition.dependsOn.forEach((it) => ancestors.add(it));
  const isEarlier = ({ record }: StoredPhase): boolean => {
    const parent = byId.get(record.parent ?? '');
    return ancestors.has(record.id) || (parent !== undefined && isEarlier(parent));
  };
  return isEarlier;
}

async function layered(stored: StoredJob, phases: StoredPhase[], files: FileStore): Promise<Tree> {
  const layers = [await startingTree(stored, files)];
  for (const phase of phases) {
    const result = acceptedResult(phase);
    if (result) layers.push(await files.getTree(result.tree));
  }
  return overlay(...layers);
}

/** The phases whose outputs are part of the tree, each after all that it builds on. */
function inLayerOrder(phases: StoredPhase[]): StoredPhase[] {
  const visible = phases.filter(({ record }) => !isHidden(record.id));
  const families = groupBy(visible, ({ record }) => record.parent);
  const below = (parent: string | null, role: 'planned' | 'generated'): StoredPhase[] => {
    const nodes = (families.get(parent) ?? [])
      .filter(({ record }) => record.role === role)
      .map((phase) => ({ id: phase.record.id, dependsOn: phase.definition.dependsOn, phase }));
    return inWaves(nodes)
      .flat()
      .flatMap(({ id, phase }) => [...below(id, 'planned'), phase, ...below(id, 'generated')]);
  };
  return below(null, 'planned');
}
