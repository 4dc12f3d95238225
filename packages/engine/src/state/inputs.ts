import type { Budget, Checkpoint, Hash, Plan, Result, TaskResult, Usage } from '@helix/model';
import type {
  CacheEntry,
  Origin,
  RetryState,
  Spend,
  StoredPhase,
  WorkerOffer,
  WorkKey,
} from './records.ts';

export type Input =
  /** The id names the reply. */
  | { kind: 'command'; id: string; command: Command }
  | Progress
  | Report
  /** Every worker that is alive. */
  | { kind: 'workers'; workers: WorkerOffer[] };

export type Command =
  | Submission
  | { kind: 'stop' | 'pause'; jobId: string; by: string }
  | { kind: 'resume'; jobId: string; by: string; budget: Budget | null; agents: string[] | null }
  | Decision
  | Tell
  | { kind: 'reserve'; bench: string; by: string; forMs: number }
  /** `force` overrides somebody else's reservation. */
  | { kind: 'release' | 'check'; bench: string; by: string; force?: boolean }
  | { kind: 'forget'; bench: string; by: string };

/** Sending one twice makes one job. */
export interface Submission {
  kind: 'submit';
  /** Letters, digits and hyphens; made by the API. */
  jobId: string;
  plan: Plan;
  origin: Origin;
  /** Null runs everything afresh. */
  reuse: Reuse | null;
  /** What the loader had to say about the project. */
  warnings?: string[];
  /** Who sent it. */
  by?: string;
}

export interface Reuse {
  /** By phase id, newest first. Only entries whose files are all in the store belong here. */
  memos: Record<string, CacheEntry[]>;
  /** By phase id: an output that HELIX published, and what the user made of it. */
  edited: Record<string, { published: Hash; tree: Hash }>;
  /** The project's latest job, if it did not complete, all that it counts as spent, and by phase what was cut off. */
  unfinished: { jobId: string; spend: Spend; saved?: Record<string, SavedWork> } | null;
  /** Set if that job failed only in its delivery, and the project has not changed since. */
  undelivered?: Undelivered;
}

export interface SavedWork extends Pick<
  RetryState,
  'previous' | 'draft' | 'conversation' | 'feedback' | 'messages'
> {
  key: WorkKey;
}

/** A job's finished work, which the next job takes over whole in order to deliver it. */
export interface Undelivered {
  jobId: string;
  /** With the base that the work was done on. */
  projects: Plan['projects'];
  /** By position. */
  phases: StoredPhase[];
}

export interface Decision {
  kind: 'decide';
  jobId: string;
  phase: string;
  action: 'approve' | 'reject' | 'retry' | 'skip' | 'abort';
  message: string | null;
  /** The attempt that the person looked at. If another has come since, the answer is refused. */
  attempt?: number;
  /** With `retry`: an output fixed by hand, which goes to the gates. */
  tree: Hash | null;
  /** With `tree`, in a repository: the code as it was fixed. */
  code?: Result['code'];
  by: string;
}

export interface Tell {
  kind: 'tell';
  jobId: string;
  /** Null if only one agent can be meant. */
  phase: string | null;
  text: string;
  /** As in a decision. */
  attempt?: number;
  by: string;
}

export type Reply =
  | { ok: true; changed: boolean }
  | { ok: false; problem: 'not-found' | 'conflict' | 'expired'; detail: string };

/** News from a running task. */
export interface Progress {
  kind: 'progress';
  /** Null for a task that belongs to no job. */
  jobId: string | null;
  token: string;
  output?: string;
  usage?: Usage;
  prompt?: Hash;
  checkpoint?: Checkpoint;
  /** For the job's events. */
  notices?: string[];
  /** It has had to wait for space on a disk. */
  lackedSpace?: true;
}

export interface Report extends Omit<Progress, 'kind'> {
  kind: 'report';
  /** Null if the scheduler reports for a task that no worker answers for. */
  worker: string | null;
  ending: TaskResult;
  tornDown?: boolean;
}
