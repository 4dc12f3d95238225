import type { Problem } from './problem.ts';

export interface DocumentLimits {
  documentBytes: number;
  documentDepth: number;
  documentAliases: number;
}

/** An error that ends the reading of a document. */
export class DocumentError extends Error {
  constructor(
    message: string,
    readonly offset: number,
    readonly code?: Problem['code'],
  ) {
    super(message);
  }
}

export function tooLarge({ documentBytes }: DocumentLimits): string {
  return (
    `the file is larger than the limit of ${documentBytes} bytes. ` +
    'Split it, or raise limits.document_bytes in helix.yaml.'
  );
}

/** `jsonEnd` is where a text that starts like JSON stops being JSON. */
export function tooMuchYaml(
  { documentBytes }: DocumentLimits,
  jsonEnd: number | null,
): DocumentError {
  const excess = `the file holds more YAML than the limit of ${documentBytes} bytes allows for.`;
  const others = 'split it, or raise limits.document_bytes in helix.yaml.';
  const message =
    jsonEnd === null
      ? `${excess} Write it as JSON, which may hold more, ${others}`
      : `this is not valid JSON, and ${excess} Correct it, ${others}`;
  return new DocumentError(message, jsonEnd ?? 0, 'too-large');
}

export function tooManyValues({ documentBytes }: DocumentLimits): DocumentError {
  return new DocumentError(
    `the file holds more keys and items than the limit of ${documentBytes} bytes allows for. ` +
      'Split it, or raise limits.document_bytes in helix.yaml.',
    0,
    'too-large',
  );
}

export function tooDeep({ documentDepth }: DocumentLimits, offset: number): DocumentError {
  return new DocumentError(
    `nesting is deeper than the limit of ${documentDepth} levels. ` +
      'Flatten it, or raise limits.document_depth in helix.yaml.',
    offset,
  );
}
