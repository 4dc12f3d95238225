import { digest } from '@helix/model';
import { newBench } from './bench-match.ts';
import type { Command, Reply, Report } from './inputs.ts';
import { freeSlots } from './pools.ts';
import type { BenchRecord, RunRecord } from './records.ts';
import { addTo } from './runs.ts';
import { getOwn } from './state.ts';
import { touchShared, type Transaction } from './turn.ts';

const FAULTS_TO_QUARANTINE = 2;
const HEALTH_CHECK_EVERY_MS = 10_000;

/** Brings the known benches into line with what workers offer. Offline ones stay known. */
export function syncBenches(turn: Transaction): void {
  const { pools, shared } = turn.state;
  const offered = new Set<string>();
  for (const pool of pools.values()) {
    for (const offer of pool.benches) {
      if (offered.has(offer.name)) continue;
      offered.add(offer.name);
      const known = getOwn(shared.benches, offer.name);
      if (known && digest([known.offer, known.pool]) === digest([offer, pool.name])) continue;
      // Its task runs in the old pool, and has to be seen out there.
      if (known?.use.name === 'held' || known?.use.name === 'serviced') continue;
      const bench = { ...(known ?? newBench(offer, pool.name)), offer, pool: pool.name };
      shared.benches = { ...shared.benches, [offer.name]: bench };
      touchShared(turn);
    }
  }
  for (const [name, { pool, use }] of Object.entries(shared.benches)) {
    const withdrawn = pools.has(pool) && !offered.has(name) && !name.startsWith('ssh:');
    if (!withdrawn || use.name === 'held' || use.name === 'serviced') continue;
    delete shared.benches[name];
    touchShared(turn);
  }
}

export function holdBench(turn: Transaction, jobId: string, run: RunRecord): void {
  const bench = benchOf(turn, run.bench);
  if (!bench) return;
  bench.use = { name: 'held', token: run.token, jobId, phase: run.phase ?? '', since: turn.now };
  touchShared(turn);
}

export function returnBench(turn: Transaction, run: RunRecord, { ending, tornDown }: Report): void {
  const bench = benchOf(turn, run.bench);
  if (bench?.use.name !== 'held' || bench.use.token !== run.token) return;
  bench.use = { name: tornDown ? 'free' : 'dirty' };
  if (ending.kind === 'done' || ending.kind === 'rejected') bench.faults = 0;
  if (ending.kind === 'bench-fault' && ++bench.faults >= FAULTS_TO_QUARANTINE) {
    quarantine(turn, bench, ending.reason);
  }
  touchShared(turn);
}

/** Sends a service task to each bench that was left as it was, or is due a health check. */
export function serviceBenches(turn: Transaction): void {
  const { shared, pools, poolLoad } = turn.state;
  for (const [name, bench] of Object.entries(shared.benches)) {
    const { use, quarantine: ill, reservation } = bench;
    const reserved = (reservation?.until ?? 0) > turn.now;
    const checkDue = ill !== null && ill.nextCheckAt <= turn.now && !reserved;
    const due = use.name === 'dirty' || (use.name === 'free' && checkDue);
    const pool = pools.get(bench.pool);
    if (!due || !pool || freeSlots(turn.state, pool) === 0) continue;

    shared.services += 1;
    const token = `service-${shared.services}`;
    bench.use = { name: 'serviced', token };
    addTo(poolLoad, pool.name, 1);
    touchShared(turn);
    turn.decided.deliveries.push({
      pool: pool.name,
      title: `${name} · teardown and health check`,
      task: { kind: 'service', token, lease: { bench: name, pool: pool.name } },
    });
  }
}

export function benchServiced(
  turn: Transaction,
  { token, ending }: Pick<Report, 'token' | 'ending'>,
): void {
  const bench = Object.values(turn.state.shared.benches).find(
    ({ use }) => use.name === 'serviced' && use.token === token,
  );
  if (!bench) return;
  addTo(turn.state.poolLoad, bench.pool, -1);
  turn.decided.ended.push(token);
  touchShared(turn);
  bench.use = { name: 'free' };
  if (ending.kind === 'finished') {
    if (bench.quarantine) bench.faults = 0;
    bench.quarantine = null;
  } else if (ending.kind === 'interrupted' && ending.clean) {
    bench.use = { name: 'dirty' };
  } else {
    quarantine(turn, bench, 'reason' in ending ? ending.reason : 'Its teardown did not finish.');
  }
}

export function applyBenchCommand(turn: Transaction, command: Command & { bench: string }): Reply {
  const bench = benchOf(turn, command.bench);
  if (!bench) {
    const known = Object.keys(turn.state.shared.benches).join(', ') || 'none';
    const detail = `There is no bench "${command.bench}". Known benches: ${known}.`;
    return { ok: false, problem: 'not-found', detail };
  }
  if (command.kind === 'forget') return forgetBench(turn, bench);
  const current =
    bench.reservation && bench.reservation.until > turn.now ? bench.reservation : null;
  if (command.kind === 'reserve' && current && current.by !== command.by) {
    const until = new Date(current.until).toISOString();
    const detail = `"${command.bench}" is reserved by ${current.by} until ${until}.`;
    return { ok: false, problem: 'conflict', detail };
  }
  bench.reservation =
    command.kind === 'reserve' ? { by: command.by, until: turn.now + command.forMs } : null;
  touchShared(turn);
  return { ok: true, changed: command.kind === 'reserve' || current !== null };
}

/** Phases wait for a bench that is offline, so one that is gone for good has to be struck off. */
function forgetBench(turn: Transaction, { offer: { name }, use }: BenchRecord): Reply {
  if (use.name === 'held') {
    return { ok: false, problem: 'conflict', detail: `Phase ${use.phase} still has "${name}".` };
  }
  if (use.name === 'serviced') {
    benchServiced(turn, { token: use.token, ending: { kind: 'finished' } });
  }
  delete turn.state.shared.benches[name];
  touchShared(turn);
  return { ok: true, changed: true };
}

function quarantine(turn: Transaction, bench: BenchRecord, reason: string): void {
  const since = bench.quarantine?.since ?? turn.now;
  bench.quarantine = { reason, since, nextCheckAt: turn.now + HEALTH_CHECK_EVERY_MS };
}

function benchOf(turn: Transaction, name: string | null): BenchRecord | undefined {
  return name === null ? undefined : getOwn(turn.state.shared.benches, name);
}
