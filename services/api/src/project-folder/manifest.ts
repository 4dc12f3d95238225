// The record of which files HELIX wrote into a project's folder, and what the user has edited since.
import * as z from 'zod';
import type { Reuse } from '@helix/engine';
import { type FileStore, isSafePath, sameContent, storeFiles } from '@helix/files';
import type { Hash } from '@helix/model';
import type { Limits } from '@helix/project';
import { ProjectFolder, STATE } from './project-folder.ts';

const FORMAT = 1;
export const MANIFEST_FILE = `${STATE}/manifest.json`;

const Path = z.string().refine(isSafePath);

const Entry = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('file'),
    path: Path,
    hash: z.string(),
    size: z.number(),
    executable: z.boolean(),
  }),
  z.object({ kind: z.literal('link'), path: Path, target: z.string() }),
]);

const Published = z.object({
  /** From the project's root. */
  folder: Path,
  /** The phase whose accepted output this is; null for what a failed attempt left. */
  phase: z.string().nullable(),
  job: z.string(),
  /** Null while it is being rewritten, when its files may be of two results. */
  tree: z.string().nullable(),
  /** Kept here as well, since the store may drop a tree that only this folder still shows. */
  files: z.array(Entry),
  /** The user's own files, which were there already. They are no edit of the result. */
  others: z.array(z.string()),
});
export type Published = z.infer<typeof Published>;

const Manifest = z.object({
  /** The newest job that has published here. */
  job: z.object({ id: z.string(), createdAt: z.number() }).nullable(),
  /** A digest of the `status.yaml` that HELIX wrote. */
  status: z.string().nullable(),
  outputs: z.array(Published),
});
export type Manifest = z.infer<typeof Manifest>;

/** A lost or damaged manifest is an empty one: every file then counts as the user's. */
export function readManifest(folder: ProjectFolder): Manifest {
  const empty: Manifest = { job: null, status: null, outputs: [] };
  let content: { format?: unknown } | null;
  try {
    content = JSON.parse(folder.readText(MANIFEST_FILE) ?? 'null') as typeof content;
  } catch {
    return empty;
  }
  if (typeof content?.format === 'number' && content.format > FORMAT) {
    throw new NewerManifestError(
      `A newer HELIX wrote ${folder.absolute(MANIFEST_FILE)}. Upgrade this one.`,
    );
  }
  return Manifest.safeParse(content).data ?? empty;
}

export async function writeManifest(folder: ProjectFolder, manifest: Manifest): Promise<void> {
  await folder.putText(MANIFEST_FILE, JSON.stringify({ format: FORMAT, ...manifest }));
  if (!folder.stats(`${STATE}/.gitignore`)) await folder.putText(`${STATE}/.gitignore`, '*\n');
}

export class NewerManifestError extends Error {}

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
