import type * as http from '@helix/client';
import { answersTo, attemptInQuestion, type JobRecord, type PhaseRecord } from '@helix/engine';
import { type FileStore, MissingBlobError, type Tree, yieldPeriodically } from '@helix/files';
import { asWritten, type Result } from '@helix/model';
import { ownCondition } from '@helix/project';
import type { StoredJob } from '@helix/store';
import {
  acceptedResult,
  childrenOf,
  folderOf,
  inReadingOrder,
  isHidden,
  pruned,
  type StoredPhase,
} from '../graph.ts';
import { isBenchFault } from './evidence.ts';
import { costOf, isoTime } from './format.ts';
import {
  branchOf,
  branchToMove,
  deliveryErrorOf,
  pullRequestOf,
  isOnlyReview,
  repoOf,
} from './result.ts';

/** The baseline is not shown, and installing a repository's dependencies can take minutes. */
const BASELINE_NOTE = "HELIX first runs the repository's setup and checks on the unchanged code.";

export function jobSummary(job: JobRecord): http.JobSummary {
  // Any other outcome shows only once its results are published.
  const status = job.outcome?.status === 'cancelled' ? 'cancelled' : job.status;
  const { usd, tokens } = job.budget ?? {};
  return {
    job_id: job.id,
    project: job.project,
    title: job.title ?? job.project,
    status,
    created_at: isoTime(job.createdAt),
    started_at: isoTime(job.startedAt),
    completed_at: isoTime(job.completedAt),
    current_phase: job.currentPhase,
    error: job.outcome?.status === status ? job.outcome.error : null,
    cost: costOf(job.spend),
    carried_cost: costOf(job.carried),
    budget: (usd ?? tokens) === undefined ? null : { usd, tokens },
    progress: job.progress,
    folder: job.origin.folder,
    warnings: job.warnings,
    last_event_id: job.events,
  };
}

export async function jobView(stored: StoredJob, files: FileStore): Promise<http.Job> {
  const phases: http.Phase[] = [];
  const pace = yieldPeriodically();
  for (const phase of shownPhases(stored)) {
    const output = await filesOf(resultOnShow(phase), files);
    phases.push(phaseView(stored, phase, output));
    await pace();
  }
  return {
    ...jobFacts(stored),
    question: phases.find(({ question }) => question)?.question ?? null,
    phases,
  };
}

/** A job without its phases. */
export function jobFacts(stored: StoredJob): http.JobUpdate['job'] {
  const { params } = stored.plan;
  return {
    ...jobSummary(stored.job),
    ...deliveryView(stored),
    lands: landingOf(stored),
    bench_fault: isBenchFault(stored),
    proof: proofOf(stored),
    params: params && Object.fromEntries(params.map((it) => [it.name, it.value])),
  };
}

export function deliveryView(
  stored: StoredJob,
): Pick<http.Job, 'branch' | 'moves' | 'pull_request' | 'landed' | 'delivery_error'> {
  return {
    branch: branchOf(stored),
    moves: branchToMove(stored),
    pull_request: pullRequestOf(stored),
    landed: stored.job.publication.outputs?.landed ?? null,
    delivery_error: deliveryErrorOf(stored),
  };
}

function landingOf(stored: StoredJob): http.Job['lands'] {
  const { lands, job, join } = repoOf(stored)?.continues ?? {};
  return lands && job !== undefined ? { job_id: job, squash: join?.squash ?? false } : undefined;
}

/** Of the results that are accepted, or wait for approval. A candidate's counts once it has won. */
export function proofOf(stored: StoredJob): http.Proof | null {
  const winners = new Set(stored.phases.map((it) => resultOnShow(it)?.choice?.winner));
  const shown = pruned(
    stored.phases,
    ({ definition, record: { id } }) =>
      isHidden(id) || (Boolean(definition.candidate) && !winners.has(id)),
  );
  return proofIn(
    stored,
    shown.flatMap((phase) => resultOnShow(phase) ?? []),
  );
}

export function proofIn(stored: StoredJob, results: Result[]): http.Proof | null {
  const repo = repoOf(stored);
  // What a landing's branch proves, the jobs that made it have said.
  if (!repo || repo.continues?.lands || results.length === 0 || isOnlyReview(stored)) return null;
  const tests = [...new Set(results.flatMap(({ proof = [] }) => proof))];
  return { status: tests.length > 0 ? 'proved' : 'unproved', tests };
}

/** HELIX's own phases are shown only when they are what went wrong or what waits. */
export function shownPhases({ phases }: StoredJob): StoredPhase[] {
  return inReadingOrder(phases).filter(
    ({ record: { id, stage } }) => !isHidden(id) || ['failed', 'waiting'].includes(stage.name),
  );
}

/** The accepted result, or the one that a person is asked to approve. */
export function resultOnShow(phase: StoredPhase): Result | null {
  const { stage } = phase.record;
  const isProposed = stage.name === 'waiting' && stage.question.kind === 'approval';
  return isProposed && 'result' in stage.question ? stage.question.result : acceptedResult(phase);
}

