import { formatProblem, type Limits, parseDocument } from '@helix/project';
import { itemized } from '../format.ts';
import { fail, type Failure } from '../gate.ts';
import { checkJson } from '../syntax/json.ts';
import type { Source } from '../syntax/language.ts';
import { pastLimit } from './json-outline.ts';

export interface DataFile {
  kind: 'read';
  path: string;
  value: unknown;
  /** `file:line` of a value, or of the nearest one around it. */
  placeOf(keys: readonly PropertyKey[]): string;
}

/** Longer JSON is read without line numbers, which would take ten times as long. */
const LOCATED_CHARACTERS = 512 * 1024;

export function isJson(path: string): boolean {
  return /\.json$/i.test(path);
}

/** Reads a text as JSON if it is named so, and else as YAML. */
export async function parseData(
  { path, text }: Source,
  limits: Limits,
): Promise<DataFile | Failure> {
  if (isJson(path)) {
    const excess = pastLimit(path, text, limits);
    if (excess) return excess;
    const error = await checkJson(text, 'json');
    if (error) return fail(`${path}:${error.line} is not valid JSON: ${error.message}`);
    if (text.length > LOCATED_CHARACTERS) {
      return { kind: 'read', path, value: JSON.parse(text), placeOf: () => path };
    }
  }
  const document = parseDocument(text, path, limits);
  if (document.problems.length > 0) {
    return fail(itemized(`${path} can't be read:`, document.problems.map(formatProblem)));
  }
  const placeOf = (keys: readonly PropertyKey[]): string => `${path}:${document.locate(keys).line}`;
  return { kind: 'read', path, value: document.value, placeOf };
}
