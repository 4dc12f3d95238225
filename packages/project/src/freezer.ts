import { type Commit, type Destination, EMPTY_TREE, type Hash } from '@helix/model';

export interface TreeFile {
  /** In the tree. */
  path: string;
  /** Absolute. A link is stored as a link. */
  source: string;
}

/** Stores what a plan names. */
export interface Freezer {
  tree(files: TreeFile[]): Promise<Hash>;
  blob(bytes: Uint8Array): Promise<Hash>;
  /** Fixes the base commit. What it throws is shown as a problem of the project. */
  repo(request: RepoRequest): Promise<FrozenRepo>;
}

export interface RepoRequest {
  source: string;
  base: string | null;
  /**
   * Start from the working tree as it is, in a commit of its own on top of `HEAD`. The base then has
   * `dirty`, unless nothing was uncommitted.
   */
  dirty?: boolean;
  /** The branch that the base has left. Empty: the repository's main branch. */
  since?: string;
  /** The project's folder, which may lie in the repository. */
  project?: string;
  /** Whether a path, from the repository's root or from the project's, is hidden from attempts. */
  hides?: (path: string) => boolean;
}

export interface FrozenRepo {
  base: Commit;
  notices: string[];
  /** What the repository itself says of where the result belongs. */
  destination?: Destination;
  since?: Hash;
  /** The base's hidden files, if it or its history has any. */
  hidden?: { tree: Hash; paths: string[]; visibleBase: Commit };
}

export type FreezeTree = (files: readonly TreeFile[]) => Promise<Hash>;

/** Stores each list of files once. With no freezer, every tree is the empty one. */
export function treeFreezer(freezer: Pick<Freezer, 'tree'> | undefined): FreezeTree {
  const trees = new Map<readonly TreeFile[], Promise<Hash>>();
  return (files) => {
    if (!freezer || files.length === 0) return Promise.resolve(EMPTY_TREE);
    const tree =
      trees.get(files) ?? freezer.tree(files.map(({ path, source }) => ({ path, source })));
    trees.set(files, tree);
    return tree;
  };
}
