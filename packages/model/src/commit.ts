import type { Hash } from './digest.ts';

/** A git commit, with what a worker needs to get it. */
export interface Commit {
  id: string;
  /** Git's id of its tree. A verdict belongs to this, since commit ids differ from run to run. */
  treeId: string;
  /** A blob with the objects that the job's base lacks; for the base, those that `under` lacks. */
  pack: Hash;
  /** For a base: the packs of an earlier one that it builds on, the lowest first. */
  under?: Hash[];
  /** For a base: the commits at which the history in its pack is cut off. By default, itself. */
  roots?: string[];
  /** For a base: a blob with its clone's ignore rules, attributes, tags and submodules. */
  clone?: Hash;
  /** A tree of Git LFS objects: those of a base's files, or those written since the base. */
  lfs?: Hash;
  /**
   * For a base that was made of a working tree: the user's commit below it, and a blob with the
   * objects which that lacks. The job's own work is `id..branch`, and belongs on top of `head`.
   */
  dirty?: { head: string; pack: Hash };
  /** For a rejected commit: the conflicts that are still open in it. */
  conflicts?: Conflict[];
}

/** A path that a merge could not settle. */
export interface Conflict {
  path: string;
  /** Git's index stages 1 to 3 (ancestor, ours, theirs) as `MODE ID`; null where there is no file. */
  stages: [string | null, string | null, string | null];
  /** Whose work each side is. */
  ours: string;
  theirs: string;
  /** Whether the merge left both sides in the file, between markers. */
  markers: boolean;
}
