import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { claimedSocket } from './home-lock.ts';
import { logFile } from './layout.ts';
import { exchange, isListening, SilenceError } from './socket.ts';

/** What a daemon says of itself. Every build must be able to read every other's. */
export interface Instance {
  pid: number;
  buildId: string;
  url: string;
  token: string;
}

/** A daemon answers `status` once it is ready. To `stop` it says nothing, and exits. */
export type ControlRequest = 'status' | 'stop';

const TIMEOUT_MS = 60_000;

/** The daemon of this home. If one is starting or stopping, this waits for how that ends. */
export async function findInstance(home: string): Promise<Instance | null> {
  const answer = await ask(home, 'status');
  return answer === null ? null : (JSON.parse(answer) as Instance);
}

/** Resolves, once the daemon has exited, to whether there was one. */
export async function stopInstance(home: string): Promise<boolean> {
  const socket = claimedSocket(home);
  if (socket === null || !(await isListening(socket))) return false;
  await ask(home, 'stop');
  return true;
}

/** Whether the last daemon died without being told to stop: only then is its socket left. */
export async function hasCrashed(home: string): Promise<boolean> {
  const socket = claimedSocket(home);
  // In this order: a daemon may stop, and take its socket away, between the two looks.
  return socket !== null && !(await isListening(socket)) && existsSync(socket);
}

/** Names the code that this process runs. */
export function readBuildId(): string {
  const file = path.join(import.meta.dirname, 'build-id');
  return existsSync(file) ? readFileSync(file, 'utf8').trim() : 'unknown';
}

async function ask(home: string, request: ControlRequest): Promise<string | null> {
  const socket = claimedSocket(home);
  if (socket === null) return null;
  try {
    return await exchange(socket, request, TIMEOUT_MS);
  } catch (error) {
    if (!(error instanceof SilenceError)) throw error;
    const pid = path.basename(socket).split('.')[1] ?? '';
    throw new Error(
      `The local services (process ${pid}) don't answer. See ${logFile(home, 'helix')}. ` +
        `After \`kill -9 ${pid}\` the next command starts new ones, and no job is lost.`,
      { cause: error },
    );
  }
}
