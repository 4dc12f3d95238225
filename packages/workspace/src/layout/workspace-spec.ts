import type { Tree } from '@helix/files';
import type { CheckTask, Draft, GateSpec, MergeTask, Result, WorkTask } from '@helix/model';
import type { Secrets } from '../collect/secret-files.ts';
import type { TaskSandbox } from '../sandbox/task-sandbox.ts';
import type { TaskContext } from '../task-context.ts';
import type { Inputs } from './inputs.ts';

export type WorkspaceTask = WorkTask | CheckTask | MergeTask;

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
