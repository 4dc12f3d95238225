import type { Problem } from './problem.ts';

export interface DocumentLimits {
  documentBytes: number;
  documentDepth: number;
  documentAliases: number;
}

/** A fault that ends the reading of a document. */
export class DocumentFault extends Error {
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

export function tooHeavy({ documentBytes }: DocumentLimits): DocumentFault {
  return new DocumentFault(
    `the file holds more keys and items than the limit of ${documentBytes} bytes allows for. ` +
      'Split it, or raise limits.document_bytes in helix.yaml.',
    0,
    'too-large',
  );
}

export function tooDeep({ documentDepth }: DocumentLimits, offset: number): DocumentFault {
  return new DocumentFault(
    `nesting is deeper than the limit of ${documentDepth} levels. ` +
      'Flatten it, or raise limits.document_depth in helix.yaml.',
    offset,
  );
}
