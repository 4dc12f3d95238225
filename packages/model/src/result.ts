import type { Commit } from './commit.ts';
import type { Landed, PullRequestLink } from './destination.ts';
import type { Hash } from './digest.ts';
import type { Phase } from './phase.ts';
import type { Plan, Project } from './plan.ts';

/** How a task ended. */
export type TaskResult =
  /** Work or a merge made a result. A merge may ask for `children`, and runs again after them. */
  | { kind: 'done'; result: Result; children?: Phase[] }
  /** An opening lets its phase start, with `children` in place of those of its definition. */
  | { kind: 'opened'; children?: Phase[] }
  /** The phase is not to run. Its dependents go on without it. */
  | { kind: 'skipped'; reason: string }
  /** The work was not run, since its inputs had a fingerprint of `knownInputs`. */
  | { kind: 'known'; inputs: string }
  /** The work is wrong: a non-zero exit, a timeout, an agent's error. */
  | { kind: 'rejected'; feedback: Feedback; blame: FailureOwner; result: Result | null }
  | { kind: 'checked'; verdict: Verdict }
  /** A task that makes no result has done its job. A refresh answers with `plan`. */
  | { kind: 'finished'; outputs?: JobTaskOutputs; plan?: Pick<Plan, 'projects' | 'phases'> }
  /** The worker, the network or the model's server failed. `clean`: a shutdown or a cancel. */
  | { kind: 'interrupted'; reason: string; clean: boolean; result?: Result }
  /** The agent has a question for a person. */
  | { kind: 'asked'; question: string; result: Result | null }
  /** `bench` says which, if the task has several. `inPreCheck`: only the phase's own check failed. */
  | {
      kind: 'bench-fault';
      reason: string;
      result: Result | null;
      bench?: string;
      inPreCheck?: true;
    }
  /** `until` is in milliseconds since 1970, if the agent said when. */
  | { kind: 'throttled'; reason: string; until: number | null; result: Result | null }
  /** The attempt used up its share of the budget. */
  | { kind: 'capped'; result: Result | null }
  | { kind: 'missing-secrets'; names: string[] }
  /** No retry can help. The reason names the fix. A job task also says what it got done. */
  | { kind: 'misconfigured'; reason: string; code?: JobTaskCode; outputs?: JobTaskOutputs };

/** What a job task has made outside HELIX. */
export interface JobTaskOutputs {
  /** The branch that holds the result, whether or not it could be pushed. */
  branch?: string;
  pullRequest?: PullRequestLink;
  landed?: Landed;
}

/** Why a job's accepted result has not reached its user. These codes are stored and public. */
export type DeliveryCode =
  | 'branch_not_made'
  | 'push_failed'
  | 'pull_request_failed'
  | 'not_landed'
  /** The result was made for another tip than its branch has, and no further round could be run. */
  | 'branch_moved'
  | 'outputs_not_written'
  /** The API was away, crashed or hung, so nobody knows how far it got. */
  | 'delivery_unconfirmed';

/** `status_not_written`: the project's folder has every output, but not HELIX's own files. */
export type JobTaskCode = DeliveryCode | 'status_not_written';

export interface Result {
  /** The files of `output/`. */
  tree: Hash;
  /** In a repository: the commit that it made, and the one that it started from. */
  code?: { commit: Commit; start: Commit };
  /** A blob with what the worker itself saw, such as the results of a bench's steps. */
  evidence?: Hash;
  /** Set if HELIX flashed a bench, and only with the phase's own files, which its cache key covers. */
  flashedOwnImages?: true;
  /** A fingerprint of the files in `input/`, if the phase has input rules. */
  inputs?: string;
  /** From a meeting's selection: the ids of the experts who take part. */
  selected?: string[];
  /** The agent's closing words. */
  summary?: string;
  /** Things to mention if the result is rejected: denied tools, files changed elsewhere. */
  notes?: string[];
  /** What joins the job's warnings if the result is accepted. */
  warnings?: string[];
  /**
   * Why the phases that build on this result can't succeed, for a reason outside their task, and
   * what to do about it. The job waits with this text until a person resumes it.
   */
  obstacle?: string;
  /** Once it is checked: the tests that fail without its change, and pass with it. */
  proof?: string[];
  /** Of a phase with items: a blob with the phases that judge them again after a later merge. */
  rechecks?: Hash;
  /** Of a phase with candidates: whose result this is, and by id the figures that decided it. */
  choice?: { winner: string; scores: Record<string, number> };
}

/**
 * Whose fault a rejection is. `upstream` is a verdict on the earlier work, which `rework` sends
 * back. `final` is the phase's own, but another attempt is not to be paid for.
 */
export type FailureOwner = 'own' | 'upstream' | 'final';

export interface Feedback {
  /** The phase whose attempt or gate said no. */
  phase: string;
  /** Null if the attempt itself failed, or a person said no. */
  gate: string | null;
  message: string;
  details: Record<string, unknown>;
  logTail: string;
  notes: string[];
  /** What a person or a consultant said to do about it. */
  advice: string[];
}

export interface GateResult {
  gate: string;
  passed: boolean;
  /** The gate found nothing that it could check. That stops no phase, and is never shown as a pass. */
  unchecked?: true;
  /** The gate passes the result only if a person approves. Its message has the reasons. */
  doubted?: true;
  message: string;
  details: Record<string, unknown>;
}

export interface Verdict {
  /** `resultHash` of what was checked. */
  judged: string;
  /** Declared outputs that match no file. If there are any, no gate has run. */
  missing: string[];
  /** In order, up to the first that failed. */
  gates: GateResult[];
  blame: FailureOwner;
  /** The end of the gates' log, fit for an agent to read. */
  logTail: string;
  /** A gate that only a person can decide asks this. */
  question?: string;
  /** Comes with a gate that is `doubted`. */
  doubt?: Doubt;
  /** See `Result.proof`. */
  proof?: string[];
  /** Takes the place of the result's commit: the same files, with trailers that tell this verdict. */
  commit?: Commit;
  generated?: GeneratedPlan;
  advice?: Advice;
}

export interface Doubt {
  /** What the agent gets before a person is asked. By default, the person is asked at once. */
  after?: 'a retry' | 'all retries';
  edits: TestEdit[];
}

/** Lines of a test, or of a check's configuration, that a change replaced. */
export interface TestEdit {
  file: string;
  /** In the new file, from 1. */
  line: number;
  before: string;
  after: string;
}

export interface GeneratedPlan {
  phases: Phase[];
  /** Sub-projects that the plan brings along. */
  projects: Record<string, Project>;
}

/** A consultant's checked decision about a phase whose retries have run out. */
export interface Advice {
  handOver: boolean;
  hints: string;
  model: string | null;
  skills: string[];
  freshStart: boolean;
}

/** What a verdict or an approval belongs to. */
export function resultHash({ tree, code, evidence }: Result): string {
  return [tree, code?.commit.treeId, evidence].filter(Boolean).join('+');
}

/** The gates as they stand where no person can be asked: each doubt is a failure. */
export function withoutDoubt(gates: readonly GateResult[]): GateResult[] {
  return gates.map(({ doubted, ...gate }) => (doubted ? { ...gate, passed: false } : gate));
}

export function passed(verdict: Verdict): boolean {
  return verdict.missing.length === 0 && verdict.gates.every((gate) => gate.passed);
}
