// Finds and repairs damage to the private Redis's files.
//
// Redis keeps a snapshot, and after it logs of commands, in the order of a manifest. Any first part
// of those is a state that once was. So a repair keeps all before the damage, and drops the rest.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { soundLength } from './append-only-file.ts';
import { redisFolder } from './layout.ts';

const MANIFEST = 'appendonlydir/appendonly.aof.manifest';
/** Redis 6 has only this. */
const SINGLE_FILE = 'appendonly.aof';
/** The files as they were last seen. It shows a cut that falls between two commands. */
const LAST_SEEN = 'last-seen.json';
const COPY_PREFIX = 'redis-damaged-';
const REPORT = 'report.txt';
/** Lies in a copy until the repaired data has been compared with the archive. */
const UNFINISHED = 'unfinished';

type Seen = Record<string, { size: number; changedAt: number; isClosed: boolean } | undefined>;

export interface Repair {
  description: string;
  /** The folder that has the files as they were. */
  copy: string;
}

export interface RedisDamage {
  /** A sentence that names the file. */
  description: string;
  /** Leaves files that Redis can load. */
  repair(): void;
}

/** `isClosed`: Redis has stopped cleanly, so files that stay as they are need not be read. */
export function noteRedisFiles(home: string, isClosed: boolean): void {
  const folder = redisFolder(home);
  const file = path.join(folder, LAST_SEEN);
  try {
    const seen = (partsOf(folder) ?? []).map((name) => {
      const { size, ctimeMs } = fs.statSync(path.join(folder, name));
      return [name, { size, changedAt: ctimeMs, isClosed }];
    });
    if (seen.length === 0) return;
    fs.writeFileSync(`${file}.part`, JSON.stringify(Object.fromEntries(seen)));
    fs.renameSync(`${file}.part`, file);
  } catch {
    // The disk is full, or Redis has just replaced a file. The last note still holds: files only grow.
  }
}

/** Redis must not be running. With `thorough`, even files that look untouched are read. */
export function findRedisDamage(
  home: string,
  program: string,
  thorough = false,
): RedisDamage | null {
  const folder = redisFolder(home);
  const seen = readLastSeen(folder);
  const parts = partsOf(folder);
  if (!parts || (parts.length === 0 && Object.keys(seen).length > 0)) {
    const description = `${path.join(folder, MANIFEST)} is ${parts ? 'missing' : 'damaged'}.`;
    return { description, repair: () => rewriteManifest(folder) };
  }
  for (const [index, name] of parts.entries()) {
    const file = path.join(folder, name);
    const found = inspect(file, seen[name], program, thorough);
    if (!found) continue;
    const repair = (): void => {
      if (found.sound === 0 && index === 0) return empty(folder);
      fs.appendFileSync(file, '');
      fs.truncateSync(file, found.sound);
      for (const later of parts.slice(index + 1)) fs.writeFileSync(path.join(folder, later), '');
      fs.rmSync(path.join(folder, LAST_SEEN), { force: true });
    };
    return { description: `${file} ${found.problem}.`, repair };
  }
  return null;
}

/** For damage that Redis reports itself, and that can't be placed. */
export function unreadableFiles(home: string, reason: string): RedisDamage {
  const folder = redisFolder(home);
  return { description: `Redis can't load ${folder}: ${reason}`, repair: () => empty(folder) };
}

/** Copies Redis's files as they are, and returns the copy's folder. */
export function keepCopy(home: string, description: string): string {
  const moment = new Date().toISOString().replace(/[-:.]/g, '');
  const copy = path.join(home, COPY_PREFIX + moment);
  try {
    fs.cpSync(redisFolder(home), copy, { recursive: true });
    fs.writeFileSync(path.join(copy, REPORT), `Redis's data was damaged. ${description}\n`);
    fs.writeFileSync(path.join(copy, UNFINISHED), description);
  } catch (error) {
    fs.rmSync(copy, { recursive: true, force: true });
    const reason = (error as Error).message;
    throw new Error(`${description} It is repaired once a copy can be kept: ${reason}`, {
      cause: error,
    });
  }
  return copy;
}

/** One that a kill has cut off. Redis's files are sound by now, but may show an archived job as unfinished. */
export function unfinishedRepair(home: string): Repair | null {
  const file = filesOfCopies(home, UNFINISHED).at(-1);
  return file ? { description: fs.readFileSync(file, 'utf8'), copy: path.dirname(file) } : null;
}

