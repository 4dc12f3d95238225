import { lstatSync, realpathSync } from 'node:fs';
import { hasCode, LimitError, scanFolder, storeFolder } from '@helix/files';
import { EMPTY_TREE, type Result } from '@helix/model';
import { listSome } from '@helix/text';
import type { TaskContext } from '../task-context.ts';
import { installedBelow } from './installed.ts';
import { removeSecrets, type Secrets } from './secret-files.ts';

export type Collected =
  | { kind: 'collected'; result: Result }
  | { kind: 'rejected'; message: string; result: Result | null };

/** Stores what an attempt left in `output/`, whose path must have had no link in it before. */
export async function collectOutput(
  outputDir: string,
  { files, limits }: TaskContext,
  isForeign: (path: string) => boolean = () => false,
  secrets: Secrets = new Map(),
): Promise<Collected> {
  const leftOut: string[] = [];
  const isInstalled = installedBelow(outputDir);
  try {
    if (!lstatSync(outputDir, { throwIfNoEntry: false })) {
      const result = withNotes({ tree: EMPTY_TREE }, ['output/ was deleted, so nothing was kept.']);
      return { kind: 'collected', result };
    }
    if (!isRealFolder(outputDir)) return rejected(REPLACED);
    const skip = (path: string, isFolder: boolean): boolean =>
      isInstalled(path, isFolder) || isForeign(path);
    const names: string[] = [];
    if (secrets.size > 0) for await (const name of scanFolder(outputDir, skip)) names.push(name);
    const leaks = await removeSecrets(outputDir, names, secrets);
    const tree = await storeFolder(files, outputDir, limits, {
      skip,
      onLeftOut: (path, reason) => leftOut.push(`output/${path} (${reason})`),
    });
    const result = withNotes({ tree }, notKept(leftOut));
    if (leaks.length === 0) return { kind: 'collected', result };
    return rejected(leaks.map((leak) => `output/${leak}`).join('\n'), result);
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
