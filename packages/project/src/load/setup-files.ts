import { existsSync } from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import type { ProjectSettings, SetupKeys } from '../config/definition.ts';
import type { RepoSettings } from '../config/repo-settings.ts';
import { quote } from '../documents/problem.ts';
import type { FileCatalog } from '../folder/file-catalog.ts';
import { FileWalker, type FoundFile } from '../folder/file-walker.ts';
import { ProjectFolder } from '../folder/project-folder.ts';
import type { TreeFile } from '../freezer.ts';
import { cleanGlob, escapes, globMatcher } from '../globs.ts';
import { located, type Located } from '../schema/keys.ts';

/** The project's `setup` over the repository's. `key` describes `run`, so the two go together. */
export function readSetup(own: ProjectSettings, ofRepo?: RepoSettings): SetupKeys | null {
  const [first, second] = [own, ofRepo].flatMap((settings) => {
    const setup = settings?.keys.setup;
    if (!setup) return [];
    const copy = located(setup.copy, settings.locationOf('setup').at('copy'));
    return [{ run: setup.run ?? null, key: setup.key, copy }];
  });
  if (!first || !second) return first ?? null;
  return {
    run: first.run ?? second.run,
    key: first.run !== null || first.key.length > 0 ? first.key : second.key,
    copy: first.copy.length > 0 ? first.copy : second.copy,
  };
}

/** The files of `setup.copy`: from the user's checkout if it has them, else from the project. */
export function findSetupFiles(
  globs: Located<string>[],
  catalog: FileCatalog,
  repo: string | null,
): TreeFile[] {
  const { folder } = catalog;
  const isLocal = repo !== null && path.isAbsolute(repo) && existsSync(repo);
  const checkout = isLocal ? new ProjectFolder(repo, folder.limits, folder.problems, repo) : null;
  const files = new Map<string, TreeFile>();
  for (const { value, location } of globs) {
    const glob = cleanGlob(value);
    if (escapes(glob)) {
      location.error(`setup.copy ${quote(value)} must be a path below the root of the code.`);
      continue;
    }
    const fromCheckout = checkout ? search(checkout, glob) : [];
    const found = fromCheckout.length > 0 ? fromCheckout : search(folder, glob);
    const visible = found.filter(
      ({ source }) => !catalog.isHidden(path.relative(folder.root, source)),
    );
    if (visible.length === 0) location.warn(`setup.copy ${quote(value)} matches no file.`);
    for (const file of visible) files.set(file.path, file);
  }
  return [...files.values()];
}

/** These are usually ignored files, so the search stays as narrow as the glob allows. */
function search(folder: ProjectFolder, glob: string): FoundFile[] {
  const { base, isGlob } = picomatch.scan(glob);
  const depth = isGlob && !glob.includes('**') ? glob.split('/').length : Infinity;
  const skip = (file: string): boolean =>
    file.split('/').length > depth || /(^|\/)node_modules$/.test(file);
  const matches = globMatcher([glob]);
  return new FileWalker(folder).walk(base, { skip }).filter((file) => matches(file.path));
}
