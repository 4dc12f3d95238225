import { closeSync, constants, fstatSync, openSync, readlinkSync, readSync } from 'node:fs';
import { hasCode } from '@helix/files';

/** macOS refuses a link anywhere in the path with this flag, which Node has no name for. */
const O_NOFOLLOW_ANY = 0x20000000;
const IS_MAC = process.platform === 'darwin';
const FLAGS =
  constants.O_RDONLY | constants.O_NONBLOCK | (IS_MAC ? O_NOFOLLOW_ANY : constants.O_NOFOLLOW);

/**
 * Opens a file that a running agent can replace, or returns null if it is no plain file. At any moment
 * the agent could swap a folder for a link to what its sandbox hides, so the path may have no link in it.
 */
export function openPlainFile(file: string): number | null {
  let descriptor;
  try {
    descriptor = openSync(file, FLAGS);
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'ELOOP', 'EACCES', 'ENXIO')) return null;
    throw error;
  }
  const isThere = IS_MAC || readlinkSync(`/proc/self/fd/${descriptor}`) === file;
  if (isThere && fstatSync(descriptor).isFile()) return descriptor;
  closeSync(descriptor);
  return null;
}

/** Up to `maxBytes` of such a file, from `offset` on. */
export function readPlainFile(file: string, maxBytes: number, offset = 0): Buffer | null {
  const descriptor = openPlainFile(file);
  if (descriptor === null) return null;
  try {
    const bytes = Buffer.allocUnsafe(
      Math.max(0, Math.min(fstatSync(descriptor).size - offset, maxBytes)),
    );
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, offset));
  } finally {
    closeSync(descriptor);
  }
}
