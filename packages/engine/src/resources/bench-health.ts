// The life of a bench between phases: inventory, teardown, quarantine and reservations.
import { benchesOf, type BenchLease, digest } from '@helix/model';
import { addTo } from '../operations/ledger.ts';
import type { Command, Reply, Report } from '../state/inputs.ts';
import type { BenchRecord, RunRecord } from '../state/records.ts';
import { getOwn } from '../state/state.ts';
import { markSharedDirty, type Transaction } from '../state/transaction.ts';
import { freeSlots } from './availability.ts';
import { newBench, reserverOf } from './bench-match.ts';

const FAULTS_TO_QUARANTINE = 2;

/** Brings the known benches into line with what workers offer. Offline ones stay known. */
export function syncBenches(tx: Transaction): void {
  const { pools, shared } = tx.state;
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
      markSharedDirty(tx);
    }
  }
  for (const [name, { pool, use }] of Object.entries(shared.benches)) {
    const withdrawn = pools.has(pool) && !offered.has(name) && !name.startsWith('ssh:');
    if (!withdrawn || use.name === 'held' || use.name === 'serviced') continue;
    delete shared.benches[name];
    markSharedDirty(tx);
  }
}

export function holdBenches(
  tx: Transaction,
  jobId: string,
  run: RunRecord,
  lease: BenchLease,
): void {
  for (const bench of benchesOf(lease).flatMap((name) => benchOf(tx, name) ?? [])) {
    bench.use = { name: 'held', token: run.token, jobId, phase: run.phase ?? '', since: tx.now };
  }
  markSharedDirty(tx);
}

export function returnBenches(tx: Transaction, run: RunRecord, { ending, tornDown }: Report): void {
  for (const [name, bench] of Object.entries(tx.state.shared.benches)) {
    if (bench.use.name !== 'held' || bench.use.token !== run.token) continue;
    bench.use = { name: tornDown ? 'free' : 'dirty' };
    markSharedDirty(tx);
    if (ending.kind === 'done' || ending.kind === 'rejected') bench.faults = 0;
    if (ending.kind !== 'bench-fault' || name !== (ending.bench ?? run.bench)) continue;
    if (++bench.faults < FAULTS_TO_QUARANTINE) continue;
    // The default health check only opens ports, so a bench that can't flash would pass it at once.
    // One project's wrong pre_check must not rest every bench, though.
    const rests = !bench.offer.hasHealthCheck && !ending.inPreCheck;
    quarantine(tx, bench, ending.reason, rests ? tx.now + tx.state.clocks.benchRestMs : undefined);
  }
}

/** Sends a service task to each bench that was left as it was, or is due a health check. */
export function serviceBenches(tx: Transaction): void {
  const { shared, pools, poolLoad } = tx.state;
  for (const [name, bench] of Object.entries(shared.benches)) {
    const { use, quarantine: ill } = bench;
    const reserved = reserverOf(bench, tx.now) !== null;
    const checkDue = ill !== null && ill.nextCheckAt <= tx.now && !reserved;
    const due = use.name === 'dirty' || (use.name === 'free' && checkDue);
    const pool = pools.get(bench.pool);
    if (!due || !pool || freeSlots(tx.state, pool) === 0) continue;

    shared.services += 1;
    const token = `service-${shared.services}`;
    bench.use = { name: 'serviced', token };
    addTo(poolLoad, pool.name, 1);
    markSharedDirty(tx);
    tx.changes.deliveries.push({
      pool: pool.name,
      title: `${name} · teardown and health check`,
      task: { kind: 'service', token, lease: { bench: name, pool: pool.name } },
    });
  }
}

