import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { decodeText } from '@helix/text';
import { SettingsError } from './resolve-settings.ts';
import type { Settings } from './settings.ts';

/** The configured token, or else the one in the home folder, which is made on first use. */
export function ensureToken({ token, home }: Pick<Settings, 'token' | 'home'>): string {
  return token ?? ensureRandomFile(path.join(home, 'token'), 32);
}

/** A name for this home folder that no other has. */
export function ensureHomeId(home: string): string {
  return ensureRandomFile(path.join(home, 'home-id'), 8);
}

function ensureRandomFile(file: string, bytes: number): string {
  if (!existsSync(file)) createOnce(file, `${randomBytes(bytes).toString('hex')}\n`);
  const value = decodeText(readFileSync(file)).trim();
  if (value === '') throw new SettingsError(`${file} is empty. Delete it to get a new one.`);
  return value;
}

/** Two commands may start together. A link appears whole, and only for the first of them. */
function createOnce(file: string, content: string): void {
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  const draft = `${file}.${randomBytes(6).toString('hex')}`;
  writeFileSync(draft, content, { mode: 0o600, flush: true });
  try {
    linkSync(draft, file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  } finally {
    rmSync(draft);
  }
}
