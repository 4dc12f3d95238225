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

export interface Issue {
  number: number;
  url: string;
  title: string;
  body: string;
  author: string;
  /** When anything about it last changed, by the forge's clock. */
  updatedAt: number;
}

/** Somebody put a label on an issue. */
export interface Labelling {
  id: number;
  by: string;
  /**
   * Whether the issue has changed since. Neither forge's REST API says when a text was edited,
   * so a later comment or label counts too.
   */
  changedSince: boolean;
}

export interface Comment {
  /** A later comment has a higher one. */
  id: number;
  author: string;
  body: string;
}

/** A review that asks for changes. */
export type ChangeRequest = Comment;

export interface LineComment {
  author: string;
  path: string;
  /** Null for a comment on a whole file, or on a line that the forge does not name. */
  line: number | null;
  /** The part of the diff that it is about. */
  hunk: string;
  body: string;
}

export interface FailedCheck {
  name: string;
  description: string;
  url: string | null;
}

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

  /** The login of the token's owner. */
  ownUser(): Promise<string>;
  mayWrite(login: string): Promise<boolean>;
  /** The open issues that have the label, oldest first. */
  labelledIssues(label: string): Promise<Issue[]>;
  /** The last time that the issue got the label. */
  labelling(issue: Issue, label: string): Promise<Labelling | null>;
  /** Of an issue or a pull request, oldest first. */
  comments(number: number): Promise<Comment[]>;
  /** Sent only once. After an error, `comments` tells whether it arrived. */
  addComment(number: number, body: string): Promise<void>;
  /** Oldest first, without those that were dismissed or whose author has approved since. */
  changeRequests(number: number): Promise<ChangeRequest[]>;
  lineComments(number: number, review: number): Promise<LineComment[]>;
  /** Those whose latest run on the commit failed. */
  failedChecks(commit: string): Promise<FailedCheck[]>;
}

/** The message names the forge, the cause and the remedy, and never holds the token. */
export class ForgeError extends Error {
  override readonly name = 'ForgeError';
  /** With a rate limit: the time before which the forge wants no request. */
  readonly retryAt: number | undefined;

  constructor(message: string, retryAt?: number) {
    super(message);
    this.retryAt = retryAt;
  }
}
