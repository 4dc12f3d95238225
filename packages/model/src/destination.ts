// Where the result of a job on a repository goes: a branch, a pull request, and at last its target.

export interface Destination {
  /** The branch that gets the result, or that is landed. By default `helix/<job id>`. */
  branch?: string;
  /** The branch that the work is meant for. Unknown if the job started from a bare commit. */
  target?: string;
  /** Of the commits. Without one it is HELIX, which is always the committer. */
  author?: Author;
  /** `issue` is closed by it. `opened` is what an earlier job opened for the branch. */
  pullRequest?: { issue?: number; opened?: PullRequestLink };
  /** Set for a follow-up and a landing. */
  continues?: Continuation;
}

export interface Author {
  name: string;
  email: string;
}

export interface PullRequestLink {
  url: string;
  number: number;
}

/** A job that goes on from an earlier job's branch. */
export interface Continuation {
  /** The job that made the branch. `isDirty`: its base was a working tree, which is no part of the work. */
  first: { title: string; base: string; isDirty?: true };
  /** The job that it goes on from. */
  job?: string;
  /** It moves the target, and not the branch. */
  lands?: true;
  /** Set if its phase starts from a merge. */
  join?: Join;
}

/** How the tree that passed the gates becomes a commit. The commits that led to it may hold conflict markers, and are never delivered. */
export interface Join {
  /** The commit that is merged into the base. */
  head: string;
  /** The base is to be the only parent. */
  squash: boolean;
  /** The tree that git made without help. Null if it had a conflict, or holds an agent's work. */
  cleanTree: string | null;
  message: string;
  /** The commit's date, so that making it twice makes one commit. */
  at: number;
  /** The forge has merged already, into `head`. */
  isMerged?: true;
}

export interface Landed {
  /** The branch that was landed. */
  from: string;
  onto: string;
  commit: string;
}
