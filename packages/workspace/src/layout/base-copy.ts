import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { layOut, overlay, type Tree } from '@helix/files';
import { digest } from '@helix/model';
import { Checkout } from '../git/checkout.ts';
import { removeFolder } from '../remove-folder.ts';
import { addCopies } from '../setup/set-up-tree.ts';
import type { SetupTarget } from '../setup/setup-target.ts';
import type { WorkspaceSpec } from './workspace-spec.ts';

/** Lends a copy of the code before any phase, to find out whether a change broke the set-up. */
export async function onBase<T>(
  spec: WorkspaceSpec,
  target: SetupTarget,
  use: (base: SetupTarget) => Promise<T>,
): Promise<T | 'same'> {
  const { task, result } = spec;
  const commits = result?.code ? [result.code.commit] : task.heads;
  const baseTree = task.project.repo?.base.treeId;
  if (baseTree && commits.every(({ treeId }) => treeId === baseTree)) return 'same';

  const root = path.join(spec.root, 'base');
  await mkdir(root);
  try {
    const { folder, tree } = await layOutBase(spec, root);
    if (digest(tree) === digest(await target.listing())) return 'same';
    const base: SetupTarget = {
      ...target,
      folder,
      listing: () => Promise.resolve(tree),
      onBase: () => Promise.resolve('same'),
      env: { ...target.env, HELIX_TREE_DIR: folder },
      setupDiff: { made: [], touched: new Map() },
      log: () => {},
    };
    await addCopies(base);
    return await use(base);
  } finally {
    await removeFolder(root);
  }
}

async function layOutBase(
  { task, context, shared, hidden }: WorkspaceSpec,
  root: string,
): Promise<{ folder: string; tree: Tree }> {
  const { repo } = task.project;
  if (!repo) {
    const copy = { folder: path.join(root, 'tree'), tree: overlay(shared, hidden) };
    await layOut(context.files, copy.tree, copy.folder);
    return copy;
  }
  const place = { folder: path.join(root, 'repo'), gitDir: path.join(root, 'git') };
  const checkout = await Checkout.create(place, repo.base, context);
  await checkout.mergeHeads([]);
  if (repo.hidden && task.kind === 'work') {
    // What is cached from this copy can reach attempts.
    const names = (await context.files.getTree(repo.hidden)).map((entry) => entry.path);
    await checkout.view.conceal(new Set(names), repo.visibleBase ?? repo.base);
  }
  // A build may ask git for its version.
  await checkout.view.share();
  return { folder: checkout.folder, tree: await checkout.list(repo.base.id) };
}
