import type { Input } from '@helix/engine';
import type { Redis } from 'ioredis';
import { KEYS } from './keys.ts';

const BATCH = 500;

/** `roll-call` asks the scheduler to look at the workers now. */
export type Message = Exclude<Input, { kind: 'workers' }> | { kind: 'roll-call' };

export interface InboxEntry {
  id: string;
  /** By Redis's clock. */
  postedAt: number;
  /** Null if it can't be read. */
  message: Message | null;
}

export async function post(redis: Redis, message: Message): Promise<void> {
  await redis.xadd(KEYS.inbox, '*', 'message', JSON.stringify(message));
}

/** The entries after the cursor. If there are none, waits up to `waitMs` for the first. */
export async function readInbox(
  redis: Redis,
  cursor: string,
  waitMs: number,
): Promise<InboxEntry[]> {
  // To Redis, a wait of zero is a wait without end.
  const wait = Math.max(1, Math.ceil(waitMs));
  const reply = await redis.xread('COUNT', BATCH, 'BLOCK', wait, 'STREAMS', KEYS.inbox, cursor);
  const entries = reply?.[0]?.[1] ?? [];
  return entries.map(([id, [, text]]) => ({ id, postedAt: parseInt(id), message: parse(text) }));
}

export function idAfter(id: string): string {
  const [time, sequence] = id.split('-');
  return `${time}-${Number(sequence) + 1}`;
}

function parse(text = ''): Message | null {
  try {
    return JSON.parse(text) as Message;
  } catch {
    return null;
  }
}
