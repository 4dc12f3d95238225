import { lstatSync, readlinkSync } from 'node:fs';
import path from 'node:path';
import { hashFile } from '@helix/files';
import { globMatcher } from '@helix/project';
import { stampOf } from '../collect/stamps.ts';

interface Generated {
  stamp: string;
  content: string;
}

export interface ForeignFilesRecord {
  guests: string[];
  outputs: string[];
  generated: [string, Generated][];
  touched: [string, string][];
}

/** What is in a checkout, but is not the attempt's work on the code. Paths start at `folder`. */
export class ForeignFiles {
  /** Files and folders that are never committed, such as `input/` and skills. */
  readonly guests: Set<string>;
  /** The repository's files that the set-up rewrote or removed, and their stamps afterwards. */
  readonly touched: Map<string, string>;
  readonly #folder: string;
  /** New files as the set-up left them. */
  readonly #generated: Map<string, Generated>;
  #outputs: string[] = [];
  #isOutput: (name: string) => boolean = () => false;

  constructor(folder: string, record: Partial<ForeignFilesRecord> = {}) {
    this.#folder = folder;
    this.guests = new Set(record.guests);
    this.touched = new Map(record.touched);
    this.#generated = new Map(record.generated);
    if (record.outputs) this.addOutputs(record.outputs);
  }

  /** Globs of the new files that are the phase's output, in a folder that the repository has too. */
  addOutputs(globs: string[]): void {
    this.#outputs = [...this.#outputs, ...globs];
    this.#isOutput = globMatcher(this.#outputs);
  }

  async addGenerated(name: string): Promise<void> {
    const file = path.join(this.#folder, name);
    this.#generated.set(name, { stamp: stampOf(file), content: await contentOf(file) });
  }

  isGuest(name: string): boolean {
    return this.guests.has(name) || this.#isOutput(name);
  }

  /** A build that writes the same file again has not edited it. */
  async isAsSetUpLeftIt(name: string): Promise<boolean> {
    const generated = this.#generated.get(name);
    const stamp = generated?.stamp ?? this.touched.get(name);
    if (stamp === undefined) return false;
    const file = path.join(this.#folder, name);
    if (stamp === stampOf(file)) return true;
    return generated !== undefined && generated.content === (await contentOf(file));
  }

  toJSON(): ForeignFilesRecord {
    return {
      guests: [...this.guests],
      outputs: this.#outputs,
      generated: [...this.#generated],
      touched: [...this.touched],
    };
  }
}

async function contentOf(file: string): Promise<string> {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (stats?.isSymbolicLink()) return `link ${readlinkSync(file)}`;
  return stats?.isFile() ? (await hashFile(file)).hash : '';
}
