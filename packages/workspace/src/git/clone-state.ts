import type { FileStore } from '@helix/files';
import type { Commit } from '@helix/model';

/**
 * What the user's clone knows beyond its commits. It is frozen with a base, since workers share no
 * disk, and read anew at each submission, since it changes while the commit stays the same.
 */
export interface CloneState {
  /** The lines of the global ignore file, and then those of `.git/info/exclude`. */
  exclude?: string[];
  /** The lines of `.git/info/attributes`, which overrule `.gitattributes`. */
  attributes?: string[];
  /** The lines of the system's and the user's attributes files, which `.gitattributes` overrules. */
  globalAttributes?: string[];
  tags?: Tag[];
  /** How many digits of an id `git describe` shows. Git goes by the number of objects. */
  abbrev?: number;
  submodules?: Submodule[];
}

export interface Tag {
  name: string;
  /** A tag object's id, or for a lightweight tag the commit's. */
  id: string;
  commit: string;
}

export interface Submodule {
  path: string;
  /** A base of its own. Null if a clone would leave its folder empty too. */
  base: Commit | null;
}

export async function readCloneState(store: FileStore, { clone }: Commit): Promise<CloneState> {
  return clone ? (JSON.parse((await store.readBytes(clone)).toString()) as CloneState) : {};
}

/** The field for a base. A plain repository needs none. */
export async function storeCloneState(
  store: FileStore,
  state: CloneState,
): Promise<Pick<Commit, 'clone'>> {
  const filled = Object.entries(state).filter(([, it]) => !Array.isArray(it) || it.length > 0);
  if (filled.length === 0) return {};
  return { clone: await store.putBytes(Buffer.from(JSON.stringify(Object.fromEntries(filled)))) };
}
