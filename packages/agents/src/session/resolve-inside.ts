import { lstat, realpath } from 'node:fs/promises';
import path from 'node:path';
import type { Workdir } from './adapter.ts';

export class OutsideError extends Error {}

/** The real path of a file that the model named. Throws if it, or a link in it, leads outside. */
export async function resolveInside(
  file: string,
  { folders, workingFolder }: Workdir,
): Promise<string> {
  const real = await resolveLinks(path.resolve(workingFolder, file));
  for (const folder of folders) {
    if (real === folder || real?.startsWith(folder + path.sep)) return real;
  }
  throw new OutsideError(`${file} is outside the workspace.`);
}

/** Null for a link that leads nowhere yet: writing to it would create its target, anywhere. */
async function resolveLinks(file: string): Promise<string | null> {
  const real = await realpath(file).catch(() => null);
  if (real !== null) return real;
  if (await lstat(file).catch(() => null)) return null;
  const parent = await resolveLinks(path.dirname(file));
  return parent === null ? null : path.join(parent, path.basename(file));
}
