import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { GateInput } from '../gate-input.ts';
import type { Misconfiguration } from '../gate.ts';

export interface Source {
  path: string;
  text: string;
}

/** A toolchain gets the bytes, since it may refuse an encoding that HELIX reads. */
export interface SourceFile extends Source {
  bytes: Buffer;
}

export interface ParseError {
  line: number;
  message: string;
}

export interface FileError extends ParseError {
  file: string;
}

export interface SkippedFile {
  file: string;
  /** Why nothing can be said about it. */
  skipped: string;
}

export type Remark = FileError | SkippedFile;

/** Finds the first error of each source, and runs none of them. */
export interface Language {
  (
    sources: readonly SourceFile[],
    input: Pick<GateInput, 'tools' | 'phase'>,
  ): Promise<Remark[] | Misconfiguration>;
  /** For one source, if that needs no other program. */
  parse?: Parse;
}

type Parse = (source: Source) => Promise<ParseError | null> | ParseError | null;

/** A language whose parser runs in this process. */
export function oneByOne(parse: Parse): Language {
  const language: Language = async (sources) => {
    const errors: FileError[] = [];
    for (const source of sources) {
      const error = await parse(source);
      if (error) errors.push({ file: source.path, ...error });
      // The worker's heartbeat shares this thread.
      await yieldToOthers();
    }
    return errors;
  };
  return Object.assign(language, { parse });
}
