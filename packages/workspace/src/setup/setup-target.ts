import type { Tree } from '@helix/files';
import type { PhaseTask, Task } from '@helix/model';
import type { ProcessRunner } from '../process/process-runner.ts';
import type { TaskSandbox } from '../sandbox/task-sandbox.ts';
import type { TaskContext } from '../task-context.ts';
import type { SetupDiff } from './setup-diff.ts';

/** One command of a set-up. */
export interface Step {
  run: string;
  /** Where it runs, from the tree's root. */
  folder: string;
  /** Globs of the files that decide what `run` makes. Null: it runs every time. */
  key: string[] | null;
  /** HELIX has no idea what this command reads, so its key counts only where reads can be seen. */
  isOpaque?: boolean;
  /** A command that only fetches what `run` will install, and needs nothing but the manifests. */
  download?: string;
  /** Its own variables. They are no part of its key. */
  env?: Record<string, string>;
}

/** A tree that is being set up. */
export interface SetupTarget {
  task: PhaseTask & Pick<Task, 'kind'>;
  context: TaskContext;
  folder: string;
  /** What is in the folder. It is asked for only if there is something to do. */
  listing: () => Promise<Tree>;
  /** The paths of the tree, now and before this phase. */
  knownPaths: () => Promise<string[]>;
  /** Lends a copy of the code before any phase, unless that is what this tree holds. */
  onBase: <T>(use: (base: SetupTarget) => Promise<T>) => Promise<T | 'same'>;
  /** Gets the variables that lead to what was installed. */
  env: Record<string, string>;
  processes: ProcessRunner;
  sandbox: TaskSandbox | null;
  /** Gets what set-up did, even if it failed. */
  setupDiff: SetupDiff;
  log: (text: string | Uint8Array) => void;
}
