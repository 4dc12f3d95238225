// Reads jobs wherever they are. A job moves from Redis to the archive, and is in both for a moment.
// So each read asks Redis first: in the other order, a job could slip between the two.
import type { CacheEntry, JobRecord, StoredJob } from '@helix/engine';
import type { JobEvent } from '@helix/model';
import type { Redis } from 'ioredis';
import type { Archive } from './archive/archive.ts';
import { digestOf, type JobDigest, newestFirst } from './job-digest.ts';
import { FIELDS, KEYS } from './keys.ts';
import { assembleJob, mergeMemos, phaseOfMemo, readRecord } from './records.ts';

const RECORDS_AT_ONCE = 100;

/** Some jobs that were made at about the same time. */
export interface JobPage {
  /** Pages with the same version have the same content. Null if this one may still be changing. */
  version: string | null;
  /** Newest first. */
  read(): Promise<JobDigest[]>;
}

interface Listed {
  id: string;
  createdAt: number;
  record?: JobRecord;
}

export class JobReader {
  readonly #redis: Redis;
  readonly #archive: Archive;

  constructor(redis: Redis, archive: Archive) {
    this.#redis = redis;
    this.#archive = archive;
  }

  async has(id: string): Promise<boolean> {
    return (await this.#redis.exists(KEYS.job(id))) === 1 || this.#archive.jobs.has(id);
  }

  async record(id: string): Promise<JobRecord | null> {
    const live = await readRecord(this.#redis, id);
    const text = live ? null : (await this.#archive.jobs.read(id))?.fields[FIELDS.job];
    return text ? (JSON.parse(text) as JobRecord) : live;
  }

  async records(ids: string[]): Promise<JobRecord[]> {
    const records = await Promise.all(ids.map((id) => this.record(id)));
    return records.filter((record) => record !== null);
  }

  async job(id: string): Promise<StoredJob | null> {
    return assembleJob(await this.#fields(id));
  }

  async events(id: string, afterId: number, limit: number): Promise<JobEvent[]> {
    let texts = await this.#redis.lrange(KEYS.events(id), afterId, afterId + limit - 1);
    if (texts.length === 0) {
      texts = (await this.#archive.jobs.read(id))?.events.slice(afterId, afterId + limit) ?? [];
    }
    return texts.map((text) => JSON.parse(text) as JobEvent);
  }

  async idsStartingWith(prefix: string, limit: number): Promise<string[]> {
    const range = [`[${prefix}`, `(${prefix}\uffff`] as const;
    const ids = new Set(await this.#redis.zrangebylex(KEYS.jobsById, ...range, 'LIMIT', 0, limit));
    for await (const id of this.#archive.jobs.ids(prefix)) {
      if (ids.size >= limit) break;
      ids.add(id);
    }
    return [...ids];
  }

  async latestId(projectKey: string): Promise<string | null> {
    const live = await this.#redis.hget(KEYS.latestJobs, projectKey);
    return live ?? (await this.#archive.projects.read(projectKey)).latest;
  }

  /** By phase id, newest first. */
  async cacheEntries(projectKey: string): Promise<Record<string, CacheEntry[]>> {
    const live = await this.#redis.hgetall(KEYS.memos(projectKey));
    const { memos } = await this.#archive.projects.read(projectKey);
    const byPhase = new Map<string, CacheEntry[]>();
    for (const [field, entry] of Object.entries(mergeMemos(memos, live))) {
      const id = phaseOfMemo(field);
      byPhase.set(id, [...(byPhase.get(id) ?? []), entry]);
    }
    return Object.fromEntries(byPhase);
  }

  /** The listed jobs, newest first. */
  async list(limit: number, offset: number): Promise<JobRecord[]> {
    const wanted: Listed[] = [];
    let skipped = 0;
    for await (const listed of limit > 0 ? this.#listed(offset + limit) : []) {
      if (skipped++ >= offset && wanted.push(listed) === limit) break;
    }
    return this.#recordsOf(wanted);
  }

  /** The same, for a caller that does not know how many it needs. */
  async *walk(): AsyncGenerator<JobRecord> {
    const batch: Listed[] = [];
    for await (const listed of this.#listed(0)) {
      if (batch.push(listed) === RECORDS_AT_ONCE) yield* await this.#recordsOf(batch.splice(0));
    }
    yield* await this.#recordsOf(batch);
  }

  /** Every job that has spent or may yet, and perhaps others; each once, newest first. */
  async ledgerPages(): Promise<JobPage[]> {
    const records = await this.records(await this.#redis.zrange(KEYS.jobsById, 0, '-1'));
    const live: JobDigest[] = [];
    for (const { id, spend, completedAt } of records) {
      const mayHaveSpent = completedAt === null || Object.values(spend).some((sum) => sum > 0);
      const fields = mayHaveSpent ? await this.#fields(id) : {};
      if (FIELDS.job in fields) live.push(digestOf(fields));
    }
    const archived = await this.#archive.index.pages();
    const start = { from: 0, until: archived.at(-1)?.from ?? Infinity, version: null };
    return [...archived, { ...start, read: () => Promise.resolve([]) }].map((page) => {
      const own = live.filter(
        ({ job }) => job.createdAt >= page.from && job.createdAt < page.until,
      );
      if (own.length === 0) return page;
      const ids = new Set(own.map(({ job }) => job.id));
      const read = async (): Promise<JobDigest[]> =>
        (await page.read())
          .filter(({ job }) => !ids.has(job.id))
          .concat(own)
          .sort((a, b) => newestFirst(a.job, b.job));
      return { version: null, read };
    });
  }

  /** After a late report, Redis may have no more of an archived job than what that changed. */
  async #fields(id: string): Promise<Record<string, string>> {
    const live = await this.#redis.hgetall(KEYS.job(id));
    return FIELDS.plan in live ? live : { ...(await this.#archive.jobs.read(id))?.fields, ...live };
  }

  /** At least the first `count` are right. With a count of 0, all are. */
  async *#listed(count: number): AsyncGenerator<Listed> {
    const scored = await this.#redis.zrevrange(KEYS.jobsByTime, 0, count - 1, 'WITHSCORES');
    const live: Listed[] = [];
    while (scored.length > 0)
      live.push({ createdAt: Number(scored.pop()), id: scored.pop() ?? '' });
    const inRedis = new Set(live.map(({ id }) => id));
    for (const page of await this.#archive.index.pages()) {
      for (const { job } of await page.read()) {
        if (!job.origin.listed || inRedis.has(job.id)) continue;
        while (live.length > 0 && newestFirst(live.at(-1) as Listed, job) < 0) {
          yield live.pop() as Listed;
        }
        yield { id: job.id, createdAt: job.createdAt, record: job };
      }
    }
    yield* live.reverse();
  }

  async #recordsOf(listed: Listed[]): Promise<JobRecord[]> {
    const records = await Promise.all(listed.map(async (it) => it.record ?? this.record(it.id)));
    return records.filter((record) => record !== null);
  }
}
