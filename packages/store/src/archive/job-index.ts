// The archived jobs by the time of their making, in pages of a few hundred. A page is named after
// the time at which it begins, and holds the jobs from then until the next page. So a job has one
// place, a change replaces one file, and a list reads only as far back as it shows.
//
// The index only repeats what the jobs' files say. It is made again when it is missing or damaged.
import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { makeDurableFolder, namesIn, syncPath } from '@helix/files';
import { type JobDigest, newestFirst } from '../job-digest.ts';
import { cachedReader, DamagedArchiveError, versionOf, writeLines } from './packed-file.ts';

const PAGE_JOBS = 200;

export interface IndexPage {
  /** Its jobs were made at this time or later, and before `until`. */
  from: number;
  until: number;
  /** A text that changes whenever the page does. */
  version: string | null;
  /** Newest first. Other callers may get the same objects, so none may change them. */
  read(): Promise<JobDigest[]>;
}

export class JobIndex {
  readonly #folder: string;
  readonly #allJobs: () => Promise<JobDigest[]>;
  readonly #read = cachedReader((lines) => lines.map((line) => JSON.parse(line) as JobDigest));
  #turn: Promise<unknown> = Promise.resolve();

  constructor(folder: string, allJobs: () => Promise<JobDigest[]>) {
    this.#folder = folder;
    this.#allJobs = allJobs;
  }

  /** Newest first. */
  async pages(): Promise<IndexPage[]> {
    if (!existsSync(this.#folder)) await this.#change(() => Promise.resolve());
    const starts = await startsIn(this.#folder);
    return starts.map((from, at) => {
      const until = starts[at - 1] ?? Infinity;
      const read = (): Promise<JobDigest[]> =>
        this.#page(this.#folder, from).catch((error: unknown) => {
          if (!(error instanceof DamagedArchiveError)) throw error;
          return this.#change(() => this.#between(from, until));
        });
      return { from, until, version: versionOf(pageFile(this.#folder, from)), read };
    });
  }

  /** Adds the jobs, or replaces their entries. */
  put(jobs: JobDigest[]): Promise<void> {
    return this.#change(() => this.#put(this.#folder, jobs));
  }

  remove(jobs: JobDigest['job'][]): Promise<void> {
    const ids = new Set(jobs.map(({ id }) => id));
    return this.#change(async () => {
      const starts = await startsIn(this.#folder);
      for (const from of new Set(jobs.map(({ createdAt }) => startOf(starts, createdAt)))) {
        const rest = (await this.#page(this.#folder, from)).filter(({ job }) => !ids.has(job.id));
        await writePage(this.#folder, from, rest);
      }
    });
  }

  /** One change at a time, each on a sound index. */
  #change<Value>(apply: () => Promise<Value>): Promise<Value> {
    const applied = this.#turn.then(async () => {
      if (!existsSync(this.#folder)) await this.#rebuild();
      return apply().catch(async (error: unknown) => {
        if (!(error instanceof DamagedArchiveError)) throw error;
        await this.#rebuild();
        return apply();
      });
    });
    this.#turn = applied.catch(() => undefined);
    return applied;
  }

  async #rebuild(): Promise<void> {
    const jobs = await this.#allJobs();
    // An archive with no job needs no folder, and so can be read on a full disk.
    if (jobs.length === 0) return rm(this.#folder, { recursive: true, force: true });
    const [draft, old] = [`${this.#folder}.new`, `${this.#folder}.old`];
    for (const folder of [draft, old]) await rm(folder, { recursive: true, force: true });
    await makeDurableFolder(draft);
    await this.#put(draft, jobs);
    if (existsSync(this.#folder)) await rename(this.#folder, old);
    await rename(draft, this.#folder);
    await syncPath(path.dirname(this.#folder));
    await rm(old, { recursive: true, force: true });
  }

  async #put(folder: string, jobs: JobDigest[]): Promise<void> {
    const starts = await startsIn(folder);
    const changed = new Map<number, JobDigest[]>();
    for (const entry of jobs.toSorted((a, b) => newestFirst(b.job, a.job))) {
      const { id, createdAt } = entry.job;
      let from = startOf(starts, createdAt);
      let page = changed.get(from) ?? (await this.#page(folder, from));
      if (page.length >= PAGE_JOBS && page.every(({ job }) => job.createdAt < createdAt)) {
        [from, page] = [createdAt, []];
        starts.push(from);
        starts.sort((a, b) => b - a);
      }
      changed.set(from, [...page.filter(({ job }) => job.id !== id), entry]);
    }
    for (const [from, page] of changed) await writePage(folder, from, page);
  }

  async #page(folder: string, from: number): Promise<JobDigest[]> {
    return (await this.#read(pageFile(folder, from))) ?? [];
  }

  /** After a rebuild, pages may begin at other times. */
  async #between(from: number, until: number): Promise<JobDigest[]> {
    const found: JobDigest[] = [];
    for (const start of await startsIn(this.#folder)) {
      if (start < until) found.push(...(await this.#page(this.#folder, start)));
      if (start <= from) break;
    }
    return found.filter(({ job }) => job.createdAt >= from && job.createdAt < until);
  }
}

function pageFile(folder: string, from: number): string {
  return path.join(folder, `${from}.gz`);
}

/** Newest first. */
async function startsIn(folder: string): Promise<number[]> {
  const names = (await namesIn(folder)).filter((name) => /^\d+\.gz$/.test(name));
  return names.map((name) => parseInt(name)).sort((a, b) => b - a);
}

function startOf(starts: number[], createdAt: number): number {
  return starts.find((start) => start <= createdAt) ?? 0;
}

function writePage(folder: string, from: number, page: JobDigest[]): Promise<void> {
  if (page.length === 0) return rm(pageFile(folder, from), { force: true });
  const sorted = page.toSorted((a, b) => newestFirst(a.job, b.job));
  return writeLines(
    pageFile(folder, from),
    sorted.map((entry) => JSON.stringify(entry)),
  );
}
