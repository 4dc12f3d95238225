import { existsSync } from 'node:fs';
import { lstat, mkdir, readdir, realpath, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { ServiceSettings } from '@helix/project';
import { removeFolder } from '@helix/workspace';

/**
 * A HELIX that a confined task starts sees that task's folder, but not its worker's process. It does not
 * see this file either, and so does not take the folder for a leftover.
 */
const OWNER_FILE = '.owner';

export interface Folders {
  /** This worker's alone. Its tasks' workspaces are made in it. */
  scratch: string;
  cache: string;
  privatePaths: string[];
}

export async function makeFolders(settings: ServiceSettings, tag: string): Promise<Folders> {
  const { workRoot, home, homeId, redisUrl } = settings;
  await mkdir(workRoot, { recursive: true, mode: 0o700 });
  // In a folder that all users share, another user could have made it first.
  const root = await realpath(workRoot);
  const owners = [(await lstat(workRoot)).uid, (await lstat(root)).uid];
  if (owners.some((uid) => uid !== 0 && uid !== process.getuid?.())) {
    throw new Error(
      `${workRoot} belongs to another user. Set HELIX_WORK_ROOT to a folder of yours.`,
    );
  }

  const scratch = path.join(root, `worker-${process.pid}-${tag}`);
  await mkdir(scratch);
  await writeFile(path.join(scratch, OWNER_FILE), '');
  const socket = /^unix:\/\/(.+)$/.exec(redisUrl)?.[1];
  const privatePaths = [home, root, ...(socket ? [path.dirname(decodeURIComponent(socket))] : [])];
  return { scratch, cache: path.join(root, `cache-${homeId}`), privatePaths };
}

/** Removes what workers that were killed have left beside this one's folder. */
export async function sweepLeftovers({ scratch }: Folders): Promise<void> {
  const root = path.dirname(scratch);
  for (const name of await readdir(root)) {
    const pid = /^worker-(\d+)-/.exec(name)?.[1];
    const folder = path.join(root, name);
    if (pid && !isRunning(Number(pid)) && existsSync(path.join(folder, OWNER_FILE)))
      await removeFolder(folder);
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}
