// One call of `decide` collects all that it changes here, so that the store can commit it in one step.
import {
  type EventData,
  type EventName,
  type JobEvent,
  type Phase,
  type Task,
  traitsOf,
} from '@helix/model';
import type { Reply, Reuse } from './inputs.ts';
import type {
  CacheEntry,
  JobRecord,
  PhaseRecord,
  RunRecord,
  SharedRecord,
  Spend,
} from './records.ts';
import type { Job, Node, State } from './state.ts';

/** All that must be stored in one commit before any of it is acted on. */
export interface ChangeSet {
  jobs: Map<string, JobChanges>;
  shared: SharedRecord | null;
  deliveries: Delivery[];
  /** Tokens whose tasks must stop. */
  revoked: string[];
  /** Tokens whose tasks have ended. */
  ended: string[];
  /** By command id. */
  replies: Map<string, Reply>;
}

/** In each map, null removes the entry. */
export interface JobChanges {
  record: JobRecord;
  created?: { reuse: Reuse | null };
  plan?: Job['plan'];
  definitions: Map<string, Phase | null>;
  phases: Map<string, PhaseRecord | null>;
  runs: Set<RunRecord>;
  /** The project's cached results, by a name made of work key and phase id. */
  cacheEntries: Map<string, CacheEntry | null>;
  events: JobEvent[];
  /** What was added to the job's spend, by the agent's name. */
  spent?: { agent: string | null; growth: Spend }[];
  /** Nothing is left to do for it. */
  retired?: true;
}

export interface Delivery {
  pool: string;
  /** For people who read the queue. */
  title: string;
  task: Task;
}

/** One call of `decide`. */
export interface Transaction {
  state: State;
  now: number;
  changes: ChangeSet;
  /** Nodes that may be able to go on. A list, since a chain is deeper than the call stack. */
  worklist: Node[];
}

export function beginTransaction(state: State, now: number): Transaction {
  const decided: ChangeSet = {
    jobs: new Map(),
    shared: null,
    deliveries: [],
    revoked: [],
    ended: [],
    replies: new Map(),
  };
  return { state, now, changes: decided, worklist: [] };
}

/** Marks the job's record as changed. */
export function changesOf(tx: Transaction, { record }: Job): JobChanges {
  let changes = tx.changes.jobs.get(record.id);
  if (!changes) {
    changes = {
      record,
      definitions: new Map(),
      phases: new Map(),
      runs: new Set(),
      cacheEntries: new Map(),
      events: [],
    };
    tx.changes.jobs.set(record.id, changes);
  }
  return changes;
}

export function markDirty(tx: Transaction, node: Node): void {
  changesOf(tx, node.job).phases.set(node.phase.id, node.record);
}

export function markSharedDirty(tx: Transaction): void {
  tx.changes.shared = tx.state.shared;
}

export function emit<Name extends EventName>(
  tx: Transaction,
  about: Job | Node,
  name: Name,
  data: EventData[Name],
): void {
  const [job, phase] = 'job' in about ? [about.job, about.phase.id] : [about, null];
  // The final event is the last: a stream ends there.
  if (job.record.completedAt !== null) return;
  if ('job' in about && traitsOf(about.phase).isSilent && name !== 'phase_failed') return;
  job.record.events += 1;
  const event = { id: job.record.events, name, phase, at: tx.now, data };
  changesOf(tx, job).events.push(event as JobEvent);
}

const MAX_WARNINGS = 50;

export function warn(tx: Transaction, job: Job, message: string): void {
  const { warnings } = changesOf(tx, job).record;
  if (warnings.length >= MAX_WARNINGS || warnings.includes(message)) return;
  warnings.push(message);
  emit(tx, job, 'notice', { message });
}
