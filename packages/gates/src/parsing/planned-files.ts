import { isMapping, outputGlob } from '@helix/project';
import { adrFiles, readAdr } from '../documents/adr.ts';
import { type FileSet, type SubmittedFile, textOf } from '../file-set.ts';
import type { GateInput } from '../gate-input.ts';
import type { Failure } from '../gate.ts';
import { readData, valueAt } from './data-file.ts';

export interface PlannedFiles {
  kind: 'planned';
  /** The document that lists them, for messages. */
  source: string;
  paths: string[];
}

/**
 * The files that the spec, or else the ADRs, call for. The phase's own output is never read, or it
 * could shorten the list. Null if there is no such document.
 */
export async function plannedFiles(input: GateInput): Promise<PlannedFiles | Failure | null> {
  const ancestors = await input.ancestors();
  const sources = [
    ...ancestors.map(({ id, files }) => ({ owner: `phase ${id}`, files })),
    { owner: 'the project', files: await input.project() },
  ];

  for (const { owner, files } of sources) {
    const file = files.get('spec.yaml') ?? files.get('spec.yml');
    if (!file?.regular) continue;
    const spec = await readData(file, input);
    if (spec.kind === 'failed') return { ...spec, message: `From ${owner}, ${spec.message}` };
    const paths = pathsIn(valueAt(spec.value, ['implementation', 'files_to_create']));
    return { kind: 'planned', source: `${file.path} of ${owner}`, paths: [...new Set(paths)] };
  }

  for (const { owner, files } of sources) {
    const paths = new Set<string>();
    for (const file of adrFiles(files)) {
      const { frontMatter } = await readAdr(await textOf(file), file.path, input.limits);
      const lists = ['create', 'docs'].map((key) => valueAt(frontMatter, ['files', key]));
      for (const path of lists.flatMap(pathsIn)) paths.add(path);
    }
    if (paths.size > 0)
      return { kind: 'planned', source: `the ADR of ${owner}`, paths: [...paths] };
  }
  return null;
}

/** The regular file that an entry means, or those in its `folder/`. It may start with `./` or `output/`. */
export function filesPlannedAs(tree: FileSet, path: string): SubmittedFile[] {
  const bare = outputGlob(path).replace(/\/\*\*$/, '') + (path.endsWith('/') ? '/' : '');
  const spellings = [path, bare].flatMap((it) => [it.normalize(), it.normalize('NFD')]);
  const file = spellings.map((spelling) => tree.get(spelling)).find((it) => it?.regular);
  if (file) return [file];
  const folders = spellings.filter((it) => it.endsWith('/'));
  return [...tree.values()].filter(
    (it) => it.regular && folders.some((folder) => it.path.startsWith(folder)),
  );
}

/** An entry that is no path is kept as it was written, so that it shows up as missing. */
function pathsIn(entries: unknown): string[] {
  return [entries ?? []]
    .flat()
    .map((entry: unknown) => (isMapping(entry) ? (entry.path ?? entry) : entry))
    .filter((path) => path !== null)
    .map((path) => (typeof path === 'string' ? path.trim() : JSON.stringify(path)))
    .filter((path) => path !== '');
}
