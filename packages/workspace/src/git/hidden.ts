import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { below, type FileStore, overlay, storeFolder, type Tree } from '@helix/files';
import { type Commit, digest } from '@helix/model';
import type { FrozenRepo } from '@helix/project';
import { lineageOf, mayHaveLeftovers, storeLayered } from './base-layers.ts';
import { type CloneState, readCloneState, storeCloneState, type Tag } from './clone-state.ts';
import { filterHistory, filterTags, type IsHidden } from './filter-history.ts';
import { Git } from './git.ts';
import { loadLfsObjects, pointersIn, storeLfsObjects } from './lfs.ts';
import { listIndex, SUBMODULE } from './listing.ts';
import { NO_LIMITS, withCommits } from './stored-commits.ts';

interface Split {
  hidden: Tree;
  paths: string[];
  /** The base itself, if nothing in it is hidden. */
  visible: Commit;
}

/**
 * Stores the base's hidden files as a tree, so that gates can keep their text out of feedback, and
 * the base without them, for attempts.
 */
export async function storeHidden(
  store: FileStore,
  base: Commit,
  isHidden: IsHidden,
): Promise<Pick<FrozenRepo, 'hidden'>> {
  const { hidden, paths, visible } = await split(store, base, isHidden);
  if (visible === base) return {};
  return { hidden: { tree: await store.putTree(hidden), paths, visibleBase: visible } };
}

async function split(store: FileStore, base: Commit, isHidden: IsHidden): Promise<Split> {
  const state = await readCloneState(store, base);
  const own = await splitOwnFiles(store, base, state, isHidden);
  let { hidden, paths } = own;
  let isWhole = own.visible === base;
  for (const submodule of state.submodules ?? []) {
    if (!submodule.base) continue;
    const prefix = `${submodule.path}/`;
    const inner = await split(store, submodule.base, (file) => isHidden(prefix + file));
    hidden = overlay(hidden, below(submodule.path, inner.hidden));
    paths = [...paths, ...inner.paths.map((file) => prefix + file)];
    isWhole &&= inner.visible === submodule.base;
    submodule.base = inner.visible;
  }
  if (isWhole) return { hidden, paths, visible: base };
  const clone = await storeCloneState(store, { ...state, tags: own.tags });
  return { hidden, paths, visible: { ...own.visible, ...clone } };
}

function splitOwnFiles(
  store: FileStore,
  base: Commit,
  { tags = [] }: CloneState,
  isHidden: IsHidden,
): Promise<Split & { tags: Tag[] }> {
  return withCommits(store, [base], async (_bare, gitDir) => {
    const folder = path.join(gitDir, 'files');
    mkdirSync(folder);
    const git = Git.isolated(gitDir, folder);
    // A hidden file that was taken out of the repository is still in its history.
    const everHidden = new Set((await pathsEverUsed(git, base.id)).filter(isHidden));
    if (everHidden.size === 0 && !(await mayHaveLeftovers(store, base, isHidden))) {
      return { hidden: [], paths: [], visible: base, tags };
    }

    const lfs = path.join(gitDir, 'lfs');
    await loadLfsObjects(store, base, lfs);
    await git.run(['read-tree', base.id]);
    const files = (await listIndex(git)).filter(({ mode }) => mode !== SUBMODULE);
    const paths = files.map((entry) => entry.path).filter(isHidden);
    await git.run(['checkout-index', '-z', '--stdin'], paths.join('\0'));
    const hidden = await store.getTree(await storeFolder(store, folder, NO_LIMITS));

    const id = await filterHistory(git, { tip: base.id, isHidden });
    const filtered = await filterTags(git, tags, { original: base.id, filtered: id });
    const also = filtered.map((tag) => tag.id);
    // With other hidden paths, an earlier base may show one of these files under its former name.
    const family = digest([...everHidden].sort());
    const lineage = await lineageOf(git, base.id);
    const request = { id, folder: gitDir, also, lineage, family, isHidden };
    const visible = await storeLayered(store, git, request);
    if (base.lfs) {
      const { objects } = await storeLfsObjects(store, (await pointersIn(git, id)) ?? [], [lfs]);
      visible.lfs = await store.putTree(objects);
    }
    return { hidden, paths, visible: { ...visible, roots: [] }, tags: filtered };
  });
}

async function pathsEverUsed(git: Git, tip: string): Promise<string[]> {
  const shape = ['-z', '--name-only', '--no-renames', '--format='];
  return (await git.list(['log', '-c', '--root', ...shape, tip, '--'])).filter(Boolean);
}
