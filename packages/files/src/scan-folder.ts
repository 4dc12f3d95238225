import { readdirSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { hasCode } from './errors.ts';
import { yieldPeriodically } from './pacing.ts';

export type Skip = (path: string, isFolder: boolean) => boolean;

/** The relative path of everything below a folder that is not a folder. No link is followed. */
export async function* scanFolder(root: string, skip?: Skip): AsyncGenerator<string> {
  const pace = yieldPeriodically();
  const prefixes = [''];
  for (const prefix of prefixes) {
    for (const item of readdirSync(`${root}/${prefix}`, { withFileTypes: true })) {
      const path = prefix + item.name;
      if (skip?.(path, item.isDirectory())) continue;
      if (item.isDirectory()) prefixes.push(`${path}/`);
      else yield path;
      await pace();
    }
  }
}

/** A folder that is not there holds nothing. */
export async function namesIn(folder: string): Promise<string[]> {
  try {
    return await readdir(folder);
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return [];
    throw error;
  }
}
