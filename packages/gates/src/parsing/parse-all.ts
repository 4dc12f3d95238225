import { isTooHeavy } from '@helix/project';
import { decodeText } from '@helix/text';
import { contentsOf, type SubmittedFile } from '../file-set.ts';
import type { GateInput } from '../gate-input.ts';
import type { Misconfiguration } from '../gate.ts';
import type { FileError, Language, SkippedFile, Source, SourceFile } from '../syntax/language.ts';
import { languageOf } from '../syntax/languages.ts';
import { yaml } from '../syntax/yaml.ts';
import { isLarge, runInThread } from './run-in-thread.ts';

/** How much text is held at a time. An output may have gigabytes. */
const BATCH_BYTES = 32 * 1024 * 1024;

const PAST_LIMIT = 'it holds more than limits.document_bytes allows';
const NO_MEMORY = 'the gate-runner has too little memory for it';

interface Parsed {
  checked: Set<string>;
  errors: FileError[];
  skipped: SkippedFile[];
}

/** Leaves out files in no known language. One that is too large to parse is an error. */
export async function parseAll(
  files: readonly SubmittedFile[],
  input: GateInput,
): Promise<Parsed | Misconfiguration> {
  const parsed: Parsed = { checked: new Set(), errors: [], skipped: [] };
  const isReadable = ({ size }: SubmittedFile): boolean => size <= input.limits.documentBytes;
  for (const { path } of files.filter((file) => !isReadable(file))) {
    if (languageOf({ path, text: '' })) parsed.errors.push(unparsed(path, PAST_LIMIT));
  }
  for (const batch of batchesOf(files.filter(isReadable))) {
    const byLanguage = new Map<Language, SourceFile[]>();
    for await (const { path, bytes } of contentsOf(batch)) {
      const source = { path, text: decodeText(bytes) };
      const language = languageOf(source);
      if (!language) continue;
      if (language === yaml && isTooHeavy(source.text, input.limits)) {
        parsed.errors.push(unparsed(source.path, PAST_LIMIT));
        continue;
      }
      if (language.parse && isLarge(source.text)) {
        await parseAside(source, parsed, input);
        continue;
      }
      if (!byLanguage.has(language)) byLanguage.set(language, []);
      byLanguage.get(language)?.push({ ...source, bytes });
      parsed.checked.add(source.path);
    }
    const checks = [...byLanguage].map(([check, sources]) => check(sources, input));
    for (const result of await Promise.all(checks)) {
      if (!Array.isArray(result)) return result;
      for (const remark of result) {
        if ('skipped' in remark) parsed.skipped.push(remark);
        else parsed.errors.push(remark);
      }
    }
  }
  for (const { file } of parsed.skipped) parsed.checked.delete(file);
  return parsed;
}

async function parseAside(source: Source, parsed: Parsed, { signal }: GateInput): Promise<void> {
  const outcome = await runInThread('syntax', source, { signal });
  if (!outcome) return void parsed.errors.push(unparsed(source.path, NO_MEMORY));
  parsed.checked.add(source.path);
  if (outcome.error) parsed.errors.push({ file: source.path, ...outcome.error });
}

/** Passing it would let an attempt hide a broken file behind padding. */
function unparsed(file: string, reason: string): FileError {
  const message = `it can't be parsed: ${reason}. Split it, or have the gate's "files" leave it out`;
  return { file, line: 1, message };
}

function batchesOf(files: readonly SubmittedFile[]): SubmittedFile[][] {
  const batches: SubmittedFile[][] = [];
  let room = 0;
  for (const file of files) {
    if (room <= 0) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(file);
    room -= file.size;
  }
  return batches;
}
