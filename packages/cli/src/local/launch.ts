import { spawn } from 'node:child_process';
import { closeSync, openSync, renameSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Settings } from '@helix/project';
import { warn } from '../terminal/output.ts';
import { findInstance, type Instance } from './instance.ts';
import { logFile, makePrivateFolder } from './layout.ts';

/** What a new daemon tells the command that started it. */
export type LaunchResult =
  | { kind: 'ready'; instance: Instance; warnings: string[] }
  /** Another daemon was quicker. */
  | { kind: 'outbid' }
  | { kind: 'failed'; message: string };

const LARGEST_LOG_BYTES = 16 * 1024 * 1024;
/** On a machine with memory to spare, V8 would let the heap grow to four times what is in use. */
const HEAP_FLAGS = ['--max-semi-space-size=8', '--heap-growing-percent=25'];

/** Starts a daemon for the home, or joins one that another command starts at the same time. */
export async function launchInstance(settings: Settings): Promise<Instance> {
  for (;;) {
    const result = await spawnDaemon(settings);
    if (result.kind === 'ready') {
      warn(...result.warnings);
      return result.instance;
    }
    if (result.kind === 'failed') throw new Error(result.message);
    const other = await findInstance(settings.home);
    if (other) return other;
  }
}

async function spawnDaemon(settings: Settings): Promise<LaunchResult> {
  const file = logFile(settings.home, 'helix');
  const log = openLog(file);
  const args = [...HEAP_FLAGS, path.join(import.meta.dirname, 'daemon.js')];
  // It gets none of the caller's pipes: a script that reads those to their end would never finish.
  const daemon = spawn(process.execPath, args, {
    cwd: settings.home,
    detached: true,
    stdio: ['ignore', log, log, 'ipc'],
  });
  closeSync(log);
  try {
    return await new Promise<LaunchResult>((resolve, reject) => {
      daemon.on('message', (result) => resolve(result as LaunchResult)).on('error', reject);
      daemon.on('disconnect', () => {
        resolve({ kind: 'failed', message: `The services ended as they started. See ${file}.` });
      });
      daemon.send(settings);
    });
  } finally {
    if (daemon.connected) daemon.disconnect();
    daemon.unref();
  }
}

function openLog(file: string): number {
  try {
    makePrivateFolder(path.dirname(file));
    const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    if (size > LARGEST_LOG_BYTES) renameSync(file, `${file}.1`);
    return openSync(file, 'a', 0o600);
  } catch (error) {
    throw new Error(
      `Can't write to HELIX's home (${(error as Error).message}). ` +
        'Set HELIX_HOME to a folder of yours.',
      { cause: error },
    );
  }
}
