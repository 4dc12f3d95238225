import { nodeRootOf, nodeStep } from './node.ts';
import type { Step } from './setup-target.ts';
import { type TreeFiles, upFrom } from './tree-files.ts';

/** Ecosystems whose set-up only downloads. It makes nothing in the tree, so there is nothing to cache. */
const DOWNLOADS = [
  {
    manifests: ['Cargo.toml'],
    listsSome: /^\[.*dependencies(\](\s|#.*\n)*[\w"]|\.)|^\[workspace\]/m,
    run: 'cargo fetch',
  },
  {
    manifests: ['go.mod', 'go.work'],
    listsSome: /^(require|use)\b/m,
    run: 'go mod download',
  },
];

/**
 * What the Node, Rust and Go manifests at or above these folders call for. Nothing is installed
 * for one that lists no dependencies.
 */
export async function detectSteps(
  folders: string[],
  files: TreeFiles,
  paths: () => Promise<string[]>,
): Promise<Step[]> {
  const steps: Step[] = [];
  for (const root of new Set(folders.flatMap((folder) => nodeRootOf(folder, files) ?? []))) {
    const step = await nodeStep(root, files, paths);
    if (step) steps.push(step);
  }
  for (const { manifests, listsSome, run } of DOWNLOADS) {
    const textIn = (folder: string): string =>
      manifests.map((name) => files.text(folder, name)).join('');
    for (const folder of new Set(folders.flatMap((it) => upFrom(it).find(textIn) ?? []))) {
      if (listsSome.test(textIn(folder))) steps.push({ run, download: run, folder, key: null });
    }
  }
  return steps;
}
