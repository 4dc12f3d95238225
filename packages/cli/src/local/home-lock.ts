import { once } from 'node:events';
import { existsSync, readdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import path from 'node:path';
import { runFolder, socketFolder } from './layout.ts';
import { isListening } from './socket.ts';

// A home belongs to the process that listens on the socket that the highest `run/claim.N` links
// to. The kernel ends that claim with the process, so there is no pid file to go stale. A dead
// claim is outbid rather than removed, since two processes could each remove the other's new one.

export interface HomeLock {
  /** False once the home has been deleted or has gone to another process. */
  holds(): boolean;
  release(): void;
}

/** Resolves to null if another process has the home. */
export async function lockHome(
  home: string,
  onConnection: (socket: Socket) => void,
): Promise<HomeLock | null> {
  const socketPath = path.join(socketFolder(home), `helix.${process.pid}.sock`);
  rmSync(socketPath, { force: true });
  const server = createServer(onConnection).listen(socketPath);
  await once(server, 'listening');

  const holds = (): boolean => claimedSocket(home) === socketPath;
  const claim = { holds, release: () => void server.close() };
  for (;;) {
    const last = claimNumbers(home)[0] ?? 0;
    const holder = readClaim(home, last);
    if (holder !== null && holder !== socketPath && (await isListening(holder))) break;
    if (!writeClaim(home, last + 1, socketPath)) continue;
    // A slow process can get a number that its successors have already cleared away.
    const [highest, ...older] = claimNumbers(home);
    if (highest !== last + 1) continue;
    if (holder !== null && holder !== socketPath) rmSync(holder, { force: true });
    for (const number of older) rmSync(claimFile(home, number), { force: true });
    return claim;
  }
  claim.release();
  return null;
}

/** The socket of the last process that claimed the home, whether or not that still runs. */
export function claimedSocket(home: string): string | null {
  return readClaim(home, claimNumbers(home)[0] ?? 0);
}

/** Highest first. */
function claimNumbers(home: string): number[] {
  if (!existsSync(runFolder(home))) return [];
  return readdirSync(runFolder(home))
    .flatMap((name) => /^claim\.(\d+)$/.exec(name)?.[1] ?? [])
    .map(Number)
    .sort((a, b) => b - a);
}

function claimFile(home: string, number: number): string {
  return path.join(runFolder(home), `claim.${number}`);
}

function readClaim(home: string, number: number): string | null {
  try {
    const target = readlinkSync(claimFile(home, number));
    // A copy of a home has the original's claim, which says nothing about the copy.
    return path.dirname(target) === socketFolder(home) ? target : null;
  } catch (error) {
    if (['ENOENT', 'EINVAL', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? ''))
      return null;
    throw error;
  }
}

function writeClaim(home: string, number: number, socketPath: string): boolean {
  try {
    symlinkSync(socketPath, claimFile(home, number));
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}
