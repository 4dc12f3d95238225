// A person's commands go from the API to the worker of the bench that they have reserved. One worker
// of the pool takes the bench's session key, as for an agent (see `bench-rpc.ts`), and keeps its ports
// open from one command to the next. The API keeps nothing, so any API can send the next command.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { failureClocks } from '@helix/model';
import type { Redis } from 'ioredis';
import { BenchLinkError } from './bench-caller.ts';
import { type BenchSession, HAND, push, releaseIfHolder } from './bench-rpc.ts';
import { connect, type StoreSettings } from './connection.ts';
import { KEYS } from './keys.ts';
import { readShared } from './records.ts';

const POLL_SECONDS = 0.25;

export interface Reservation {
  bench: string;
  by: string;
}

interface HandCall {
  id: string;
  /** The worker that takes a call of an API that has gone drops it. */
  wantedKey: string;
  body: unknown;
}

/** Resolves to the worker's reply. Throws `BenchLinkError` if no worker gives one. */
export async function askBench(
  settings: StoreSettings,
  { pool, ...reservation }: Reservation & { pool: string },
  body: object,
  signal: AbortSignal,
): Promise<unknown> {
  const { benchConnectMs, benchSessionMs } = failureClocks(settings.clockScale);
  const redis = await connect(settings);
  const id = randomUUID();
  const wantedKey = KEYS.benchCalls(id);
  const token = tokenOf(reservation);
  try {
    await redis.set(wantedKey, '', 'PX', benchSessionMs);
    await push(redis, KEYS.benchCalls(token), JSON.stringify({ id, wantedKey, body }));
    let holder: string | null = null;
    for (const deadline = Date.now() + benchConnectMs; !signal.aborted;) {
      const session = await redis.get(KEYS.benchSession(reservation.bench));
      const hasEnded = holder === null ? Date.now() > deadline : session !== holder;
      if (session?.startsWith(token)) holder ??= session;
      else if (!hasEnded) {
        await push(redis, KEYS.benchRequests(HAND + pool), JSON.stringify(reservation));
      }
      const popped = await redis.blpop(KEYS.benchReplies(id), POLL_SECONDS);
      if (popped) return JSON.parse(popped[1]);
      // A session that was closing when the call came has left it for the next one.
      if (hasEnded && holder !== null && (await redis.exists(wantedKey))) holder = null;
      else if (hasEnded) break;
      await redis.pexpire(wantedKey, benchSessionMs);
    }
    throw new BenchLinkError(`The worker of the bench ${reservation.bench} does not answer.`);
  } finally {
    await redis.del(wantedKey).catch(() => undefined);
    redis.disconnect();
  }
}

/** A session lasts while the reservation does and no task has the bench. Then `signal` fires. */
export async function answerHandCalls(
  settings: StoreSettings,
  pool: string,
  open: (reservation: Reservation, signal: AbortSignal) => BenchSession,
): Promise<{ close(): Promise<void> }> {
  const [redis, listener] = await Promise.all([connect(settings), connect(settings)]);
  const { benchSessionMs } = failureClocks(settings.clockScale);
  const closing = new AbortController();
  const sessions = new Set<Promise<void>>();

  async function attend(reservation: Reservation): Promise<void> {
    const key = KEYS.benchSession(reservation.bench);
    const holder = tokenOf(reservation) + randomUUID();
    // The key comes first: a task that is sent after the look at the record then waits for it.
    if (!(await redis.set(key, holder, 'PX', benchSessionMs, 'NX'))) return;
    const holds = async (): Promise<boolean> =>
      !closing.signal.aborted &&
      (await redis.get(key)) === holder &&
      (await redis.pexpire(key, benchSessionMs)) === 1 &&
      (await mayUse(redis, reservation));

    const lease = new AbortController();
    const replies = new Set<Promise<unknown>>();
    let session: BenchSession | undefined;
    let line: Redis | undefined;
    try {
      line = await connect(settings);
      while (await holds()) {
        const popped = await line.blpop(KEYS.benchCalls(tokenOf(reservation)), POLL_SECONDS);
        if (!popped) continue;
        const { id, wantedKey, body } = JSON.parse(popped[1]) as HandCall;
        if ((await redis.del(wantedKey)) === 0) continue;
        const reply = (session ??= open(reservation, lease.signal))
          .answer(body)
          .then((answer) => push(redis, KEYS.benchReplies(id), JSON.stringify(answer)))
          .catch(() => undefined)
          .finally(() => replies.delete(reply));
        replies.add(reply);
      }
    } finally {
      lease.abort(
        new Error('The bench is no longer yours: a phase has it, or the reservation ended.'),
      );
      line?.disconnect();
      await Promise.all(replies);
      // A teardown may take longer than the key lasts.
      const renew = (): void => void redis.pexpire(key, benchSessionMs).catch(() => undefined);
      const renewal = setInterval(renew, benchSessionMs / 4);
      await Promise.resolve(session?.close()).finally(() => clearInterval(renewal));
      await releaseIfHolder(redis, [key], [holder]);
    }
  }

  async function listen(): Promise<void> {
    while (!closing.signal.aborted) {
      const request = await listener
        .blpop(KEYS.benchRequests(HAND + pool), 5)
        .catch(() => sleep(1000, null, { ref: false }));
      if (!request) continue;
      const session = attend(JSON.parse(request[1]) as Reservation)
        .catch((error: unknown) => settings.logger.warn({ err: error }, 'A bench session failed'))
        .finally(() => sessions.delete(session));
      sessions.add(session);
    }
  }
  void listen();

  return {
    async close() {
      closing.abort();
      listener.disconnect();
      await Promise.all(sessions);
      redis.disconnect();
    },
  };
}

function tokenOf({ bench, by }: Reservation): string {
  return HAND + JSON.stringify([bench, by]);
}

async function mayUse(redis: Redis, { bench, by }: Reservation): Promise<boolean> {
  const { use, reservation } = (await readShared(redis))?.benches[bench] ?? {};
  return use?.name === 'free' && reservation?.by === by && reservation.until > Date.now();
}
