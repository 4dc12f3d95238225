// Finished jobs, on the API's disk. Only the API of a home writes its archive.
//
//   jobs/AB/ID.gz     a job's records and events
//   projects/KEY.gz   a project's latest job and cached results
//   index/TIME.gz     a page of the list of jobs
import path from 'node:path';
import { digestOf, type JobDigest } from '../job-digest.ts';
import { JobFiles } from './job-files.ts';
import { JobIndex } from './job-index.ts';
import { DamagedArchiveError, readLines } from './packed-file.ts';
import { ProjectFiles } from './project-files.ts';

export const ARCHIVE_FOLDER = 'archive';

export interface ArchiveFile {
  file: string;
  /** Null for a project's file. */
  jobId: string | null;
  /** Null if it is damaged. */
  texts: string[] | null;
}

export class Archive {
  readonly jobs: JobFiles;
  readonly projects: ProjectFiles;
  readonly index: JobIndex;

  constructor(home: string) {
    const folder = path.join(home, ARCHIVE_FOLDER);
    this.jobs = new JobFiles(path.join(folder, 'jobs'));
    this.projects = new ProjectFiles(path.join(folder, 'projects'));
    this.index = new JobIndex(path.join(folder, 'index'), () => this.#digests());
  }

  /** All but the index. Projects come first, so the jobs that they name are among those after. */
  async *files(): AsyncGenerator<ArchiveFile> {
    for await (const file of this.projects.files()) yield* readWhole(file, null);
    for await (const id of this.jobs.ids()) yield* readWhole(this.jobs.locate(id), id);
  }

  /** The jobs that the index lists, but that have no file. */
  async missingJobs(): Promise<string[]> {
    return [...(await this.#indexedIds())].filter((id) => !this.jobs.has(id));
  }

  /** Lists the jobs that the index lacks. No job may be being removed meanwhile. */
  async completeIndex(): Promise<void> {
    const unlisted = await this.#digests(await this.#indexedIds());
    if (unlisted.length > 0) await this.index.put(unlisted);
  }

  async #indexedIds(): Promise<Set<string>> {
    const ids = new Set<string>();
    for (const page of await this.index.pages()) {
      for (const { job } of await page.read()) ids.add(job.id);
    }
    return ids;
  }

  async #digests(except: ReadonlySet<string> = new Set()): Promise<JobDigest[]> {
    const digests: JobDigest[] = [];
    for await (const id of this.jobs.ids()) {
      const job = except.has(id) ? null : await this.jobs.read(id).catch(nullIfDamaged);
      if (job) digests.push(digestOf(job.fields));
    }
    return digests;
  }
}

export function nullIfDamaged(error: unknown): null {
  if (error instanceof DamagedArchiveError) return null;
  throw error;
}

async function* readWhole(file: string, jobId: string | null): AsyncGenerator<ArchiveFile> {
  try {
    const texts = await readLines(file);
    if (texts) yield { file, jobId, texts };
  } catch (error) {
    yield { file, jobId, texts: nullIfDamaged(error) };
  }
}
