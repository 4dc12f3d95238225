export { DiskStore } from './disk-store.ts';
export {
  hasCode,
  isDiskFull,
  LimitError,
  MissingBlobError,
  StoreUnreachableError,
  UnsafePathError,
} from './errors.ts';
export type * from './file-store.ts';
export { hashBytes, hashFile } from './hash.ts';
export { HttpStore } from './http-store.ts';
export { yieldPeriodically, forEachConcurrent } from './pacing.ts';
export { Reachable } from './reachable.ts';
export { makeDurableFolder, namesIn, replaceFile, scanFolder, syncPath } from './disk-io.ts';
export { serveStore } from './serve-store.ts';
export { layOut, type SourceFile, storeFiles, storeFolder } from './folders.ts';
export { holds } from './file-stamp.ts';
export { TrackedFolder } from './tracked-folder.ts';
export { below, foldersOf, isSafePath, overlay, sameContent, staysInside } from './tree.ts';
