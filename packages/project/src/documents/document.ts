// Reads a YAML or JSON file into plain values, and remembers where each of them is written.
import { normalizeText } from '@helix/text';
import { DocumentError, type DocumentLimits, tooLarge, tooMuchYaml } from './errors.ts';
import { parseJson } from './json-parser.ts';
import { isTooHeavy } from './memory-estimate.ts';
import { type KeyPath, NodeReader } from './node-reader.ts';
import { blankAt, type Node } from './nodes.ts';
import type { Position, Problem } from './problem.ts';
import { decodeFile, positionsIn } from './text.ts';
import { parseYaml } from './yaml-parser.ts';

export interface ParsedDocument {
  file: string;
  /** Null for an empty file; undefined if there are problems. */
  value: unknown;
  /** All of them are errors. */
  problems: Problem[];
  /** Where the value at `path`, or its key, is written; or else the nearest value around it. */
  locate(path: KeyPath, part?: 'key' | 'value'): Position;
}

export interface ParseOptions {
  /** Makes a scalar such as `01` a `RawScalar`, which this package's schemas read either way. */
  keepSpelling?: boolean;
}

/** Reads YAML or JSON within the limits. Give it a file's bytes, so that bad ones are reported. */
export function parseDocument(
  content: string | Uint8Array,
  file: string,
  limits: DocumentLimits,
  { keepSpelling = false }: ParseOptions = {},
): ParsedDocument {
  const problems: Problem[] = [];
  const text =
    typeof content === 'string' ? normalizeText(content) : decodeFile(content, file, problems);
  if (text === null) {
    return { file, value: undefined, problems, locate: () => ({ line: 1, column: 1 }) };
  }
  const positionOf = positionsIn(text);
  const reader = new NodeReader(limits, keepSpelling);
  let root: Node = blankAt(0);
  let value: unknown;
  let errors: DocumentError[];
  try {
    if (Buffer.byteLength(content) > limits.documentBytes)
      throw new DocumentError(tooLarge(limits), 0, 'too-large');
    const parsed = parse(text, limits);
    if (Array.isArray(parsed)) errors = parsed;
    else [root, value, errors] = [parsed, reader.read(parsed), reader.duplicates];
  } catch (error) {
    if (!(error instanceof DocumentError)) throw error;
    errors = [error];
  }
  return {
    file,
    value: errors.length > 0 ? undefined : value,
    problems: errors.map(({ message, offset, code }) => ({
      severity: 'error',
      file,
      ...positionOf(offset),
      message,
      ...(code && { code }),
    })),
    locate: (path, part = 'value') =>
      positionOf(errors.length > 0 ? 0 : reader.offsetAt(root, path, part)),
  };
}

function parse(text: string, limits: DocumentLimits): Node | DocumentError[] {
  const json = /^\s*[[{]/.test(text) ? parseJson(text, limits) : null;
  if (json !== null && typeof json !== 'number') return json;
  return isTooHeavy(text, limits) ? [tooMuchYaml(limits, json)] : parseYaml(text, limits);
}
