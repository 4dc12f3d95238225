import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Misconfiguration } from '../gate.ts';
import type { Submission } from '../submission.ts';

export interface Source {
  path: string;
  text: string;
}

/** A toolchain gets the bytes, since it may refuse an encoding that HELIX reads. */
export interface SourceFile extends Source {
  bytes: Buffer;
}

export interface Fault {
  line: number;
  message: string;
}

export interface FileFault extends Fault {
  file: string;
}

export interface SkippedFile {
  file: string;
  /** Why nothing can be said about it. */
  skipped: string;
}

export type Remark = FileFault | SkippedFile;

/** Finds the first fault of each source, and runs none of them. */
export interface Language {
  (
    sources: readonly SourceFile[],
    submission: Pick<Submission, 'tools' | 'phase'>,
  ): Promise<Remark[] | Misconfiguration>;
  /** For one source, if that needs no other program. */
  parse?: Parse;
}

type Parse = (source: Source) => Promise<Fault | null> | Fault | null;

/** A language whose parser runs in this process. */
export function oneByOne(parse: Parse): Language {
  const language: Language = async (sources) => {
    const faults: FileFault[] = [];
    for (const source of sources) {
      const fault = await parse(source);
      if (fault) faults.push({ file: source.path, ...fault });
      // The worker's heartbeat shares this thread.
      await yieldToOthers();
    }
    return faults;
  };
  return Object.assign(language, { parse });
}
