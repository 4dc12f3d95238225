import { type Dirent, lstatSync, readdirSync, type Stats } from 'node:fs';
import path from 'node:path';

const MAX_DEPTH = 6;
const CACHES = /^(node_modules|\.cache|\.npm|\.cargo|\.m2|\.gradle|pnpm|telemetry|objects)$/;
/** A folder with this many files rests after a search, `PAUSE` times as long as that took. */
const MANY_FILES = 500;
const PAUSE = 20;
/** A file system's clock may be this far behind. */
const FILE_CLOCK_SLACK_MS = 2000;

/** Looks for an agent's files again and again, in folders that may hold years of a user's sessions. */
export class FolderSearch {
  readonly #resting = new Map<string, { names: string[]; until: number }>();

  /** The files in `folder` that `isWanted`, by their paths from there. Caches are passed over. */
  namesIn(folder: string, isWanted: (name: string) => boolean): string[] {
    const [known, start] = [this.#resting.get(folder), performance.now()];
    if (known && start < known.until) return known.names;

    const all = filesBelow(folder, '', MAX_DEPTH);
    const names = all.filter(isWanted);
    if (all.length > MANY_FILES)
      this.#resting.set(folder, { names, until: start + (performance.now() - start) * PAUSE });
    return names;
  }

  /** Ends the rest of large folders, so that the next search misses no new file. */
  reset(): void {
    this.#resting.clear();
  }
}

/** Undefined if the file is gone, or the agent has barred the way to it. */
export function statsOf(file: string): Stats | undefined {
  try {
    return lstatSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function isMadeSince(file: string, time: number): boolean {
  const stats = statsOf(file);
  // The first is 0 where the file system doesn't know.
  return !!stats && (stats.birthtimeMs || stats.mtimeMs) >= time - FILE_CLOCK_SLACK_MS;
}

function filesBelow(root: string, prefix: string, depth: number): string[] {
  let entries: Dirent[];
  try {
    entries = readdirSync(path.join(root, prefix), { withFileTypes: true });
  } catch {
    // It is the agent's to make and to remove.
    return [];
  }
  return entries.flatMap((entry) => {
    if (entry.isFile()) return prefix + entry.name;
    const isWorthALook = entry.isDirectory() && depth > 0 && !CACHES.test(entry.name);
    return isWorthALook ? filesBelow(root, `${prefix}${entry.name}/`, depth - 1) : [];
  });
}
