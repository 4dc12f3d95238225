// An agent runs on a phase-runner, and its bench belongs to a hardware-lab worker. The runner asks to
// connect with its task's token. One worker of the bench's pool takes the request, holds the bench's
// session key, and answers the calls on that token's list for as long as the task is current.
import { setTimeout as sleep } from 'node:timers/promises';
import { benchesOf, failureClocks, type WorkTask } from '@helix/model';
import type { Redis } from 'ioredis';
import { connect, type StoreSettings } from './connection.ts';
import { KEYS } from './keys.ts';
import { script } from './script.ts';

const LIST_LIFE_SECONDS = 3600;
const POLL_SECONDS = 0.5;

/** Begins the session keys and the request lists of people: see `bench-by-hand.ts`. */
export const HAND = 'hand:';

/** What a hardware-lab worker keeps for one lease. */
export interface BenchSession {
  /** Never rejects. */
  answer(call: unknown): Promise<unknown>;
  /** Resolves once nothing of the session touches the bench any more. */
  close(): Promise<void>;
}

export interface BenchLink {
  /** Resolves once no worker has a session on the bench. */
  vacancy(bench: string, signal: AbortSignal): Promise<void>;
  close(): Promise<void>;
}

export interface Envelope {
  id: number;
  /** Null hangs up. */
  body: unknown;
}

const holdIfCurrent = script<number>(
  'hold_bench',
  `if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then return 0 end
   local holder = redis.call('GET', KEYS[2])
   if holder and holder ~= ARGV[1] then return 0 end
   redis.call('SET', KEYS[2], ARGV[1], 'PX', ARGV[2])
   return 1`,
);

export const releaseIfHolder = script<number>(
  'leave_bench',
  `if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
   return redis.call('DEL', KEYS[1])`,
);

export async function push(redis: Redis, list: string, text: string): Promise<void> {
  await redis.multi().rpush(list, text).expire(list, LIST_LIFE_SECONDS).exec();
}

/** The signal given to `open` fires when the lease has ended. */
export async function answerBenchCalls(
  settings: StoreSettings,
  pool: string,
  open: (task: WorkTask, signal: AbortSignal) => BenchSession,
): Promise<BenchLink> {
  const [redis, listener] = await Promise.all([connect(settings), connect(settings)]);
  const clocks = failureClocks(settings.clockScale);
  const closing = new AbortController();
  const sessions = new Set<Promise<void>>();

  async function attend(token: string): Promise<void> {
    const stored = await redis.hget(KEYS.tasks, token);
    if (stored === null) return;
    const task = JSON.parse(stored.slice(stored.indexOf('\n') + 1)) as WorkTask;
    const key = KEYS.benchSession(task.lease?.bench ?? '');
    const hold = async (): Promise<boolean> =>
      (await holdIfCurrent(redis, [KEYS.tasks, key], [token, clocks.benchSessionMs])) === 1;
    // A person's session notices that a task has the bench, and ends.
    for (const bench of task.lease ? benchesOf(task.lease) : []) {
      while ((await redis.get(KEYS.benchSession(bench)))?.startsWith(HAND)) await sleep(100);
    }
    if (!(await hold())) return;

    const lease = new AbortController();
    const session = open(task, lease.signal);
    let line: Redis | undefined;
    try {
      line = await connect(settings);
      await relay(line, token, session, async () => !closing.signal.aborted && (await hold()));
    } finally {
      lease.abort(new Error('The lease on the bench has ended.'));
      line?.disconnect();
      await session.close();
      await releaseIfHolder(redis, [key], [token]);
    }
  }

  async function relay(
    line: Redis,
    token: string,
    session: BenchSession,
    holds: () => Promise<boolean>,
  ): Promise<void> {
    let replyLost = false;
    for (let heardAt = Date.now(); !replyLost && Date.now() - heardAt < clocks.benchCutOffMs;) {
      try {
        const popped = await line.blpop(KEYS.benchCalls(token), POLL_SECONDS);
        if (!(await holds())) return;
        heardAt = Date.now();
        if (!popped) continue;
        const { id, body } = JSON.parse(popped[1]) as Envelope;
        if (body === null) return;
        session
          .answer(body)
          .then((reply) =>
            push(redis, KEYS.benchReplies(token), JSON.stringify({ id, body: reply })),
          )
          // A lost reply would leave its caller waiting. The end of the session tells it.
          .catch(() => (replyLost = true));
      } catch {
        await sleep(1000 * POLL_SECONDS);
      }
    }
  }

  async function listen(): Promise<void> {
    while (!closing.signal.aborted) {
      const request = await listener
        .blpop(KEYS.benchRequests(pool), 5)
        .catch(() => sleep(1000, null, { ref: false }));
      if (!request) continue;
      const session = attend(request[1])
        .catch((error: unknown) => settings.logger.warn({ err: error }, 'A bench session failed'))
        .finally(() => sessions.delete(session));
      sessions.add(session);
    }
  }
  void listen();

  return {
    async vacancy(bench, signal) {
      while (await redis.exists(KEYS.benchSession(bench))) await sleep(100, null, { signal });
    },
    async close() {
      closing.abort();
      listener.disconnect();
      await Promise.all(sessions);
      redis.disconnect();
    },
  };
}
