import type { Phase } from '@helix/model';
import type { Limits } from '@helix/project';
import type { ProcessRunner } from '@helix/workspace';
import { type Edits, type FileSet, matching, type SubmittedFile } from './file-set.ts';

/** The work that gates judge. Each part is fetched only if a gate asks for it. */
export interface GateInput {
  phase: Pick<Phase, 'outputs' | 'timeoutMs' | 'bench' | 'demo' | 'inherits'>;
  /** Where its code belongs, for messages. */
  place: 'output/' | 'the checkout' | 'the folder';
  limits: Limits;
  tests: TestGlobs;
  /** Fires when the verdict is no longer wanted. */
  signal: AbortSignal;
  /** What file names are matched against: `output/`, laid over the checkout if there is one. */
  files(): Promise<FileSet>;
  /** Only `output/`, which is what later phases get. */
  output(): Promise<FileSet>;
  /** What the phase wrote: `output/`, and what it changed in the checkout. */
  written(): Promise<FileSet>;
  /** Changes in the checkout that `written` lacks, since `output/` has a file of the same name. */
  covered(): Promise<FileSet>;
  /** The code so far. In a folder project the hidden files lie on top of it. */
  tree(): Promise<FileSet>;
  /** The tree before this phase; null if that is not known. */
  start(): Promise<FileSet | null>;
  /** The tree before any phase; null if that is not known. */
  base(): Promise<FileSet | null>;
  /** The project's shared and hidden files, laid over its repository's base. */
  project(): Promise<FileSet>;
  hidden(): Promise<FileSet>;
  /** The outputs of its ancestors, the nearest first. */
  ancestors(): Promise<{ id: string; files: FileSet }[]>;
  /** What the worker itself saw during the attempt, such as the results of a bench's steps. */
  evidence(): Promise<Buffer | null>;
  /** Lends a fresh copy that no other gate will see. The edits are made before it is set up. */
  inCopy<T>(
    of: TreeVersion,
    use: (copy: Copy) => Promise<T>,
    edits?: Edits,
  ): Promise<T | SetupFailure>;
  /** Keeps, for later attempts and jobs, JSON that follows from an earlier version and `key`. Null is not kept. */
  remember<T>(of: EarlierVersion, key: unknown, find: () => Promise<T | null>): Promise<T | null>;
  /** Where the checks that run on this machine make themselves known to one another. */
  checksFolder: string;
  /** For HELIX's own programs, which run none of the submitted code. */
  tools(): Promise<Shell>;
  log(text: string | Uint8Array): void;
}

/** What the repository says are its tests and their data. Null: they are known by their names. */
export type TestGlobs = readonly string[] | null;

export type EarlierVersion = 'base' | 'start';
export type TreeVersion = EarlierVersion | 'result';

/** The phase starts from a merge that no gate has seen, so it answers for all that differs from the base. */
export function isMerge({ phase }: Pick<GateInput, 'phase'>): boolean {
  return phase.inherits?.result !== undefined;
}

export function treeAt(stage: TreeVersion, input: GateInput): Promise<FileSet | null> {
  return stage === 'result' ? input.tree() : input[stage]();
}

/** All that the phase wrote under these globs. A clean twin in `output/` excuses no file. */
export async function allWritten(
  input: GateInput,
  globs: readonly string[],
): Promise<SubmittedFile[]> {
  const sets = await Promise.all([input.written(), input.covered()]);
  return sets.flatMap((files) => matching(files, globs));
}

/** Where and how to start a program. */
export interface Shell {
  processes: ProcessRunner;
  folder: string;
  env: Record<string, string>;
}

/** Its `folder` is the attempt's working folder. */
export interface Copy extends Shell {
  outputFolder: string;
  /** The tree, set up; null if the phase has none. */
  treeFolder: string | null;
  /** How its set-up fell short of a fresh clone's. */
  warnings?: string[];
  /** For a gate's own files. Commands can read it. */
  spareFolder: () => Promise<string>;
}

export interface SetupFailure {
  kind: 'setup-failed';
  message: string;
  /** The shell line that failed, if one did. */
  command?: string;
  /** It lacked a program. */
  misconfigured: boolean;
  output: string;
}
