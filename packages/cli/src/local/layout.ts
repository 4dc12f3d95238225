import type * as Crypto from 'node:crypto';
import { lstatSync, mkdirSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

// macOS allows 104 bytes for a socket's path, Linux 108. The rest is for the socket's own name.
const LONGEST_SOCKET_FOLDER = 76;

/** Holds the claims of the daemons, and their sockets if those fit. */
export function runFolder(home: string): string {
  return path.join(home, 'run');
}

export function redisFolder(home: string): string {
  return path.join(home, 'redis');
}

export function logFile(home: string, program: 'helix' | 'redis'): string {
  return path.join(home, 'logs', `${program}.log`);
}

export function makePrivateFolder(folder: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** Makes the folder for this home's sockets. Every spelling of a home gets the same one. */
export function socketFolder(home: string): string {
  const inHome = realpathSync(makePrivateFolder(runFolder(home)));
  if (Buffer.byteLength(inHome) <= LONGEST_SOCKET_FOLDER) return inHome;

  // Loading this costs a quick command several milliseconds, so it waits until it is needed.
  const { createHash } = createRequire(import.meta.filename)('node:crypto') as typeof Crypto;
  // Not TMPDIR: that differs from shell to shell, and may be too long itself.
  const name = createHash('sha256').update(inHome).digest('hex').slice(0, 16);
  const folder = makePrivateFolder(`/tmp/helix-sockets-${name}`);
  const stats = lstatSync(folder);
  if (!stats.isDirectory() || stats.uid !== process.getuid?.() || (stats.mode & 0o077) !== 0) {
    throw new Error(
      `${home} is too long a path for a socket, and ${folder}, which would stand in, is not a ` +
        'private folder of yours. Remove that, or set HELIX_HOME to a shorter path.',
    );
  }
  return folder;
}

export function redisSocket(home: string): string {
  return path.join(socketFolder(home), 'redis.sock');
}

export function privateRedisUrl(home: string): string {
  return `unix://${redisSocket(home).split('/').map(encodeURIComponent).join('/')}`;
}
