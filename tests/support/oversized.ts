// Projects at and past the default limits.
import fs from 'node:fs';
import path from 'node:path';
import { tempFolder } from './folders.ts';
import { tempProject } from './projects.ts';

export const MIB = 1024 * 1024;
export const SMALL_HEAP = { NODE_OPTIONS: '--max-old-space-size=512' };

export const ONE = [{ id: 'a', run: 'true' }];
export const yaml = (text: string) => tempFolder({ 'phases.yaml': text });
/** A valid project, but for a key that HELIX ignores. */
export const withExtra = (text: string) =>
  yaml(`phases: [{id: a, run: "true"}]\nx-extra:\n${text}`);
export const filled = (piece: string) => piece.repeat((8 * MIB - 100) / piece.length);
export const phasesAsJson = (count: number) =>
  JSON.stringify(Array.from({ length: count }, (_, n) => ({ id: `p${n}`, run: 'a' })));

export function withSparseFile(bytes: number) {
  const project = tempProject(ONE, { big: '' });
  fs.truncateSync(path.join(project, 'big'), bytes);
  return project;
}

export function nestedProjects(depth: number) {
  const files = Array.from({ length: depth + 1 }, (_, level) => [
    `${'sub-projects/a/'.repeat(level)}phases.yaml`,
    { phases: level < depth ? [{ id: 'a', type: 'sub-project' }] : ONE },
  ]);
  return tempFolder(Object.fromEntries(files));
}

export function aliasBomb(levels: number) {
  const level = (_, n) => ` - &a${n + 1} [${`*a${n},`.repeat(9)}]\n`;
  return withExtra(` - &a0 x\n${Array.from({ length: levels }, level).join('')}`);
}