export function benchServiced(
  tx: Transaction,
  { token, ending }: Pick<Report, 'token' | 'ending'>,
): void {
  const bench = Object.values(tx.state.shared.benches).find(
    ({ use }) => use.name === 'serviced' && use.token === token,
  );
  if (!bench) return;
  addTo(tx.state.poolLoad, bench.pool, -1);
  tx.changes.ended.push(token);
  markSharedDirty(tx);
  bench.use = { name: 'free' };
  if (ending.kind === 'finished') {
    passHealthCheck(tx, bench);
  } else if (ending.kind === 'interrupted' && ending.clean) {
    bench.use = { name: 'dirty' };
  } else {
    quarantine(tx, bench, 'reason' in ending ? ending.reason : 'Its teardown did not finish.');
  }
}

function passHealthCheck(tx: Transaction, bench: BenchRecord): void {
  const { quarantine: ill } = bench;
  if (!ill) return;
  if (ill.restUntil !== undefined && ill.restUntil > tx.now) {
    ill.nextCheckAt = ill.restUntil;
    return;
  }
  // Nothing shows that a bench which has only rested is mended, so its next fault sends it back.
  if (ill.restUntil === undefined) bench.faults = 0;
  bench.quarantine = null;
}

export function applyBenchCommand(tx: Transaction, command: Command & { bench: string }): Reply {
  const bench = benchOf(tx, command.bench);
  if (!bench) {
    const known = Object.keys(tx.state.shared.benches).join(', ') || 'none';
    const detail = `There is no bench "${command.bench}". Known benches: ${known}.`;
    return { ok: false, problem: 'not-found', detail };
  }
  if (command.kind === 'forget') return forgetBench(tx, bench);
  const reserver = reserverOf(bench, tx.now);
  if (reserver !== null && reserver !== command.by && !('force' in command && command.force)) {
    const until = new Date(bench.reservation?.until ?? 0).toISOString();
    const remedy = command.kind === 'reserve' ? '' : ' To override that, use --force.';
    const detail = `"${command.bench}" is reserved by ${reserver} until ${until}.${remedy}`;
    return { ok: false, problem: 'conflict', detail };
  }
  if (command.kind === 'check') return requestCheck(tx, bench);
  bench.reservation =
    command.kind === 'reserve' ? { by: command.by, until: tx.now + command.forMs } : null;
  markSharedDirty(tx);
  return { ok: true, changed: command.kind === 'reserve' || reserver !== null };
}

/** Whoever asks has looked at the bench, so a pass also ends its rest. */
function requestCheck(tx: Transaction, bench: BenchRecord): Reply {
  if (bench.use.name === 'held') return stillHeld(bench.offer.name, bench.use.phase);
  if (bench.use.name === 'free') bench.use = { name: 'dirty' };
  delete bench.quarantine?.restUntil;
  // A person has seen to it. If it is still broken, this check puts it into quarantine.
  if (!bench.quarantine) bench.faults = 0;
  markSharedDirty(tx);
  return { ok: true, changed: true };
}

function stillHeld(bench: string, phase: string): Reply {
  return { ok: false, problem: 'conflict', detail: `Phase ${phase} still has "${bench}".` };
}

/** Phases wait for a bench that is offline, so one that is gone for good has to be struck off. */
function forgetBench(tx: Transaction, { offer: { name }, use }: BenchRecord): Reply {
  if (use.name === 'held') return stillHeld(name, use.phase);
  if (use.name === 'serviced') {
    benchServiced(tx, { token: use.token, ending: { kind: 'finished' } });
  }
  delete tx.state.shared.benches[name];
  markSharedDirty(tx);
  return { ok: true, changed: true };
}

function quarantine(tx: Transaction, bench: BenchRecord, reason: string, restUntil?: number): void {
  const since = bench.quarantine?.since ?? tx.now;
  bench.quarantine = {
    reason,
    since,
    nextCheckAt: tx.now + tx.state.clocks.benchCheckMs,
    restUntil,
  };
}

function benchOf(tx: Transaction, name: string | null): BenchRecord | undefined {
  return name === null ? undefined : getOwn(tx.state.shared.benches, name);
}
