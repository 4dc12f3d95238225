import { rm } from 'node:fs/promises';
import path from 'node:path';
import type { CacheEntry } from '@helix/engine';
import { namesIn } from '@helix/files';
import { digest } from '../keys.ts';
import { DamagedArchiveError, readLines, writeLines } from './packed-file.ts';

/** What outlasts a project's jobs. What Redis has of the same is newer. */
export interface ArchivedProject {
  latest: string | null;
  /** By the name of their field in Redis. */
  memos: Record<string, CacheEntry>;
}

/** One file for each project. The first line has its latest job, and each other a cached result. */
export class ProjectFiles {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** A damaged file counts as an empty cache, so that the project can still be run. */
  async read(projectKey: string): Promise<ArchivedProject> {
    const lines = await readLines(this.#locate(projectKey)).catch((error: unknown) => {
      if (error instanceof DamagedArchiveError) return null;
      throw error;
    });
    const [latest = 'null', ...memos] = lines ?? [];
    return {
      latest: JSON.parse(latest) as string | null,
      memos: Object.fromEntries(memos.map((line) => JSON.parse(line) as [string, CacheEntry])),
    };
  }

  write(projectKey: string, { latest, memos }: ArchivedProject): Promise<void> {
    const entries = Object.entries(memos);
    const file = this.#locate(projectKey);
    if (latest === null && entries.length === 0) return rm(file, { force: true });
    return writeLines(
      file,
      [latest, ...entries].map((value) => JSON.stringify(value)),
    );
  }

  async *files(): AsyncGenerator<string> {
    for (const name of await namesIn(this.#folder)) {
      if (/^[\da-f]+\.gz$/.test(name)) yield path.join(this.#folder, name);
    }
  }

  #locate(projectKey: string): string {
    return path.join(this.#folder, `${digest(projectKey)}.gz`);
  }
}
