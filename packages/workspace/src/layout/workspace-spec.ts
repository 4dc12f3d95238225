import type { Tree } from '@helix/files';
import type { CheckTask, Commit, Draft, GateSpec, MergeTask, Result, WorkTask } from '@helix/model';
import type { Secrets } from '../collect/secret-files.ts';
import type { CheckoutReuse } from '../git/checkout-reuse.ts';
import type { TaskSandbox } from '../sandbox/task-sandbox.ts';
import type { TaskContext } from '../task-context.ts';
import type { Inputs } from './inputs.ts';

export type WorkspaceTask = WorkTask | CheckTask | MergeTask;

export interface WorkspaceOptions {
  /** What it starts with. Default: `previous` and the draft for work, else the task's `result`. */
  result?: Result | null;
  /** Whether hidden files are laid out. Default: only for a check. */
  hidden?: boolean;
  /** Needed by each further workspace of one task. */
  name?: string;
  /** Lets a check in a repository take over the checkout that an earlier one has left untouched. */
  reuse?: CheckoutReuse;
  /** With it, a head that conflicts with those before it is left out of the merge, and is told to it. */
  leaveOut?: (head: Commit) => void;
}

/** All that is known about a workspace before anything is laid out. */
export interface WorkspaceSpec {
  task: WorkspaceTask;
  context: TaskContext;
  /** An empty folder, with no link in its path. */
  root: string;
  env: Record<string, string>;
  inputs: Inputs;
  shared: Tree;
  /** Empty unless it is to be laid out. */
  hidden: Tree;
  result: Result | null;
  /** What is laid over the code of `result`. */
  draft?: Draft['code'];
  visibleGates: GateSpec[];
  sandbox: TaskSandbox | null;
  /** The project's. */
  secrets: Secrets;
}
