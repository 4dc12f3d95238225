import type { Reuse } from '@helix/engine';
import { type FileStore, sameContent, storeFiles } from '@helix/files';
import type { Hash } from '@helix/model';
import type { Limits } from '@helix/project';
import { type Published, readManifest } from './manifest.ts';
import { ProjectFolder } from './project-folder.ts';

/** Stores each published output that the user has changed since. */
export async function editedOutputs(
  root: string,
  files: FileStore,
  limits: Limits,
): Promise<Reuse['edited']> {
  const project = new ProjectFolder(root);
  const edits: [string, { published: Hash; tree: Hash }][] = [];
  for (const output of readManifest(project).outputs) {
    if (output.phase === null || output.tree === null) continue;
    const names = await currentNames(project, output);
    // An output that is gone altogether was cleaned away, not edited.
    if (names.length === 0 || (await isIntact(project, output, names))) continue;
    const sourceOf = (path: string): string => project.absolute(`${output.folder}/${path}`);
    const sources = names.map((path) => ({ path, source: sourceOf(path) }));
    const tree = await storeFiles(files, sources, limits);
    if (tree !== output.tree) edits.push([output.phase, { published: output.tree, tree }]);
  }
  return Object.fromEntries(edits);
}

async function currentNames(project: ProjectFolder, output: Published): Promise<string[]> {
  const others = new Set(output.others);
  const listed = (await project.list(output.folder)).filter((name) => !others.has(name));
  // What was published belongs to the result even if a listing would leave it out.
  const published = output.files
    .map(({ path }) => path)
    .filter((name) => project.stats(`${output.folder}/${name}`)?.isDirectory() === false);
  return [...new Set([...listed, ...published])];
}

async function isIntact(
  project: ProjectFolder,
  { folder, files }: Published,
  names: string[],
): Promise<boolean> {
  if (names.length !== files.length) return false;
  for (const published of files) {
    const found = await project.entryAt(folder, published.path);
    if (!found || !sameContent(found, published)) return false;
  }
  return true;
}
