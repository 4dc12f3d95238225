// Each file of the archive is gzipped lines, of which the first names the format. Gzip's checksum
// shows damage, and `zcat` reads them.
import { readFileSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gunzip, gunzipSync, gzip, gzipSync } from 'node:zlib';
import { hasCode, replaceFile, yieldPeriodically } from '@helix/files';
import { LRUCache } from 'lru-cache';

const HEADER = 'helix-archive 2';
const NEWLINE = 0x0a;
const CACHED_CHARACTERS = 4_000_000;
/** Up to this size, a trip to the thread pool takes longer than the work. */
const SMALL_BYTES = 64 * 1024;

const pace = yieldPeriodically();

export class DamagedArchiveError extends Error {
  override readonly name = 'DamagedArchiveError';

  constructor(file: string) {
    super(`${file} is damaged. Put it back from a backup.`);
  }
}

export async function writeLines(file: string, lines: string[]): Promise<void> {
  const plain = Buffer.concat([HEADER, ...lines].map((line) => Buffer.from(`${line}\n`)));
  await replaceFile(
    file,
    plain.length < SMALL_BYTES ? gzipSync(plain) : await promisify(gzip)(plain),
  );
}

/** Null if there is no such file. */
export async function readLines(file: string): Promise<string[] | null> {
  let plain: Buffer;
  try {
    const isSmall = statSync(file).size < SMALL_BYTES;
    plain = isSmall
      ? gunzipSync(readFileSync(file))
      : await promisify(gunzip)(await readFile(file));
    await pace();
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return null;
    throw hasCode(error, 'Z_DATA_ERROR', 'Z_BUF_ERROR', 'EIO')
      ? new DamagedArchiveError(file)
      : error;
  }
  // Line by line, since a large job is longer than a string may be.
  const lines: string[] = [];
  for (let at = 0, end; (end = plain.indexOf(NEWLINE, at)) >= 0; at = end + 1) {
    lines.push(plain.toString('utf8', at, end));
  }
  if (lines.shift() !== HEADER) throw new DamagedArchiveError(file);
  return lines;
}

/** A text that changes whenever the file does. Null if there is no such file. */
export function versionOf(file: string): string | null {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats ? `${file} ${stats.ino} ${stats.size} ${stats.mtimeMs}` : null;
}

/** Keeps the last files at hand, since lists and streams come back for them page by page. */
export function cachedReader<Value extends object>(
  parse: (lines: string[]) => Value,
): (file: string) => Promise<Value | null> {
  const cache = new LRUCache<string, Value>({ maxSize: CACHED_CHARACTERS });
  return async (file) => {
    const version = versionOf(file);
    if (version === null) return null;
    const known = cache.get(version);
    if (known) return known;
    const lines = await readLines(file);
    if (!lines) return null;
    const value = parse(lines);
    const characters = lines.reduce((sum, line) => sum + line.length, 1);
    cache.set(version, value, { size: Math.min(characters, CACHED_CHARACTERS / 2) });
    return value;
  };
}
