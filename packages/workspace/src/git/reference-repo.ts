import * as fs from 'node:fs';
import path from 'node:path';
import type { Commit } from '@helix/model';
import { cachedObjects, type GitContext } from './base-cache.ts';
import { type CloneState, readCloneState } from './clone-state.ts';
import { filterHistory } from './filter-history.ts';
import { makeGitDir } from './git-dir.ts';
import { Git } from './git.ts';

/** The repository from which an attempt's `.git` has its objects, its HEAD and its index. */
export interface ReferenceRepo {
  gitDir: string;
  base: Commit;
  clone: CloneState;
  /** The worker's copy of that base's objects. */
  baseObjects: string;
}

export interface HiddenFiles {
  /** The working tree. */
  folder: string;
  hidden: ReadonlySet<string>;
  visibleBase: Commit;
  /** Objects that it needs beyond those of its HEAD and its index. */
  also: string[];
}

/** A reference repository like `whole`, from whose objects no hidden file can be had. */
export async function referenceWithout(
  whole: ReferenceRepo,
  { folder, hidden, visibleBase: base, also }: HiddenFiles,
  context: GitContext,
): Promise<ReferenceRepo> {
  const gitDir = `${whole.gitDir}-visible`;
  const baseObjects = await cachedObjects(base, context);
  const borrows = [baseObjects, path.join(whole.gitDir, 'objects')];
  makeGitDir(gitDir, { base: whole.base.id, borrows });
  copyIndex(whole.gitDir, gitDir);
  const git = Git.isolated(gitDir, folder, context.processes);
  await git.run(['update-index', '--force-remove', '-z', '--stdin'], [...hidden].join('\0'));
  const staged = await git.line(['write-tree']);
  const head = await filterHistory(git, {
    tip: headOf(whole.gitDir),
    isHidden: (file) => hidden.has(file),
    after: { original: whole.base.id, filtered: base.id },
  });

  // It takes a copy of what it needs from the whole repository, and then stops borrowing from it.
  const needed = [head, staged, ...also, `^${base.id}`, `^${base.treeId}`, ''].join('\n');
  const pack = path.join(gitDir, 'objects', 'pack', 'pack');
  await git.run(['pack-objects', '--revs', '--quiet', '--window=0', pack], needed);
  makeGitDir(gitDir, { base: base.id, head, borrows: [baseObjects] });
  return { gitDir, base, baseObjects, clone: await readCloneState(context.files, base) };
}

/** Makes a repository that starts out as the reference repository is now. */
export function cloneFrom(reference: ReferenceRepo, cloneDir: string): void {
  const { gitDir, base, clone, baseObjects } = reference;
  makeGitDir(cloneDir, {
    base: base.id,
    roots: base.roots,
    head: headOf(gitDir),
    // Git would find the second through the first, but Git LFS does not.
    borrows: [path.join(gitDir, 'objects'), baseObjects],
    clone,
  });
  copyIndex(gitDir, cloneDir);
}

/** The folders in which it has LFS objects. */
export function lfsFoldersOf({ gitDir, baseObjects }: ReferenceRepo): string[] {
  return [gitDir, path.dirname(baseObjects)].map((folder) => path.join(folder, 'lfs'));
}

export function headOf(gitDir: string): string {
  return fs.readFileSync(path.join(gitDir, 'HEAD'), 'utf8').trim();
}

function copyIndex(from: string, to: string): void {
  // Git compares the index's own time with its entries', to notice edits in the same instant.
  fs.cpSync(path.join(from, 'index'), path.join(to, 'index'), { preserveTimestamps: true });
}
