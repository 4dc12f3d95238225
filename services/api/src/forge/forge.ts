// What HELIX asks of a forge: a server that keeps repositories, with their issues and pull requests.

export interface PullRequest {
  number: number;
  /** Its page. */
  url: string;
  state: 'open' | 'merged' | 'closed';
  title: string;
  body: string;
  /** The branch that it is to be merged into. */
  target: string;
  /** The id of its newest commit. */
  head: string;
  /** Once it is merged: the commit that this put on the target. */
  mergeCommit: string | null;
}

export interface NewPullRequest {
  branch: string;
  target: string;
  title: string;
  body: string;
}

export interface CommitStatus {
  /** A later status of the same name replaces this one. */
  name: string;
  state: 'success' | 'failure';
  /** The forge shortens it to its own limit. */
  description: string;
}

export interface MergeRequest {
  /** Nothing is merged unless this commit is still the head. */
  head: string;
  squash: boolean;
  title: string;
  message: string;
}

export type MergeOutcome =
  | { kind: 'merged' }
  /** The head is another commit by now, or no longer merges with the target. */
  | { kind: 'stale' }
  /** A protection forbids it, such as a missing review. */
  | { kind: 'refused'; reason: string };

/** One repository on a forge. Whatever goes wrong is a `ForgeError`. */
export interface Forge {
  /** The repository's page. */
  readonly url: string;
  defaultBranch(): Promise<string>;
  /** Returns the branch's open pull request if it has one, so doing this twice does no harm. */
  openPull(request: NewPullRequest): Promise<PullRequest>;
  pull(number: number): Promise<PullRequest>;
  setBody(number: number, body: string): Promise<void>;
  setStatus(commit: string, status: CommitStatus): Promise<void>;
  merge(number: number, request: MergeRequest): Promise<MergeOutcome>;
}

/** The message names the forge, the cause and the remedy, and never holds the token. */
export class ForgeError extends Error {
  override readonly name = 'ForgeError';
}
