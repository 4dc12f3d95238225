// These records are what is stored, so their fields keep their names. Times are milliseconds since 1970.
import type {
  Advice,
  BenchOffer,
  Budget,
  DeliveryCode,
  Draft,
  FailureOwner,
  Feedback,
  GateResult,
  GeneratedPlan,
  Hash,
  JobStatus,
  JobTaskOutputs,
  Message,
  Phase,
  ReducerKind,
  Result,
  SavedConversation,
  Task,
  TaskResult,
  TestEdit,
  Usage,
} from '@helix/model';

export interface JobRecord {
  id: string;
  /** The project's name. */
  project: string;
  /** The plan's, if it has one. */
  title?: string;
  origin: Origin;
  status: JobStatus;
  paused: boolean;
  /** Decided before `status` shows it, since results are published in between. */
  outcome: Outcome | null;
  createdAt: number;
  startedAt: number | null;
  completedAt: number | null;
  /** The phase that started last. */
  currentPhase: string | null;
  /** How many of the plan's own phases there are, and how many have completed. */
  progress: { completed: number; total: number };
  budget: Budget | null;
  spend: Spend;
  /** What the jobs that this one resumes had spent. It counts against the budget. */
  carried: Spend;
  /** Why ready tasks don't start, by the name of their ready queue. */
  holds: Record<string, string>;
  warnings: string[];
  /** The id of its last event. */
  events: number;
  /** How many tasks it has had. */
  runs: number;
  /** How many phases it has had, dropped ones included. */
  nodes: number;
  publication: Publication;
  /** Nothing starts until its turn has come, and its project is loaded on the branch's present tip. */
  awaitsBase?: true;
  /** How many rounds it has begun, if more than one. */
  rounds?: number;
}

export interface Origin {
  /** Jobs with the same key are runs of the same project. */
  projectKey: string;
  /** The home of the API that took the job. */
  homeId: string;
  /** Where to publish, on that API's machine; null for an upload. */
  folder: string | null;
  /** Installable agents on the PATH that was handed over. */
  agents: string[];
  /** False for a job that only serves a chat turn. */
  listed: boolean;
  /** Jobs with the same key move the same branch, and take turns. */
  queue?: string;
  /** The bench that the job was told to use, and the person whose reservation it may use. */
  bench?: { name: string; by: string };
}

export interface Outcome {
  status: 'completed' | 'failed' | 'cancelled';
  error: string | null;
  /** Set if all the work was accepted, and only its delivery failed. */
  code?: DeliveryCode;
}

export interface Publication {
  /** Something changed since the last publish task was made. */
  stale: boolean;
  /** The status that the last publish task wrote, and when that task ended. */
  status: JobStatus | null;
  at: number;
  /** How many tasks in a row were interrupted on the API's machine. */
  interruptions: number;
  /** Statuses that the project's `notify` targets have yet to be told. */
  untold: JobStatus[];
  /** What its job tasks have made. */
  outputs?: JobTaskOutputs;
}

/** A sum of usage. */
export interface Spend {
  /** The part that has a price. */
  usd: number;
  tokens: number;
  /** The part of `tokens` that has no price. */
  unpricedTokens?: number;
  /** How many of the tasks had no price, and how many gave no final figure. */
  unpriced: number;
  partial: number;
  /** How many of the tasks' figures are guesses. */
  estimated?: number;
}

export interface PhaseRecord {
  id: string;
  parent: string | null;
  /** Why its parent has it. */
  role: ChildKind;
  /** Its place in the job: file order, then the order of expansion. */
  position: number;
  stage: PhaseState;
  /** Raised by each invalidation. */
  generation: number;
  /** Without interrupted and throttled ones. */
  attempts: number;
  startedAt: number | null;
  completedAt: number | null;
  reused: boolean;
  model: string | null;
  /** The last attempt's. */
  gates: GateResult[];
  /** What that attempt did to the tests, if a gate doubted it. */
  testEdits?: TestEdit[];
  /** Its own and its children's. */
  spend: Spend;
  /** Set when a person raised the phase's own budget. */
  budget?: Budget;
  /** The key of the work in hand. */
  key: WorkKey | null;
  loop: RetryState;
}

export interface StoredPhase {
  definition: Phase;
  record: PhaseRecord;
}

export type ChildKind = 'planned' | 'helper' | 'repair' | 'consultation' | 'generated';

export type PhaseState =
  | { name: 'blocked' }
  | { name: 'ready'; step: NextStep; lane: string; since: number }
  | { name: 'running'; step: NextStep; token: string }
  /** It goes on with `next` once its children have ended. */
  | { name: 'expanded'; next: AfterChildren }
  | { name: 'waiting'; question: Question }
  | { name: 'completed'; result: Result }
  | { name: 'failed'; error: string }
  /** `byPerson` is the stored name for "its dependents go on", whoever chose to skip it. */
  | { name: 'skipped'; reason: string; byPerson: boolean }
  | { name: 'cancelled' };

export type NextStep =
  | { task: 'work' }
  /** `reducer` takes the place of the phase's own: this is its opening. */
  | { task: 'merge'; result: Result | null; reducer?: ReducerKind }
  | { task: 'check'; result: Result };

export type AfterChildren =
  | { then: 'work' }
  | { then: 'merge'; result: Result | null }
  | { then: 'advice'; consultation: string }
  | { then: 'complete'; result: Result };

