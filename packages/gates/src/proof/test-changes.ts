// Splits a change into what it did to the source, and what it did to the things that judge the source.
import path from 'node:path';
import { globMatcher } from '@helix/project';
import {
  changesBetween,
  type Edits,
  type FileSet,
  type SubmittedFile,
  textFile,
  textOf,
} from '../file-set.ts';
import type { GateInput } from '../gate-input.ts';
import { declaredTests } from '../suites/test-files.ts';
import { type FileRole, findHelpers, roleByName } from './file-roles.ts';
import { graftFor } from './mixed-files.ts';

/** A new file with this share of a removed one's lines is that file under another name. */
const RENAME_SHARE = 0.5;
const MAX_MERGED_BYTES = 1024 * 1024;
const CONFLICT =
  /^<{7} .*\r?\n((?:(?![<=]{7}).*\r?\n)*)={7}\r?\n(?:(?![<>]{7}).*\r?\n)*>{7} .*\r?\n?/gm;

export interface TestChanges {
  start: FileSet;
  tree: FileSet;
  roleOf(file: string): FileRole;
  /** Every path that the change touched. */
  touched: string[];
  /** Turn the result into the new source under the starting point's tests and configuration. */
  undo: Edits;
  /** New tests and data, which `undo` leaves in place. */
  added: string[];
  /** Turn the starting point into the old source under the result's tests and configuration. */
  redo: Edits;
  touchesSource: boolean;
  /** Tests that one side of a conflict had, and that settling it has left out. */
  dropped: string[];
}

/** Files that `allowed` matches stay as the change left them. Null without a starting point. */
export async function splitChange(
  input: GateInput,
  allowed: readonly string[],
): Promise<TestChanges | null> {
  const [start, tree] = await Promise.all([input.start(), input.tree()]);
  if (!start) return null;
  const { added, modified, removed } = changesBetween(start, tree);
  const byName = roleByName(start, input.tests);
  const unsure = input.tests ? [] : modified.filter((file) => byName(file) === 'source');
  const helpers = await findHelpers(unsure, start, byName);
  const roleOf = (file: string): FileRole => (helpers.has(file) ? 'test' : byName(file));
  const touched = [...modified, ...removed, ...added];
  const changes: TestChanges = {
    start,
    tree,
    roleOf,
    touched,
    undo: new Map(),
    added: [],
    redo: new Map(),
    touchesSource: false,
    dropped: [],
  };

  const isAllowed = allowed.length > 0 ? globMatcher(allowed) : (): boolean => false;
  const oldFolders = new Set([...start.keys()].map((file) => path.dirname(file)));
  const isMoved = await movedTests(
    [...modified, ...removed].filter((it) => roleOf(it) === 'test'),
    changes,
  );
  for (const file of touched) {
    const [before, after] = [start.get(file), tree.get(file)];
    const role = roleOf(file);
    // The settings of a package that is new as a whole can't be bent ones.
    const isOfNewPackage =
      !before && !oldFolders.has(path.dirname(file)) && !/conftest|__mocks__/.test(file);
    if (role === 'source' || (role === 'config' && isOfNewPackage)) {
      changes.touchesSource = true;
      if (!isOfNewPackage) await splitMixedFile(file, changes);
      if (isAllowed(file)) changes.undo.delete(file);
    } else if (role !== 'ci') {
      changes.redo.set(file, after ?? null);
      if (isAllowed(file)) continue;
      if (!before && after && role === 'test' && !(await isMoved(after))) changes.added.push(file);
      else changes.undo.set(file, before ? await beforeConflict(before, changes) : null);
    }
  }
  return changes;
}

/** A file with conflict markers can't judge anything, so its first side does. The other's tests must stay. */
async function beforeConflict(
  before: SubmittedFile,
  { tree, dropped }: TestChanges,
): Promise<SubmittedFile> {
  const { path: name, regular, size } = before;
  const text = regular && size <= MAX_MERGED_BYTES ? await textOf(before) : '';
  const ours = text.replace(CONFLICT, '$1');
  const after = tree.get(name);
  const settled = ours !== text && after?.regular ? await textOf(after) : null;
  // A file that has markers before and after is a test of merging.
  if (settled === null || settled.replace(CONFLICT, '') !== settled) return before;
  const kept = new Set(declaredTests(name, settled));
  dropped.push(...new Set(declaredTests(name, text).filter((title) => !kept.has(title))));
  return textFile(name, ours);
}

async function splitMixedFile(file: string, changes: TestChanges): Promise<void> {
  const { start, tree, undo, redo } = changes;
  const graft = graftFor(file);
  const [before, after] = [start.get(file), tree.get(file)];
  // A new file of Rust brings its own tests, as a new test file would.
  if (!graft || !after?.regular || (!before && file.endsWith('.rs'))) return;
  const older = before ? await textOf(await beforeConflict(before, changes)) : '';
  const newer = await textOf(after);
  const restored = graft(newer, older);
  if (restored === newer) return;
  undo.set(file, textFile(file, restored));
  if (before) redo.set(file, textFile(file, graft(older, newer)));
}

/** Tells a new file that has taken over tests from one of `sources`. */
async function movedTests(
  sources: readonly string[],
  { start, tree }: TestChanges,
): Promise<(file: SubmittedFile) => Promise<boolean>> {
  const titles = new Set<string>();
  const removed: Set<string>[] = [];
  for (const name of sources) {
    const [before, after] = [start.get(name), tree.get(name)];
    const text = before?.regular ? await textOf(before) : '';
    const kept = new Set(after?.regular ? declaredTests(name, await textOf(after)) : []);
    for (const title of declaredTests(name, text)) if (!kept.has(title)) titles.add(title);
    if (!after) removed.push(linesOf(text));
  }
  return async (file) => {
    if (!file.regular || titles.size + removed.length === 0) return false;
    const text = await textOf(file);
    const lines = linesOf(text);
    const isRenamed = (old: Set<string>): boolean =>
      old.size > 0 && [...old].filter((line) => lines.has(line)).length >= old.size * RENAME_SHARE;
    return declaredTests(file.path, text).some((it) => titles.has(it)) || removed.some(isRenamed);
  };
}

function linesOf(text: string): Set<string> {
  return new Set(text.match(/\S.*\S/g));
}