export function finishRepair(home: string, copy: string, report: string): void {
  fs.writeFileSync(path.join(copy, REPORT), `${report}\n`);
  for (const file of filesOfCopies(home, UNFINISHED)) fs.rmSync(file);
}

/** What was said of each repair whose copy is still there. */
export function earlierReports(home: string): string[] {
  return filesOfCopies(home, REPORT).map((file) => fs.readFileSync(file, 'utf8').trim());
}

/** Oldest first. */
function filesOfCopies(home: string, name: string): string[] {
  return (fs.existsSync(home) ? fs.readdirSync(home).sort() : [])
    .filter((folder) => folder.startsWith(COPY_PREFIX))
    .map((folder) => path.join(home, folder, name))
    .filter((file) => fs.existsSync(file));
}

function inspect(
  file: string,
  seen: Seen[string],
  program: string,
  thorough: boolean,
): { problem: string; sound: number } | null {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats) return { problem: 'is missing', sound: 0 };
  const { size, ctimeMs } = stats;
  if (!thorough && seen?.isClosed && seen.size === size && seen.changedAt === ctimeMs) return null;

  const isCut = size < (seen?.size ?? 0);
  const cut = `has been cut from ${seen?.size} to ${size} bytes`;
  if (file.endsWith('.rdb')) {
    // Under this name, the server's program checks a snapshot.
    const { status } = spawnSync(program, [file], { argv0: 'redis-check-rdb', stdio: 'ignore' });
    const isSound = status === 0 || (status === null && !isCut);
    return isSound ? null : { problem: isCut ? cut : 'is damaged', sound: 0 };
  }
  // Redis 6 puts its snapshot in front of the commands. Only Redis can read past that.
  const sound = startsWithSnapshot(file) ? size : soundLength(file);
  if (isCut) return { problem: cut, sound };
  return sound < size ? { problem: `is damaged from byte ${sound} of ${size}`, sound } : null;
}

function startsWithSnapshot(file: string): boolean {
  const [descriptor, start] = [fs.openSync(file, 'r'), Buffer.alloc(6)];
  fs.readSync(descriptor, start);
  fs.closeSync(descriptor);
  return /^(REDIS|VALKEY)/.test(start.toString('latin1'));
}

/** The files that Redis loads, in order. Null if the manifest can't be read. */
function partsOf(folder: string): string[] | null {
  const manifest = path.join(folder, MANIFEST);
  if (!fs.existsSync(manifest)) {
    return fs.existsSync(path.join(folder, SINGLE_FILE)) ? [SINGLE_FILE] : [];
  }
  const lines = fs.readFileSync(manifest, 'utf8').split(/(?<=\n)/);
  const entries = lines.map((line) => /^file ([\w.]+) seq \d+ type ([bhi]).*\n$/.exec(line));
  if (entries.includes(null) || entries.at(-1)?.[2] !== 'i') return null;
  return entries.flatMap((entry) => (entry?.[2] === 'h' ? [] : `appendonlydir/${entry?.[1]}`));
}

/** The files' names say all that the manifest did, unless Redis was just replacing them. */
function rewriteManifest(folder: string): void {
  const directory = path.dirname(path.join(folder, MANIFEST));
  const entries = (fs.existsSync(directory) ? fs.readdirSync(directory) : [])
    .flatMap((name) => {
      const [, number, type] = /^appendonly\.aof\.(\d+)\.(b|i)(?:ase|ncr)\.\w+$/.exec(name) ?? [];
      return type ? { name, number: Number(number), type } : [];
    })
    .sort((a, b) => a.type.localeCompare(b.type) || a.number - b.number);
  const types = entries.map(({ type }) => type).join('');
  if (!/^bi+$/.test(types)) return empty(folder);
  const lines = entries.map(
    ({ name, number, type }) => `file ${name} seq ${number} type ${type}\n`,
  );
  fs.writeFileSync(path.join(folder, MANIFEST), lines.join(''));
}

function empty(folder: string): void {
  for (const name of fs.readdirSync(folder)) {
    fs.rmSync(path.join(folder, name), { recursive: true, force: true });
  }
}

function readLastSeen(folder: string): Seen {
  try {
    return JSON.parse(fs.readFileSync(path.join(folder, LAST_SEEN), 'utf8')) as Seen;
  } catch {
    return {};
  }
}
