import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Text and bytes are written as they are. Anything else is written as JSON, which YAML includes. */
export type Files = Record<string, unknown>;

/** The root of this checkout. */
export const checkout = path.resolve(import.meta.dirname, '../..');

/** A new folder with these files in it. It goes when the test run ends. */
export function tempFolder(files: Files = {}): string {
  return writeFiles(fs.mkdtempSync(path.join(os.tmpdir(), 'f')), files);
}

/** The same for a folder of the user's. Below `/tmp`, a sandbox would hide it even if it forgot to. */
export function userFolder(files: Files = {}): string {
  return writeFiles(fs.mkdtempSync(path.join(process.env.USER_FOLDERS, 'f')), files);
}

/** A file that begins with `#!` gets its run bits. */
export function writeFiles(folder: string, files: Files): string {
  for (const [name, value] of Object.entries(files)) {
    const isRaw = typeof value === 'string' || ArrayBuffer.isView(value);
    const content = isRaw ? (value as string | Uint8Array) : JSON.stringify(value, null, 2);
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
    if (typeof content === 'string' && content.startsWith('#!')) fs.chmodSync(file, 0o755);
  }
  return folder;
}

export function readText(...parts: string[]): string {
  return fs.readFileSync(path.join(...parts), 'utf8');
}

/** A file's lines, or none while it doesn't exist yet. */
export function readLines(...parts: string[]): string[] {
  if (!fs.existsSync(path.join(...parts))) return [];
  return readText(...parts).match(/.+/g) ?? [];
}