export type Question =
  /** `isFinal`: no phase could act on a rejection, which therefore fails this one. */
  | {
      kind: 'approval';
      message: string;
      result: Result;
      generated: GeneratedPlan | null;
      isFinal?: true;
    }
  | { kind: 'escalation'; message: string }
  /** The agent's own. A message answers it. */
  | { kind: 'question'; message: string }
  /** `resume` answers the next two, and the phase then takes `step` again. */
  | { kind: 'secret'; message: string; step: NextStep }
  /** A question that an earlier version stored has no `unit`. */
  | { kind: 'budget'; message: string; unit?: 'usd' | 'tokens'; step: NextStep }
  /** `resume` answers this too, and the result is then accepted in spite of its obstacle. */
  | { kind: 'obstacle'; message: string; result: Result; generated: GeneratedPlan | null };

/** What a phase remembers from one attempt to the next. A missing field is zero or nothing. */
export interface RetryState {
  retries?: number;
  interruptions?: number;
  throttles?: number;
  reworks?: number;
  /** Fresh budgets of repairs that a person has granted its batch. */
  renewals?: number;
  /** How many steps of its escalation list it has taken. */
  escalations?: number;
  feedback?: Feedback;
  blame?: FailureOwner;
  previous?: Result;
  /** Files that are newer than `previous`. */
  draft?: Draft;
  conversation?: SavedConversation;
  /** The token of the one task that may replace those two. */
  author?: string;
  messages?: Message[];
  /** The last result, if a gate only doubted it. A person may approve it when they are asked. */
  doubted?: { result: Result; check: Check };
  /** A doubted result has had the one retry that comes before asking. */
  retriedDoubt?: true;
  /** A fingerprint of the last failure together with its output. */
  lastFailure?: string;
  /** The work that it said no to. While that is unchanged, the answer stands. */
  refused?: { inputs: string; feedback: Feedback; gates: GateResult[] };
  /** What escalation has changed. */
  agent?: string;
  model?: string;
  skills?: string[];
  /** Benches that failed it, with the reason. */
  badBenches?: Record<string, string>;
  /** It failed because every bench that fits it is broken. */
  isOutOfBenches?: true;
  /** A consultation's decision. */
  advice?: Advice;
}

/** Everything that a phase's work depends on, in parts, so that a change can be named. */
export interface WorkKey {
  definition: string;
  instructions: string;
  skills: string;
  agent: string;
  model: string;
  shared: string;
  inputs: string;
}

/** One delivery of a task: the ledger's entry, and a bar of the timeline. */
export interface RunRecord {
  token: string;
  kind: Task['kind'];
  /** Null for a task of the whole job. */
  phase: string | null;
  attempt: number;
  pool: string;
  agent: { name: string; key: string; cap: Budget | null } | null;
  bench: string | null;
  /** As in its step. An opening is no part of an attempt. */
  reducer?: ReducerKind;
  /** The status that a publish or notify task is about. */
  publishes?: JobStatus;
  readyAt: number;
  startedAt: number;
  /** A revoked task keeps its slot and its bench until it is known to have stopped. */
  revoked: boolean;
  usage: Usage | null;
  prompt?: Hash;
  /** When its agent's work was last saved. */
  savedAt?: number;
  end: RunEnd | null;
}

export interface RunEnd {
  at: number;
  kind: TaskResult['kind'];
  worker: string | null;
  message?: string;
  result?: Result;
  gates?: GateResult[];
}

/** Work that a project's later jobs may reuse. */
export interface CacheEntry {
  key: WorkKey;
  result: Result;
  model: string | null;
  jobId: string;
  at: number;
  /** Null while the result is unchecked. */
  check: Check | null;
  approved: boolean;
}

export interface Check {
  key: string;
  passed: boolean;
  gates: GateResult[];
  question: string | null;
  generated: GeneratedPlan | null;
  /** Set if a gate doubted the result. */
  edits?: TestEdit[];
}

/** What holds across jobs. */
export interface SharedRecord {
  /** By agent key. */
  throttles: Record<string, { until: number; reason: string }>;
  benches: Record<string, BenchRecord>;
  /** How many service tasks there have been. */
  services: number;
}

export interface BenchRecord {
  offer: BenchOffer;
  pool: string;
  use: BenchUse;
  /** Faults in a row. */
  faults: number;
  /** Before `restUntil`, a health check that passes does not end it. */
  quarantine: { reason: string; since: number; nextCheckAt: number; restUntil?: number } | null;
  /** A person's hold. It begins when the task that has the bench is done with it. */
  reservation: { by: string; until: number } | null;
}

export type BenchUse =
  | { name: 'free' }
  | { name: 'held'; token: string; jobId: string; phase: string; since: number }
  /** Its last holder did not tear it down. */
  | { name: 'dirty' }
  | { name: 'serviced'; token: string };

export type ServiceName = 'api' | 'phase-runner' | 'gate-runner' | 'hardware-lab';

/** What a worker says of itself with each heartbeat. */
export interface WorkerOffer {
  id: string;
  service: ServiceName;
  /** Workers that can do the same things share a pool, which is one queue. */
  pool: string;
  homeId: string;
  hostname: string;
  /** Zero while it drains. */
  slots: number;
  agents: string[];
  benches: BenchOffer[];
}
