import type { Tree } from '@helix/files';
import type { Draft, GateSpec, Hash, TaskResult } from '@helix/model';
import type { Collected } from './collect/output.ts';
import type { Secrets } from './collect/secret-files.ts';
import type { ProcessRunner } from './process/process-runner.ts';
import type { SandboxAccess, TaskSandbox } from './sandbox/task-sandbox.ts';

/** A task's private copy of its project. It lies in `TaskContext.scratch`, and goes with that. */
export interface Workspace {
  /** Where commands start: the phase's folder, or the checkout of a repository. */
  readonly workDir: string;
  readonly projectDir: string;
  readonly inputDir: string;
  readonly outputDir: string;
  readonly repoDir: string | null;
  /** The repository that the checkout's `.git` started out as, which no command changes. */
  readonly referenceDir: string | null;
  /** All the variables that a command may see. `prepareTree` adds to them. */
  readonly env: Record<string, string>;
  /** Runs commands, in the sandbox if there is one. */
  readonly processes: ProcessRunner;
  readonly sandbox: TaskSandbox | null;
  /** What was laid out in `inputDir`. */
  readonly input: Tree;
  /** Files that a merge left in conflict, for the agent to settle. */
  readonly conflicts: readonly string[];
  /** The phase's gates, without those that name hidden files. */
  readonly visibleGates: readonly GateSpec[];

  processesWith(access: SandboxAccess): ProcessRunner;
  /**
   * Adds a file below `workDir` that is never collected, and returns its absolute path. If the
   * repository has a file of that name, it goes below `.helix/`.
   */
  addFile(path: string, content: string | Uint8Array): Promise<string>;
  /** The same for a folder, such as a skill. */
  addTree(path: string, tree: Hash): Promise<string>;
  trees(): Promise<PhaseTrees>;
  /** How the result that the workspace was opened with differs from the starting point. */
  changes(): Promise<Change[]>;
  /** The same as a patch. Null outside a repository. */
  diff(): Promise<string | null>;
  /** What earlier phases did to the base, as a patch. Null outside a repository. */
  upstreamDiff(): Promise<string | null>;
  /** The same by file. A renamed file is there under both names. */
  upstreamChanges(): Promise<Change[] | null>;
  /** A folder with the phase's tree, not set up. */
  treeFolder(): Promise<string>;
  /** Changes the tree of a check. It must not have been set up yet. */
  editTree(edits: readonly FileEdit[]): Promise<void>;
  /** Sets the tree up, once, and names it in `HELIX_TREE_DIR`. */
  prepareTree(): Promise<PreparedTree>;
  /** Stores `output/`, and in a repository commits what changed. */
  collect(options?: CollectOptions): Promise<Collected>;
  /** Stores the same files as they are at this moment, for another attempt to start from. It changes none. */
  saveDraft(options: DraftOptions): Promise<{ draft: Draft; bytesStored: number }>;
  /** For a check of the base: keeps what its commands have downloaded or compiled, for later tasks. */
  keepDownloads(): Promise<void>;
}

export interface CollectOptions {
  model?: string | null;
  /** The agent's closing words. */
  summary?: string;
  /** The agent's own. Like the project's, they must not be in the result. */
  secrets?: Secrets;
}

export interface DraftOptions extends Pick<CollectOptions, 'secrets'> {
  /** The agent has ended. */
  isLast: boolean;
}

/** A refusal is how the task ends. */
export type Opened = { kind: 'ready'; workspace: Workspace } | Refused;

export interface Refused {
  kind: 'refused';
  ending: TaskResult;
}

/**
 * In a repository, `start` and `current` hold git's ids for hashes. Those can be compared, but the
 * store doesn't know them: read the files in `treeFolder()`.
 */
export interface PhaseTrees {
  /** The files of `output/`. */
  output: Tree;
  /** The code before this phase. */
  start: Tree;
  /** The code with this phase's result. */
  current: Tree;
  overlaps: Overlap[];
}

/** A path that parallel ancestors wrote differently. The last of them wins. */
export interface Overlap {
  path: string;
  phases: string[];
}

export interface FileEdit {
  path: string;
  /** Null removes the file. */
  content: Uint8Array | null;
  executable: boolean;
}

export interface Change {
  path: string;
  status: 'added' | 'changed' | 'removed';
}

export type PreparedTree =
  /** `warnings` are for the user: they say how this tree differs from a fresh clone that was set up. */
  { kind: 'ready'; folder: string; env: Record<string, string>; warnings: string[] } | FailedSetup;

export interface FailedSetup {
  kind: 'failed';
  message: string;
  /** The shell line that failed, if one did. */
  command?: string;
  /** A program is missing, which no change to the code would mend. */
  misconfigured: boolean;
}