/** A job stays readable when the files of one of its results are lost. */
export async function filesOf(result: Result | null | undefined, files: FileStore): Promise<Tree> {
  try {
    return result ? await files.getTree(result.tree) : [];
  } catch (error) {
    if (error instanceof MissingBlobError) return [];
    throw error;
  }
}

export function phaseStatus({ stage, startedAt }: PhaseRecord): http.PhaseStatus {
  switch (stage.name) {
    case 'blocked':
      return 'pending';
    case 'ready':
      if (stage.step.task !== 'work') return 'checking';
      return startedAt === null ? 'pending' : 'running';
    case 'running':
      return stage.step.task === 'work' ? 'running' : 'checking';
    case 'expanded':
      return 'running';
    default:
      return stage.name;
  }
}

export function phaseView(stored: StoredJob, phase: StoredPhase, output: Tree = []): http.Phase {
  const { definition, record } = phase;
  const { stage, startedAt, completedAt } = record;
  const note = noteOn(stored, phase);
  return {
    phase_id: record.id,
    name: definition.name + (definition.candidate ? ` (candidate ${definition.candidate})` : ''),
    type: asWritten(definition).type,
    parent: record.parent,
    depends_on: definition.dependsOn.filter((id) => !isHidden(id)),
    folder: folderOf(phase),
    status: shownStatus(stored, record, note),
    started_at: isoTime(startedAt),
    completed_at: isoTime(completedAt),
    duration_seconds:
      startedAt === null || completedAt === null ? null : (completedAt - startedAt) / 1000,
    output_files: output.map(({ path }) => path),
    attempts: record.attempts,
    reused: record.reused,
    gates: record.gates,
    model_used: record.model,
    cost: costOf(record.spend),
    error: stage.name === 'failed' ? stage.error : null,
    note,
    summary: resultOnShow(phase)?.summary ?? null,
    question: questionOf(record),
    when: ownCondition(definition),
    candidates: candidatesOf(phase),
    is_copy: definition.isCopy,
  };
}

/** One that has begun is not running while something keeps it from going on. */
function shownStatus(
  stored: StoredJob,
  record: PhaseRecord,
  note: string | null,
): http.PhaseStatus {
  if (waitsForPeople(stored, record)) return 'waiting';
  return record.stage.name !== 'skipped' && note !== null ? 'pending' : phaseStatus(record);
}

/** A parent does when all its children that could go on do. */
function waitsForPeople(stored: StoredJob, { id, stage }: PhaseRecord): boolean {
  if (stage.name !== 'expanded') return stage.name === 'waiting';
  const open = childrenOf(stored, id).filter(
    ({ record }) => record.completedAt === null && record.stage.name !== 'blocked',
  );
  return open.length > 0 && open.every(({ record }) => waitsForPeople(stored, record));
}

function candidatesOf(phase: StoredPhase): http.Phase['candidates'] {
  const { candidates, forEach } = phase.definition;
  // Then it is each item that has candidates.
  if (!candidates || forEach) return undefined;
  const { winner = null, scores = {} } = resultOnShow(phase)?.choice ?? {};
  return {
    pick: typeof candidates.pick === 'string' ? candidates.pick : 'command',
    winner,
    scores,
  };
}

export function questionOf(record: PhaseRecord): http.Question | null {
  const { id, stage } = record;
  if (stage.name !== 'waiting') return null;
  const { kind, message } = stage.question;
  const edits = stage.question.kind === 'approval' ? record.testEdits : undefined;
  const unit = stage.question.kind === 'budget' ? stage.question.unit : undefined;
  return {
    phase_id: id,
    attempt: attemptInQuestion(record),
    kind,
    message,
    ...(edits && { test_edits: edits }),
    ...('isFinal' in stage.question && { final: true }),
    ...(unit && { budget_unit: unit }),
    actions: answersTo(stage.question, record),
  };
}

function noteOn(stored: StoredJob, { definition, record }: StoredPhase): string | null {
  const { job, phases } = stored;
  const { stage } = record;
  if (stage.name === 'blocked') {
    const awaited = definition.dependsOn.filter(isHidden);
    return awaited.some((id) => isRunningBaseline(id, phases)) ? BASELINE_NOTE : null;
  }
  const isUnderWay = stage.name === 'ready' || stage.name === 'expanded';
  if (job.paused && isUnderWay && !outlastsPause(stored, record)) return 'The job is paused.';
  if (stage.name === 'ready') return job.holds[stage.lane] ?? null;
  return stage.name === 'skipped' ? stage.reason : null;
}

function isRunningBaseline(id: string, phases: StoredPhase[]): boolean {
  const found = phases.find(({ record }) => record.id === id);
  return found?.definition.merge === 'baseline' && found.record.stage.name === 'running';
}

/** A pause only keeps new work from starting. What runs goes on, and is then checked. */
function outlastsPause(stored: StoredJob, { id, stage }: PhaseRecord): boolean {
  if (stage.name === 'expanded')
    return childrenOf(stored, id).some(({ record }) => outlastsPause(stored, record));
  return stage.name === 'running' || (stage.name === 'ready' && stage.step.task !== 'work');
}
