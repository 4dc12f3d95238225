// Which bench a phase gets, and why it gets none.
import { type BenchLease, type BenchRequest, fanOut } from '@helix/model';
import type { BenchRecord } from '../state/records.ts';
import { getOwn, type Node, type State } from '../state/state.ts';
import { changesOf, markSharedDirty, type Transaction } from '../state/transaction.ts';
import { type Availability, freeSlots, held, met, poolsFor } from './availability.ts';

/** A bench that the phase can have now. */
export function chooseBench(
  tx: Transaction,
  node: Node,
  request: BenchRequest,
): Availability<BenchLease> {
  const { state } = tx;
  listHost(tx, request);
  const known = Object.values(state.shared.benches);
  if (known.length === 0) return held('No hardware-lab worker is running.');

  const fitting = fittingBenches(state, request);
  if (fitting.length === 0) return { kind: 'impossible', reason: mismatch(state, request) };

  const { badBenches } = node.record.loop;
  const untried = fitting.filter(({ offer }) => getOwn(badBenches, offer.name) === undefined);
  const givenUp = ({ quarantine }: BenchRecord): boolean =>
    quarantine !== null && tx.now - quarantine.since > tx.state.clocks.quarantineMs;
  if (untried.every(givenUp)) {
    const faults = [
      ...Object.entries(badBenches ?? {}).map(([name, why]) => `${name}: ${why}`),
      ...untried.map((bench) => `${bench.offer.name} ${obstacleOf(tx, bench)}`),
    ];
    return { kind: 'impossible', reason: `No working bench is left. ${faults.join('; ')}` };
  }

  const bench = untried.find((candidate) => obstacleOf(tx, candidate) === null);
  if (bench) return met({ bench: bench.offer.name, pool: bench.pool });
  const reasons = untried.map((it) => `${it.offer.name} ${obstacleOf(tx, it)}`);
  return held(`Waiting for a bench: ${reasons.join(', ')}.`);
}

/** Turns a phase with `each` into a parent with one child on every bench that matches. */
export function fanOutToBenches(tx: Transaction, node: Node): void {
  const { phase } = node;
  const request = phase.bench;
  if (!request?.each || phase.children.length > 0) return;

  const runs = fittingBenches(tx.state, request).map(({ offer: { name } }) => ({
    id: `${phase.id}/${name}`,
    name: `${phase.name} on ${name}`,
    folder: `${phase.folder}/.benches/${name}`,
    bench: { ...request, name, each: false },
  }));
  // With no match, admission fails the phase and says what is missing.
  if (runs.length === 0) return;
  node.phase = fanOut(phase, runs);
  changesOf(tx, node.job).definitions.set(phase.id, node.phase);
}

function fittingBenches(state: State, request: BenchRequest): BenchRecord[] {
  return candidates(state, request).filter((bench) => lacks(bench, request).length === 0);
}

function candidates(state: State, { ssh, name }: BenchRequest): BenchRecord[] {
  const all = Object.values(state.shared.benches);
  const listed = all.filter(({ offer }) => offer.tools !== null);
  const onHost = (benches: BenchRecord[], host: string | null): BenchRecord[] =>
    benches.filter(({ offer }) => offer.host === host);
  if (ssh)
    return onHost(listed, ssh.host).length ? onHost(listed, ssh.host) : onHost(all, ssh.host);
  // A machine with no inventory claims every tool, so it must not outbid benches that list theirs.
  const machines = unlisted(all).filter(({ offer }) => !offer.name.startsWith('ssh:'));
  if (name !== null) return [...listed, ...machines];
  // Nor must the machine that HELIX happens to run on outbid one that was attached as a lab.
  const attached = machines.filter(({ offer }) => offer.host !== null);
  return [listed, attached].find((benches) => benches.length > 0) ?? machines;
}

function unlisted(benches: BenchRecord[]): BenchRecord[] {
  return benches.filter(({ offer }) => offer.tools === null);
}

function lacks({ offer }: BenchRecord, { name, tools, tags }: BenchRequest): string[] {
  return [
    ...(name === null || name === offer.name ? [] : [`the name "${name}"`]),
    ...tools.filter((tool) => offer.tools?.includes(tool) === false),
    ...tags.filter((tag) => !offer.tags.includes(tag)).map((tag) => `the tag "${tag}"`),
  ];
}

function mismatch(state: State, request: BenchRequest): string {
  const gaps = candidates(state, request).map(
    (bench) => `${bench.offer.name} lacks ${lacks(bench, request).join(', ')}`,
  );
  return `No bench has what this phase needs: ${gaps.join('; ')}. See lab.yaml.`;
}

function obstacleOf({ state, now }: Transaction, bench: BenchRecord): string | null {
  const pool = state.pools.get(bench.pool);
  if (!pool) return 'is offline';
  if (bench.quarantine) return `is in quarantine (${bench.quarantine.reason})`;
  if (bench.reservation && bench.reservation.until > now) {
    return `is reserved by ${bench.reservation.by}`;
  }
  return bench.use.name === 'free' && freeSlots(state, pool) > 0 ? null : 'is in use';
}

/** A host that no inventory lists is a bench itself, reached from any lab worker. */
function listHost(tx: Transaction, { ssh }: BenchRequest): void {
  if (!ssh) return;
  const { benches } = tx.state.shared;
  const name = `ssh:${ssh.host}`;
  const known = getOwn(benches, name);
  const [pool] = poolsFor(tx.state, 'hardware-lab');
  const listed = Object.values(benches).some((it) => it !== known && it.offer.host === ssh.host);
  if (listed || !pool || (known && tx.state.pools.has(known.pool))) return;

  const offer = { name, tools: null, tags: [], host: ssh.host };
  benches[name] = known ? { ...known, pool: pool.name } : newBench(offer, pool.name);
  markSharedDirty(tx);
}

export function newBench(offer: BenchRecord['offer'], pool: string): BenchRecord {
  return { offer, pool, use: { name: 'free' }, faults: 0, quarantine: null, reservation: null };
}
