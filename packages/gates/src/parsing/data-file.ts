import { isMapping, type Limits } from '@helix/project';
import { type DataFile, isJson, parseData } from '../documents/parse-data.ts';
import { type FileSet, filesNamed, type SubmittedFile, textOf } from '../file-set.ts';
import type { GateInput } from '../gate-input.ts';
import { fail, type Failure } from '../gate.ts';
import { isLarge, outOfMemory, runInThread } from './run-in-thread.ts';

type Bounds = Pick<GateInput, 'limits' | 'signal'>;

/** A large file's values have no line numbers. */
export async function readData(
  file: SubmittedFile,
  { limits, signal }: Bounds,
): Promise<DataFile | Failure> {
  const { path } = file;
  if (file.size > limits.documentBytes) return tooLarge(path, limits);
  const source = { path, text: await textOf(file) };
  // JSON is parsed in less time than its values would take to come back from a thread.
  if (isJson(path) || !isLarge(source.text)) return parseData(source, limits);
  const data = (await runInThread('data', { source, limits }, { signal })) ?? outOfMemory(path);
  return data.kind === 'failed' ? data : { ...data, path, placeOf: () => path };
}

export function tooLarge(path: string, { documentBytes }: Limits): Failure {
  const remedy = 'Shorten it, or raise limits.document_bytes in helix.yaml.';
  return fail(`${path} is larger than the limit of ${documentBytes} bytes. ${remedy}`);
}

/** Reads the one file that a gate names. `remedy` says what to write if there is none. */
export async function readNamedData(
  files: FileSet,
  name: string,
  bounds: Bounds,
  remedy: string,
): Promise<DataFile | Failure> {
  const found = filesNamed(files, name);
  const [file] = found;
  if (!file) return fail(`output/${name} is missing. ${remedy}`);
  if (found.length > 1) return fail(`${found.length} files match ${name}. Keep only one.`);
  return readData(file, bounds);
}

export function valueAt(value: unknown, keys: readonly string[]): unknown {
  return keys.reduce(
    (at, key) => (isMapping(at) && Object.hasOwn(at, key) ? at[key] : null),
    value,
  );
}

/** Nothing, only whitespace, or a collection of such values. */
export function isEmpty(value: unknown): boolean {
  if (typeof value === 'string') return value.trim() === '';
  if (typeof value === 'object' && value !== null) return Object.values(value).every(isEmpty);
  return value === null || value === undefined;
}

/** A status word, however it was capitalised or spaced. */
export function statusWord(value: unknown): string | null {
  return typeof value === 'string' && value.trim() !== '' ? value.trim().toLowerCase() : null;
}
