// `inherit_context`: the files that every phase of a sub-project gets from the parent.
import path from 'node:path';
import picomatch from 'picomatch';
import { quote } from '../../documents/problem.ts';
import type { SourceLocation } from '../../documents/source-location.ts';
import { getKey } from '../../documents/values.ts';
import type { FileCatalog } from '../../folder/file-catalog.ts';
import { FileWalker } from '../../folder/file-walker.ts';
import { PhaseFolders } from '../../folder/phase-folders.ts';
import type { TreeFile } from '../../freezer.ts';
import { cleanGlob, escapes, globMatcher } from '../../globs.ts';
import type { Context, OpenedProject, PhaseDraft, Scope } from '../../phases/scope.ts';
import { keysOf, located } from '../../schema/keys.ts';
import { SUB_PROJECT_KEYS } from './keys.ts';

const FOLDER = 'context';

/** Files below the `output/` in a folder of the parent's `phases/`. */
interface OutputGlob {
  folder: string;
  glob: string;
  location: SourceLocation;
}

/** In its parent's job a sub-project gets that job's outputs, and so waits for them. */
export function inheritContext(
  opened: OpenedProject,
  { phase, files, sources }: PhaseDraft,
  folders: PhaseFolders,
  parent: Scope,
): Context {
  const rules = [...phase.inputRules];
  const inherited = readContext(opened, parent.files, ({ folder, glob, location }) => {
    const id = folders.ownerOf(folder) ?? folder;
    const rule = { phase: id, globs: [glob], flattenInto: FOLDER };
    sources.push({ value: rule, location });
    rules.push({
      ...rule,
      phase: getKey(parent.planLimits?.earlier ?? {}, id) ?? parent.prefix + id,
    });
    return [];
  });
  return { rules, files: [...files.filter((it) => it.path.startsWith('input/')), ...inherited] };
}

/** Run alone, it gets what the parent's last job has published. */
export function publishedContext(opened: OpenedProject, parent: FileCatalog | null): Context {
  const files = readContext(opened, parent, ({ folder, glob, location }) => {
    if (!parent) return [];
    const id = folder.replace(/^\d+-/, '');
    const usual = new PhaseFolders(parent.folder, [id]).folderOf(id, location).folder;
    const home = parent.folder.find(`phases/${folder}`) === 'missing' ? usual : `phases/${folder}`;
    const matches = globMatcher([glob]);
    const output = `${home}/output`;
    const found = new FileWalker(parent.folder)
      .walk(output)
      .filter((file) => matches(file.path.slice(output.length + 1)));
    if (found.length === 0) location.warn(`${output} has no ${glob} yet. Run the parent first.`);
    return found;
  });
  return { rules: [], files };
}

/** Gives a phase what its project inherits. Its own files win. */
export function addContext({ phase, files }: PhaseDraft, { context }: Scope): void {
  phase.inputRules.push(...context.rules);
  files.push(...context.files.filter((file) => !files.some((own) => own.path === file.path)));
}

function readContext(
  { definition: { settings }, scope }: OpenedProject,
  parent: FileCatalog | null,
  takeOutput: (wanted: OutputGlob) => TreeFile[],
): TreeFile[] {
  const files = new Map<string, TreeFile>();
  const globs = located(
    keysOf(settings, SUB_PROJECT_KEYS).inherit_context,
    settings.locationOf('inherit_context'),
  );
  for (const { value, location } of globs) {
    const written = cleanGlob(value);
    const glob = written.replace(/^\.\.\//, '');
    const catalog = glob === written ? scope.files : parent;
    const [, folder, below = '**'] = /^phases\/([^/]+)\/output(?:\/(.+))?$/.exec(glob) ?? [];
    let found: TreeFile[] = [];
    if (escapes(glob)) {
      location.error(`${quote(value)} is outside the parent. "../" is the parent's root.`);
    } else if (!catalog) {
      location.warn(`${quote(value)} is left out: this folder is in no project's sub-projects/.`);
    } else if (
      /^sub-projects\/.*\/output(\/|$)/.test(glob) ||
      picomatch.scan(folder ?? '').isGlob
    ) {
      location.error(
        `${quote(value)} must name one phase of the parent, as in ../phases/ID/output/*.md.`,
      );
    } else if (folder !== undefined && catalog === parent) {
      found = takeOutput({ folder, glob: below, location });
    } else {
      found = catalog.matching(glob);
      if (found.length === 0)
        location.error(`${quote(value)} matches no file that attempts may see.`);
    }
    for (const { path: from, source } of found) {
      const to = `input/${FOLDER}/${path.posix.basename(from)}`;
      if ((files.get(to)?.source ?? source) === source) files.set(to, { path: to, source });
      else location.error(`${quote(from)} and another file would both be ${to}. Name only one.`);
    }
  }
  return [...files.values()];
}
