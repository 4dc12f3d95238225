// A home with a year of finished jobs, against one with a tenth of them. One job with a paid agent
// is really run. The others are copies of its records under other ids, times and projects, which
// are put into Redis as format 1 had them, and which HELIX then moves to the archive.
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { redisSocket } from '../../../packages/cli/src/local/layout.ts';
import { KEYS } from '../../../packages/store/src/keys.ts';
import { paidAgent } from '../../operations/paid-agent.ts';
import { writeFiles } from '../../support/folders.ts';
import { builtHelix, createHelix, type Helix } from '../../support/helix.ts';
import { mustRun } from '../../support/processes.ts';
import { tempProject } from '../../support/projects.ts';
import { waitFor } from '../../support/waiting.ts';
import { timeJob } from '../peers/helix.ts';
import { percentile, range, timed } from '../timing.ts';
import type { Options } from '../workload.ts';

const YEAR_MS = 365 * 86_400_000;

async function withRedis<T>(helix: Helix, use: (redis: Redis) => Promise<T>): Promise<T> {
  const redis = new Redis({ path: redisSocket(helix.env.HELIX_HOME) });
  return use(redis).finally(() => redis.disconnect());
}

async function fill(helix: Helix, redis: Redis, count: number): Promise<void> {
  await timeJob(helix, tempProject([{ id: 'work', prompt: 'Work.' }], paidAgent()));
  const [id] = await redis.zrange(KEYS.jobsById, 0, '0');
  const fields = await redis.hgetall(KEYS.job(id));
  const { createdAt, origin } = JSON.parse(fields.job);
  const model = JSON.stringify([
    fields,
    await redis.lrange(KEYS.events(id), 0, -1),
    await redis.hgetall(KEYS.memos(origin.projectKey)),
  ]);
  for (let start = 0; start < count - 1; start += 500) {
    const writes = redis.multi();
    for (let n = start; n < Math.min(start + 500, count - 1); n++) {
      const copy = crypto.randomUUID().slice(-12);
      const shift = Math.round(YEAR_MS * (1 - n / count));
      const [hash, events, memos] = JSON.parse(
        model
          .replaceAll(id, copy)
          .replaceAll(origin.projectKey, `project-${copy}`)
          .replace(/(?<=:)\d{13}\b/g, (time) => String(Number(time) - shift)),
      );
      writes.hset(KEYS.job(copy), hash).rpush(KEYS.events(copy), ...events);
      writes.hset(KEYS.memos(`project-${copy}`), memos);
      writes.hset(KEYS.latestJobs, `project-${copy}`, copy);
      writes.zadd(KEYS.jobsById, 0, copy).zadd(KEYS.jobsByTime, createdAt - shift, copy);
    }
    await writes.exec();
  }
  await waitFor('the archive', async () => (await redis.zcard(KEYS.jobsById)) === 0, 600_000);
  await sleep(1000);
}

export default async function* history({ size, rounds }: Options) {
  const counts = [size(3000), size(30_000)];
  const homes = await Promise.all(counts.map(() => createHelix()));
  const command = (helix: Helix, name: string) =>
    timed(() => mustRun([...builtHelix, name], { env: helix.env }));
  const restart = (helix: Helix) => helix.down().then(() => command(helix, 'up'));
  const measures: [string, string, (helix: Helix) => Promise<number>][] = [
    [
      "Redis's memory",
      'MB',
      (helix) =>
        withRedis(helix, async (redis) => +/used_memory:(\d+)/.exec(await redis.info())[1] / 1e6),
    ],
    ['start-up', 'ms', restart],
    ['helix jobs', 'ms', (helix) => command(helix, 'jobs')],
    ['helix costs', 'ms', (helix) => command(helix, 'costs')],
    [
      'the first helix costs after a start',
      'ms',
      (helix) => restart(helix).then(() => command(helix, 'costs')),
    ],
  ];
  try {
    for (const [at, helix] of homes.entries()) {
      writeFiles(helix.env.HELIX_HOME, { 'helix.yaml': { limits: { retention_days: 1000 } } });
      await helix.up();
      const ms = await timed(() => withRedis(helix, (redis) => fill(helix, redis, counts[at])));
      yield { label: `writing and archiving ${counts[at]} jobs`, value: ms / 1000, unit: 's' };
      const { total } = await helix.api('/helix/costs?limit=0');
      if (total.usd !== counts[at] / 4) throw new Error(`The jobs cost ${total.usd} in all.`);
    }
    for (const [label, unit, measure] of measures) {
      const values = [[], []];
      for (const _ of range(2 * rounds + 1)) {
        for (const [at, helix] of homes.entries()) values[at].push(await measure(helix));
      }
      const [few, many] = values.map((all) => percentile(all, 0.5));
      yield { label: `${label}, ${counts[1]} jobs`, value: many, unit };
      yield { label: `÷ with ${counts[0]}`, value: many / few, unit: '×', atMost: 1.2 };
    }
  } finally {
    await Promise.all(homes.map((helix) => helix.down()));
  }
}
