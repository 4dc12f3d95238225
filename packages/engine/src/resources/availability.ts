// Whether a task can have what it needs, and the first of those needs: a slot in a pool of workers.
import type { ServiceName, WorkerOffer } from '../state/records.ts';
import type { Pool, State } from '../state/state.ts';

/** The answer to whether a task can have something that it needs. */
export type Availability<T> = { kind: 'met'; value: T } | Unmet;

export type Unmet =
  /** Not now. The reason is null when the only cause is that others are using it. */
  | { kind: 'held'; reason: string | null }
  | { kind: 'spent'; message: string; unit: 'usd' | 'tokens' }
  | { kind: 'impossible'; reason: string };

export const BUSY: Unmet = { kind: 'held', reason: null };

export function met<T>(value: T): Availability<T> {
  return { kind: 'met', value };
}

export function held(reason: string): Unmet {
  return { kind: 'held', reason };
}

/** A worker in the scheduler's own process is missing only while that starts or stops, which is no news. */
export function noWorker(state: State, what: string): Unmet {
  return state.hostsWorkers ? BUSY : held(`No ${what} is running.`);
}

export function poolsOf(workers: readonly WorkerOffer[]): Map<string, Pool> {
  const pools = new Map<string, Pool>();
  for (const { pool: name, service, slots, agents, benches, homeId } of workers) {
    const pool = pools.get(name) ?? { name, service, slots: 0, agents, benches, homeIds: [] };
    pool.slots += slots;
    pool.homeIds.push(homeId);
    pools.set(name, pool);
  }
  return pools;
}

export function poolsFor(state: State, service: ServiceName): Pool[] {
  return [...state.pools.values()].filter((pool) => pool.service === service);
}

export function freeSlots(state: State, pool: Pool): number {
  return Math.max(0, pool.slots - (state.poolLoad.get(pool.name) ?? 0));
}

/** The one with the most free slots, if any has one. */
export function roomiest(state: State, pools: readonly Pool[]): Pool | undefined {
  const [best] = pools.toSorted((a, b) => freeSlots(state, b) - freeSlots(state, a));
  return best && freeSlots(state, best) > 0 ? best : undefined;
}
