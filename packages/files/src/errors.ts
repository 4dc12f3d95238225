import type { Hash } from './file-store.ts';

/** The store has no such blob, or its bytes no longer fit its hash. */
export class MissingBlobError extends Error {
  override readonly name = 'MissingBlobError';
  readonly hash: Hash;
  readonly state: 'missing' | 'damaged';

  /** `name` is what the user knows the file as. */
  constructor(hash: Hash, state: 'missing' | 'damaged' = 'missing', name?: string) {
    const file = name === undefined ? hash : `${name} (${hash})`;
    super(`The stored file ${file} is ${state}. Run the project again to make it anew.`);
    this.hash = hash;
    this.state = state;
  }
}

/** An API's file store has not answered, or has failed, for some seconds. */
export class StoreUnreachableError extends Error {
  override readonly name = 'StoreUnreachableError';
}

export class LimitError extends Error {
  override readonly name = 'LimitError';
  readonly limit: keyof TreeLimits;

  constructor(limit: keyof TreeLimits, value: number) {
    const [unit, setting] =
      limit === 'treeBytes' ? ['bytes', 'tree_bytes'] : ['files', 'tree_files'];
    super(`More than ${value} ${unit}. Leave some out, or raise limits.${setting} in helix.yaml.`);
    this.limit = limit;
  }
}

/** A path or a link would reach outside its tree. */
export class UnsafePathError extends Error {
  override readonly name = 'UnsafePathError';

  constructor(path: string, problem: string) {
    super(`The path ${JSON.stringify(path)} ${problem}.`);
  }
}

export interface TreeLimits {
  treeBytes: number;
  treeFiles: number;
}

/** By its words, since git and another machine's file store pass on nothing else. */
export function isDiskFull(error: unknown): boolean {
  const words = /ENOSPC|EDQUOT|No space left on device|Out of diskspace|Dis[ck] quota exceeded/;
  return error instanceof Error && words.test(error.message);
}

/** Whether a system call failed with one of these codes. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException | null)?.code ?? '');
}
