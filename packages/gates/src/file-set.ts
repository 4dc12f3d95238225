import { digest } from '@helix/model';
import { globMatcher, hasExtension } from '@helix/project';
import { decodeText } from '@helix/text';
import type { FileEdit } from '@helix/workspace';

export interface SubmittedFile {
  path: string;
  /** False for a symbolic link, which no gate follows. */
  regular: boolean;
  executable: boolean;
  size: number;
  /** Equal for two files of one source exactly if their content and mode are. */
  version: string;
  read(): Promise<Buffer>;
}

/** By path. */
export type FileSet = ReadonlyMap<string, SubmittedFile>;

/** By path: the file that takes its place, or null to remove it. */
export type Edits = Map<string, SubmittedFile | null>;

export interface Changes {
  added: string[];
  modified: string[];
  removed: string[];
}

export function fileSet(files: Iterable<SubmittedFile>): FileSet {
  return new Map([...files].map((file) => [file.path, file]));
}

/** Later sets win. */
export function overlay(...sets: FileSet[]): FileSet {
  return new Map(sets.flatMap((set) => [...set]));
}

export function withEdits(files: FileSet, edits: Edits): FileSet {
  return fileSet([...new Map([...files, ...edits]).values()].filter((file) => file !== null));
}

export function textFile(path: string, text: string): SubmittedFile {
  const bytes = Buffer.from(text);
  const read = (): Promise<Buffer> => Promise.resolve(bytes);
  return {
    path,
    regular: true,
    executable: false,
    size: bytes.length,
    version: digest(text),
    read,
  };
}

/** The edits as a workspace takes them. A link is left as it is. */
export async function readEdits(edits: Edits): Promise<FileEdit[]> {
  const read: FileEdit[] = [];
  for (const [path, file] of edits) {
    if (!file) read.push({ path, content: null, executable: false });
    else if (file.regular)
      read.push({ path, content: await file.read(), executable: file.executable });
  }
  return read;
}

/** The files that `top` would hide, if it were laid over them. */
export function coveredBy(top: FileSet, files: FileSet): FileSet {
  return new Map([...files].filter(([path]) => top.has(path)));
}

/** The regular files that any of the globs matches; all of them if there is no glob. */
export function matching(files: FileSet, globs: readonly string[]): SubmittedFile[] {
  const matches = globs.length > 0 ? globMatcher(globs) : (): boolean => true;
  return [...files.values()].filter((file) => file.regular && matches(file.path));
}

/** The regular files that answer to a name. A folder called `report.md` is no report. */
export function filesNamed(files: FileSet, glob: string): SubmittedFile[] {
  const found = matching(files, [glob]);
  if (!hasExtension(glob)) return found;
  const folder = `${glob.normalize()}/`;
  return found.filter((file) => !file.path.normalize().startsWith(folder));
}

/** The globs that match no regular file with content. */
export function unmatched(files: FileSet, globs: readonly string[]): string[] {
  return globs.filter((glob) => !filesNamed(files, glob).some((file) => file.size > 0));
}

export function changesBetween(before: FileSet, after: FileSet): Changes {
  const kept = [...after.values()].filter((file) => before.has(file.path));
  return {
    added: [...after.keys()].filter((path) => !before.has(path)),
    modified: kept.filter((it) => before.get(it.path)?.version !== it.version).map((it) => it.path),
    removed: [...before.keys()].filter((path) => !after.has(path)),
  };
}

/** The files of `after` that are new or different. */
export function changedSince(before: FileSet, after: FileSet): FileSet {
  return fileSet([...after.values()].filter((it) => before.get(it.path)?.version !== it.version));
}

export async function textOf(file: SubmittedFile): Promise<string> {
  return decodeText(await file.read());
}

const READS_AT_ONCE = 16;

export async function* textsOf(
  files: readonly SubmittedFile[],
): AsyncGenerator<{ path: string; text: string }> {
  for await (const { path, bytes } of contentsOf(files)) yield { path, text: decodeText(bytes) };
}

/** Each file with its content, in order, read a few ahead. */
export async function* contentsOf(
  files: readonly SubmittedFile[],
): AsyncGenerator<{ path: string; bytes: Buffer }> {
  for (let first = 0; first < files.length; first += READS_AT_ONCE) {
    const batch = files.slice(first, first + READS_AT_ONCE);
    yield* await Promise.all(batch.map(async (it) => ({ path: it.path, bytes: await it.read() })));
  }
}
