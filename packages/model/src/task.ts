import type { Agent, Budget, Price } from './agent.ts';
import type { BenchLease } from './bench.ts';
import type { Draft, Message, SavedConversation } from './checkpoint.ts';
import type { Commit } from './commit.ts';
import type { Hash } from './digest.ts';
import type { Phase } from './phase.ts';
import type { Notify, ProjectFiles } from './plan.ts';
import type { Feedback, Result } from './result.ts';

/** All that a worker is told. */
export type Task = WorkTask | MergeTask | CheckTask | JobTask | ServiceTask;

/** A task of the whole job. It runs on the API that took the job, which has the user's files. */
export type JobTask = PublishTask | NotifyTask | RefreshTask;

interface TaskBase {
  /** The fencing token of this delivery. It also names the task's log. */
  token: string;
}

export interface PhaseTask extends TaskBase {
  jobId: string;
  project: ProjectFiles;
  /** Its `children` are left out. */
  phase: Phase;
  attempt: number;
  /** Accepted results that the task may need, each after its own ancestors. */
  upstream: Upstream[];
  /** In a repository, the commits to start from; none means the base. */
  heads: Commit[];
}

export interface Upstream {
  id: string;
  /** Its folder below `input/`; null if it serves only an input rule or the tree. */
  inputFolder: string | null;
  /** Whether its output is a layer of the phase's tree. */
  inTree: boolean;
  /** The phases that it built on. */
  dependsOn: string[];
  relation: 'dependency' | 'ancestor' | 'child';
  result: Result;
}

export interface WorkTask extends PhaseTask {
  kind: 'work';
  /** Why the last attempt was not enough: the content of `RETRY_CONTEXT.md`. */
  feedback: Feedback | null;
  /** The result that an agent goes on from. */
  previous: Result | null;
  /** What an attempt that was cut off has made of that since. */
  draft?: Draft;
  conversation?: SavedConversation;
  /** All that people have said to the phase's agent. */
  messages?: Message[];
  agent: AgentAssignment | null;
  lease: BenchLease | null;
  /** If the files in `input/` have one of these fingerprints, the work was done before. */
  knownInputs: string[];
}

export interface AgentAssignment {
  definition: Agent;
  model: string | null;
  /** Name to tree. */
  skills: Record<string, Hash>;
  prices: Record<string, Price>;
  /** This attempt's share of the budget. */
  cap: Budget | null;
}

export interface MergeTask extends PhaseTask {
  kind: 'merge';
  /** What the phase's own work, or the merge before this one, made. */
  result: Result | null;
  /** The phase's children in the order of their making; one that failed has no result. */
  children: MergeChild[];
  /** The project's agents that some worker can run now. */
  availableAgents: string[];
  /** Why the phase's last result was not accepted. */
  feedback: Feedback | null;
  /** How often a person has granted its batch a fresh budget of repairs. */
  renewals: number;
}

export interface MergeChild {
  phase: Phase;
  result: Result | null;
  model: string | null;
  failure: { kind: 'rejected' | 'interrupted' | 'misconfigured'; message: string } | null;
}

export interface CheckTask extends PhaseTask {
  kind: 'check';
  result: Result;
}

/** Bring the project's folder up to date with the job's records. */
export interface PublishTask extends TaskBase {
  kind: 'publish';
  jobId: string;
  /** The status for `status.yaml`. The job's record takes it once the task has reported. */
  status: JobStatus;
}

export interface NotifyTask extends TaskBase {
  kind: 'notify';
  jobId: string;
  status: JobStatus;
  targets: Notify[];
}

/** Load the job's project again, on the present tip of the branch that it is to move. */
export interface RefreshTask extends TaskBase {
  kind: 'refresh';
  jobId: string;
  status: JobStatus;
}

/** Tear a bench down and check its health, after a holder that could not, or in quarantine. */
export interface ServiceTask extends TaskBase {
  kind: 'service';
  lease: BenchLease;
}

export type JobStatus =
  'pending' | 'running' | 'waiting' | 'paused' | 'completed' | 'failed' | 'cancelled';
