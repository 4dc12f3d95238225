import { setImmediate } from 'node:timers/promises';

const LANES = 16;
const SLICE_MS = 10;

/**
 * Small files are handled with blocking calls, which are several times faster than the thread
 * pool. Awaiting the returned function between them keeps heartbeats and requests flowing.
 */
export function yieldPeriodically(): () => Promise<void> | undefined {
  let due = performance.now() + SLICE_MS;
  let pause: Promise<void> | undefined;
  return () => {
    if (performance.now() < due) return undefined;
    pause ??= setImmediate().then(() => {
      due = performance.now() + SLICE_MS;
      pause = undefined;
    });
    return pause;
  };
}

/** Visits several items at a time. After a failure it lets those under way end, then throws. */
export async function forEachConcurrent<Item>(
  items: readonly Item[],
  visit: (item: Item) => Promise<void>,
): Promise<void> {
  const queue = items.values();
  const pace = yieldPeriodically();
  const errors: unknown[] = [];

  async function runLane(): Promise<void> {
    for (const item of queue) {
      try {
        await visit(item);
      } catch (error) {
        errors.push(error);
      }
      if (errors.length > 0) return;
      await pace();
    }
  }

  await Promise.all(Array.from({ length: Math.min(LANES, items.length) }, runLane));
  if (errors.length > 0) throw errors[0];
}
