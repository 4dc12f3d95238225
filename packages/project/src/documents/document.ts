import { faultsAround } from './excerpt.ts';
import { DocumentFault, type DocumentLimits, tooHeavy, tooLarge } from './faults.ts';
import { type KeyPath, NodeReader } from './node-reader.ts';
import { blankAt, type Node } from './nodes.ts';
import type { Position, Problem } from './problem.ts';
import { parseQuickly } from './quick-parser.ts';
import { cleanText, positionsIn } from './text.ts';
import { parseThoroughly } from './thorough-parser.ts';
import { hasFewMarks, isTooHeavy } from './weight.ts';

/** However much a text of this length holds, the thorough parser needs little time and memory. */
const SHORT = 32 * 1024;
/** Past this length it takes too long to look through a whole text for more syntax errors. */
const LONG = 512 * 1024;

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
  /** Makes a scalar such as `01` a `Spelled`, which this package's schemas read either way. */
  keepSpelling?: boolean;
}

/** Reads YAML or JSON within the limits. */
export function parseDocument(
  text: string,
  file: string,
  limits: DocumentLimits,
  { keepSpelling = false }: ParseOptions = {},
): ParsedDocument {
  const clean = cleanText(text);
  const positionOf = positionsIn(clean);
  const reader = new NodeReader(limits, keepSpelling);
  let root: Node = blankAt(0);
  let value: unknown;
  let faults: DocumentFault[];
  try {
    if (Buffer.byteLength(text) > limits.documentBytes)
      throw new DocumentFault(tooLarge(limits), 0, 'too-large');
    const parsed = parse(clean, limits);
    if (Array.isArray(parsed)) faults = parsed;
    else [root, value, faults] = [parsed, reader.read(parsed), reader.duplicates];
  } catch (error) {
    if (!(error instanceof DocumentFault)) throw error;
    faults = [error];
  }
  return {
    file,
    value: faults.length > 0 ? undefined : value,
    problems: faults.map(({ message, offset, code }) => ({
      severity: 'error',
      file,
      ...positionOf(offset),
      message,
      ...(code && { code }),
    })),
    locate: (path, part = 'value') =>
      positionOf(faults.length > 0 ? 0 : reader.offsetAt(root, path, part)),
  };
}

function parse(text: string, limits: DocumentLimits): Node | DocumentFault[] {
  if (text.length <= SHORT) return parseThoroughly(text, limits);
  // Of a text with too many marks the start is parsed, since endless nesting shows there already.
  const hasRoom = hasFewMarks(text, limits);
  const parsed = parseQuickly(hasRoom ? text : text.slice(0, SHORT), limits);
  if (hasRoom && !(parsed instanceof DocumentFault)) return parsed;
  if (hasRoom && parsed instanceof DocumentFault && text.length > LONG) {
    const faults = faultsAround(parsed.offset, text, limits);
    if (faults.length > 0) return faults;
  }
  if (!isTooHeavy(text, limits)) return parseThoroughly(text, limits);
  return [hasRoom && parsed instanceof DocumentFault ? parsed : tooHeavy(limits)];
}
