import { readFileSync } from 'node:fs';
import { decodeText } from '@helix/text';
import { parseDocument } from '../../documents/document.ts';
import type { Problem } from '../../documents/problem.ts';
import { SourceLocation } from '../../documents/source-location.ts';
import { installedPath } from '../../installation.ts';
import type { Located } from '../../schema/keys.ts';
import { DEFAULT_LIMITS } from '../../settings/settings.ts';

export interface TextFile {
  /** What messages call it. */
  file: string;
  text: string;
}

export function shippedFile(name: string): TextFile {
  const file = installedPath(name);
  return { file, text: decodeText(readFileSync(file)) };
}

/** The value is undefined if the file has errors. */
export function parseConfig({ file, text }: TextFile, problems: Problem[]): Located<unknown> {
  const document = parseDocument(text, file, DEFAULT_LIMITS, { keepSpelling: true });
  problems.push(...document.problems);
  return { value: document.value, location: new SourceLocation(document, problems) };
}
