import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type {
  CacheEntry,
  JobRecord,
  PhaseRecord,
  RunRecord,
  SharedRecord,
  StoredJob,
} from '@helix/engine';
import type { Phase } from '@helix/model';
import type { Redis } from 'ioredis';
import { byStart } from './job-digest.ts';
import { FIELDS, KEYS } from './keys.ts';

/** How many results of one phase are kept, so that undoing an edit costs nothing either. */
const MEMOS_PER_PHASE = 4;
/** A large job takes seconds to parse, and heartbeats share the thread. */
const FIELDS_AT_ONCE = 4000;

export async function readRecord(redis: Redis, jobId: string): Promise<JobRecord | null> {
  return parse<JobRecord>(await redis.hget(KEYS.job(jobId), FIELDS.job));
}

export async function readJob(redis: Redis, jobId: string): Promise<StoredJob | null> {
  return assembleJob(await redis.hgetall(KEYS.job(jobId)));
}

export async function assembleJob(fields: Record<string, string>): Promise<StoredJob | null> {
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
  runs.sort(byStart);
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

/** A project's cached results, newest first: the archived ones, overlaid with the hash in Redis. */
export function mergeMemos(
  archived: Record<string, CacheEntry>,
  live: Record<string, string>,
): Record<string, CacheEntry> {
  const all = new Map(Object.entries(archived));
  for (const [field, text] of Object.entries(live)) {
    const entry = parse<CacheEntry>(text);
    if (entry) all.set(field, entry);
    else all.delete(field);
  }
  const counts = new Map<string, number>();
  const kept = [...all]
    .sort(([, a], [, b]) => b.at - a.at)
    .filter(([field]) => {
      const count = (counts.get(phaseOfMemo(field)) ?? 0) + 1;
      counts.set(phaseOfMemo(field), count);
      return count <= MEMOS_PER_PHASE;
    });
  return Object.fromEntries(kept);
}

export function phaseOfMemo(field: string): string {
  return field.slice(field.indexOf(':') + 1);
}

function parse<T>(text: string | null | undefined): T | null {
  return text ? (JSON.parse(text) as T) : null;
}
