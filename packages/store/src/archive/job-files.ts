import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { namesIn } from '@helix/files';
import { cachedReader, writeLines } from './packed-file.ts';

const SUFFIX = '.gz';
const SHARD_LENGTH = 2;

/** A job's two keys, as Redis held them. */
export interface JobTexts {
  fields: Record<string, string>;
  events: string[];
}

/** One file for each job. A line is a field's name, a tab and its JSON; an event has no name. */
export class JobFiles {
  readonly #folder: string;
  readonly #read = cachedReader(parse);

  constructor(folder: string) {
    this.#folder = folder;
  }

  locate(id: string): string {
    const name = encodeURIComponent(id).replaceAll('.', '%2E');
    return path.join(this.#folder, name.slice(0, SHARD_LENGTH), name + SUFFIX);
  }

  has(id: string): boolean {
    return fitsFileName(id) && existsSync(this.locate(id));
  }

  /** Other callers may get the same object, so none may change it. */
  async read(id: string): Promise<JobTexts | null> {
    return fitsFileName(id) ? this.#read(this.locate(id)) : null;
  }

  write(id: string, { fields, events }: JobTexts): Promise<void> {
    return writeLines(this.locate(id), [
      ...Object.entries(fields).map(([name, text]) => `${JSON.stringify(name)}\t${text}`),
      ...events.map((text) => `\t${text}`),
    ]);
  }

  remove(id: string): Promise<void> {
    return rm(this.locate(id), { force: true });
  }

  async *ids(prefix = ''): AsyncGenerator<string> {
    for (const shard of await namesIn(this.#folder)) {
      if (!shard.startsWith(prefix.slice(0, SHARD_LENGTH))) continue;
      for (const name of await namesIn(path.join(this.#folder, shard))) {
        if (!name.startsWith(prefix) || !name.endsWith(SUFFIX) || name.startsWith('.')) continue;
        yield decodeURIComponent(name.slice(0, -SUFFIX.length));
      }
    }
  }
}

/** What a caller gives as an id may be of any length. */
function fitsFileName(id: string): boolean {
  return encodeURIComponent(id).length < 200;
}

function parse(lines: string[]): JobTexts {
  const job: JobTexts = { fields: {}, events: [] };
  for (const line of lines) {
    const tab = line.indexOf('\t');
    if (tab === 0) job.events.push(line.slice(1));
    else job.fields[JSON.parse(line.slice(0, tab)) as string] = line.slice(tab + 1);
  }
  return job;
}
