import { type BenchLease, failureClocks } from '@helix/model';
import { type Envelope, push } from './bench-rpc.ts';
import { connect, type StoreSettings } from './connection.ts';
import { KEYS } from './keys.ts';

/** The bench's worker is gone, or never came. */
export class BenchLinkError extends Error {}

/** A phase-runner's end of the link that `bench-rpc.ts` describes. */
export interface BenchCaller {
  /** Rejects with `BenchLinkError` once the link is lost. */
  call(body: object): Promise<unknown>;
  lost: Promise<BenchLinkError>;
  hangUp(): Promise<void>;
}

export async function callBench(
  settings: StoreSettings,
  token: string,
  { bench, pool }: BenchLease,
): Promise<BenchCaller> {
  const [redis, line] = await Promise.all([connect(settings), connect(settings)]);
  const clocks = failureClocks(settings.clockScale);
  const waiting = new Map<number, (reply: unknown) => void>();
  let lastId = 0;

  /** A call or a reply may have gone with a failed command, so any failure ends the link. */
  async function listen(): Promise<string> {
    await push(redis, KEYS.benchRequests(pool), token);
    for (let deadline = Date.now() + clocks.benchConnectMs; ;) {
      const popped = await line.blpop(KEYS.benchReplies(token), 1);
      if (popped) {
        const { id, body } = JSON.parse(popped[1]) as Envelope;
        waiting.get(id)?.(body);
        waiting.delete(id);
      }
      if (popped || (await redis.get(KEYS.benchSession(bench))) === token) deadline = 0;
      else if (Date.now() > deadline) return 'its worker does not answer';
    }
  }

  const lost = listen()
    .catch((error: unknown) => (error as Error).message)
    .then((why) => new BenchLinkError(`The link to the bench ${bench} was lost: ${why}.`));
  const send = (envelope: Envelope): Promise<void> =>
    push(redis, KEYS.benchCalls(token), JSON.stringify(envelope)).catch(() => line.disconnect());

  return {
    lost,
    async call(body) {
      const id = ++lastId;
      const replied = new Promise((resolve) => waiting.set(id, resolve));
      await send({ id, body });
      const reply = await Promise.race([replied, lost]);
      if (reply instanceof BenchLinkError) throw reply;
      return reply;
    },
    async hangUp() {
      await send({ id: 0, body: null });
      line.disconnect();
      redis.disconnect();
    },
  };
}
