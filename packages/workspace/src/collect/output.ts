import { lstatSync, realpathSync } from 'node:fs';
import { hasCode, LimitError, storeFolder } from '@helix/files';
import { EMPTY_TREE, type Result } from '@helix/model';
import { listSome } from '@helix/text';
import type { TaskContext } from '../task-context.ts';
import type { Collected } from '../workspace.ts';
import { installedBelow } from './installed.ts';

/** Stores what an attempt left in `output/`, whose path must have had no link in it before. */
export async function collectOutput(
  outputDir: string,
  { files, limits }: TaskContext,
  isForeign: (path: string) => boolean = () => false,
): Promise<Collected> {
  const leftOut: string[] = [];
  const isInstalled = installedBelow(outputDir);
  try {
    if (!lstatSync(outputDir, { throwIfNoEntry: false })) {
      const result = withNotes({ tree: EMPTY_TREE }, ['output/ was deleted, so nothing was kept.']);
      return { kind: 'collected', result };
    }
    if (!isRealFolder(outputDir)) return rejected(REPLACED);
    const tree = await storeFolder(files, outputDir, limits, {
      skip: (path, isFolder) => isInstalled(path, isFolder) || isForeign(path),
      onLeftOut: (path, reason) => leftOut.push(`output/${path} (${reason})`),
    });
    return { kind: 'collected', result: withNotes({ tree }, notKept(leftOut)) };
  } catch (error) {
    if (error instanceof LimitError) return rejected(`output/ is too large. ${error.message}`);
    const { path } = error as NodeJS.ErrnoException;
    if (!hasCode(error, 'EACCES', 'ENOTDIR', 'ENAMETOOLONG') || !path?.startsWith(outputDir))
      throw error;
    return rejected(`output${path.slice(outputDir.length)} can't be read. Make it readable.`);
  }
}

const REPLACED = 'output/ was replaced by a link or a file. Leave it a folder, and write into it.';

export function isRealFolder(folder: string): boolean {
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  return stats?.isDirectory() === true && realpathSync.native(folder) === folder;
}

export function notKept(paths: string[]): string[] {
  return paths.length > 0 ? [`Not kept: ${listSome(paths.sort())}.`] : [];
}

export function withNotes(result: Result, notes: string[]): Result {
  return notes.length > 0 ? { ...result, notes: [...(result.notes ?? []), ...notes] } : result;
}

export function rejected(message: string, result: Result | null = null): Collected {
  return { kind: 'rejected', message, result };
}
