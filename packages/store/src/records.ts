import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type {
  CacheEntry,
  JobRecord,
  PhaseRecord,
  RunRecord,
  SharedRecord,
  StoredJob,
} from '@helix/engine';
import type { JobEvent, Phase } from '@helix/model';
import type { Redis } from 'ioredis';
import { FIELDS, KEYS } from './keys.ts';

/** How many results of one phase are kept, so that undoing an edit costs nothing either. */
const MEMOS_PER_PHASE = 4;
/** A large job takes seconds to parse, and heartbeats share the thread. */
const FIELDS_AT_ONCE = 4000;

export async function readRecord(redis: Redis, jobId: string): Promise<JobRecord | null> {
  return parse<JobRecord>(await redis.hget(KEYS.job(jobId), FIELDS.job));
}

export async function readJob(redis: Redis, jobId: string): Promise<StoredJob | null> {
  const fields = await redis.hgetall(KEYS.job(jobId));
  const job = parse<JobRecord>(fields[FIELDS.job]);
  const plan = parse<StoredJob['plan']>(fields[FIELDS.plan]);
  if (!job || !plan) return null;

  const phases: StoredJob['phases'] = [];
  const runs: RunRecord[] = [];
  for (const [index, field] of Object.keys(fields).entries()) {
    if ((index + 1) % FIELDS_AT_ONCE === 0) await yieldToOthers();
    const text = fields[field] as string;
    if (field.startsWith(FIELDS.run)) runs.push(JSON.parse(text) as RunRecord);
    if (!field.startsWith(FIELDS.phase)) continue;
    const record = JSON.parse(text) as PhaseRecord;
    const definition = parse<Phase>(fields[FIELDS.definition + field.slice(FIELDS.phase.length)]);
    if (definition) phases.push({ definition, record });
  }
  phases.sort((a, b) => a.record.position - b.record.position);
  runs.sort((a, b) => numberOf(a) - numberOf(b));
  return { job, plan, phases, runs, reuse: parse(fields[FIELDS.reuse]) };
}

export async function readRun(
  redis: Redis,
  token: string,
): Promise<{ job: JobRecord; run: RunRecord } | null> {
  const key = KEYS.job(token.slice(0, token.lastIndexOf('-')));
  const texts = await redis.hmget(key, FIELDS.job, FIELDS.run + token);
  const [job, run] = [parse<JobRecord>(texts[0]), parse<RunRecord>(texts[1])];
  return job && run && { job, run };
}

export async function readShared(redis: Redis): Promise<SharedRecord | null> {
  return parse<SharedRecord>(await redis.get(KEYS.shared));
}

export async function readEvents(
  redis: Redis,
  jobId: string,
  afterId: number,
  limit: number,
): Promise<JobEvent[]> {
  const texts = await redis.lrange(KEYS.events(jobId), afterId, afterId + limit - 1);
  return texts.map((text) => JSON.parse(text) as JobEvent);
}

/** By phase id, newest first. Older ones are removed on the way. */
export async function readCacheEntries(
  redis: Redis,
  projectKey: string,
): Promise<Record<string, CacheEntry[]>> {
  const key = KEYS.memos(projectKey);
  const newestFirst = Object.entries(await redis.hgetall(key))
    .map(([field, text]) => ({ field, entry: JSON.parse(text) as CacheEntry }))
    .sort((a, b) => b.entry.at - a.entry.at);

  const byPhase = new Map<string, CacheEntry[]>();
  const surplus: string[] = [];
  for (const { field, entry } of newestFirst) {
    const id = field.slice(field.indexOf(':') + 1);
    const memos = byPhase.get(id) ?? [];
    if (memos.length < MEMOS_PER_PHASE) byPhase.set(id, [...memos, entry]);
    else surplus.push(field);
  }
  if (surplus.length > 0) await redis.call('HDEL', [key, ...surplus]);
  return Object.fromEntries(byPhase);
}

function parse<T>(text: string | null | undefined): T | null {
  return text ? (JSON.parse(text) as T) : null;
}

function numberOf({ token }: RunRecord): number {
  return Number(token.slice(token.lastIndexOf('-') + 1));
}
