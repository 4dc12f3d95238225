// Which bench a phase gets, and why it gets none.
import { type BenchLease, type BenchRequest, fanOut } from '@helix/model';
import type { BenchRecord } from '../state/records.ts';
import { getOwn, type Node, type State } from '../state/state.ts';
import { changesOf, markSharedDirty, type Transaction } from '../state/transaction.ts';
import { type Availability, freeSlots, held, met, noWorker, poolsFor } from './availability.ts';

const IN_USE = 'is in use';
const TOO_FEW =
  'No lab.yaml lists a different bench for each role of this phase. One worker must reach them all.';

/**
 * The phases that wait for several benches in this step, by bench. Later phases leave those benches
 * free, or the whole set might never be.
 */
const AWAITED = new WeakMap<Transaction, Map<BenchRecord, Node>>();

/** The benches that the phase can have now. It gets all at once, so no two phases wait on each other. */
export function chooseBench(
  tx: Transaction,
  node: Node,
  request: BenchRequest,
): Availability<BenchLease> {
  const { state } = tx;
  listHost(tx, request);
  if (Object.keys(state.shared.benches).length === 0) {
    return noWorker(state, 'hardware-lab worker');
  }

  const requests = requestsOf(request);
  const fitting = requests.map((it, role) => fittingBenches(state, it, role === 0 ? node : null));
  const unmet = requests.find((_, role) => fitting[role]?.length === 0);
  if (unmet) return { kind: 'impossible', reason: mismatch(state, unmet) };
  if (!assign(fitting, () => true)) return { kind: 'impossible', reason: TOO_FEW };

  const { loop } = node.record;
  const untried = [...new Set(fitting.flat())].filter(
    ({ offer }) => getOwn(loop.badBenches, offer.name) === undefined,
  );
  const describe = (it: BenchRecord): string =>
    `${it.offer.name} ${obstacleOf(tx, node, it) ?? 'is free'}`;
  const among = (fits: (bench: BenchRecord) => boolean): BenchRecord[] | null =>
    assign(fitting, (bench) => untried.includes(bench) && fits(bench));
  if (!among((bench) => !isGivenUp(tx, bench))) {
    const faults = Object.entries(loop.badBenches ?? {}).map(([name, why]) => `${name}: ${why}`);
    loop.isOutOfBenches = true;
    const reason = `No working bench is left. ${[...faults, ...untried.map(describe)].join('; ')}`;
    return { kind: 'impossible', reason };
  }

  const [first, ...others] = among((bench) => obstacleOf(tx, node, bench) === null) ?? [];
  if (first) {
    const roles = others.map(({ offer }, n) => [request.roles?.[n + 1]?.role ?? '', offer.name]);
    const more = roles.length > 0 && {
      others: Object.fromEntries(roles) as Record<string, string>,
    };
    return met({ bench: first.offer.name, pool: first.pool, ...more });
  }
  if (requests.length > 1) {
    const awaited = AWAITED.get(tx) ?? new Map<BenchRecord, Node>();
    AWAITED.set(tx, awaited);
    for (const bench of among((it) => (obstacleOf(tx, node, it) ?? IN_USE) === IN_USE) ?? []) {
      awaited.set(bench, node);
    }
  }
  return held(`Waiting for a bench: ${untried.map(describe).join(', ')}.`);
}

/** Who has reserved it. A reservation that has run out is none. */
export function reserverOf({ reservation }: BenchRecord, now: number): string | null {
  return reservation && reservation.until > now ? reservation.by : null;
}

function requestsOf(request: BenchRequest): BenchRequest[] {
  const [, ...others] = request.roles ?? [];
  return [request, ...others.map(({ name, tags }) => ({ ...request, name, tags, tools: [] }))];
}

/** A different bench for each role, all in one pool, since one worker drives them. */
function assign(
  choices: BenchRecord[][],
  isUsable: (bench: BenchRecord) => boolean,
): BenchRecord[] | null {
  const usable = choices.map((benches) => benches.filter(isUsable));
  for (const pool of new Set(usable[0]?.map((bench) => bench.pool))) {
    const roleOf = new Map<BenchRecord, number>();
    // A role takes a free bench, or else one whose role can move to another.
    const seat = (role: number, seen: Set<BenchRecord>): boolean => {
      const benches = usable[role]?.filter((it) => it.pool === pool && !seen.has(it)) ?? [];
      benches.forEach((it) => seen.add(it));
      const bench =
        benches.find((it) => !roleOf.has(it)) ??
        benches.find((it) => seat(roleOf.get(it) ?? 0, seen));
      if (bench) roleOf.set(bench, role);
      return bench !== undefined;
    };
    if (!usable.every((_, role) => seat(role, new Set()))) continue;
    return [...roleOf].sort(([, a], [, b]) => a - b).map(([bench]) => bench);
  }
  return null;
}

/** Whether its quarantine lasts longer than phases wait. */
function isGivenUp({ state, now }: Transaction, { quarantine }: BenchRecord): boolean {
  if (!quarantine) return false;
  const isResting = quarantine.nextCheckAt === quarantine.restUntil;
  return isResting || now - quarantine.since > state.clocks.quarantineMs;
}

/** Turns a phase with `each` into a parent with one child on every bench that matches. */
export function fanOutToBenches(tx: Transaction, node: Node): void {
  const { phase } = node;
  const request = phase.bench;
  if (!request?.each || phase.children.length > 0) return;

  const runs = fittingBenches(tx.state, request, node).map(({ offer: { name } }) => ({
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

/** If the bench that the node's job was told to use is among them, it is the only one. */
function fittingBenches(state: State, request: BenchRequest, node: Node | null): BenchRecord[] {
  const fitting = candidates(state, request).filter((bench) => lacks(bench, request).length === 0);
  const named = fitting.filter(({ offer }) => offer.name === node?.job.record.origin.bench?.name);
  return named.length > 0 ? named : fitting;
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

function obstacleOf(tx: Transaction, node: Node, bench: BenchRecord): string | null {
  const pool = tx.state.pools.get(bench.pool);
  if (!pool) return 'is offline';
  if (bench.quarantine) {
    const { reason, restUntil } = bench.quarantine;
    const remedy = `, which \`helix lab check ${bench.offer.name}\` ends once it is mended`;
    return `is in quarantine (${reason})${restUntil === undefined ? '' : remedy}`;
  }
  const reserver = reserverOf(bench, tx.now);
  if (reserver !== null && reserver !== node.job.record.origin.bench?.by) {
    return `is reserved by ${reserver}`;
  }
  const waiter = AWAITED.get(tx)?.get(bench);
  if (waiter && waiter !== node && readySince(waiter) <= readySince(node)) {
    return `is kept for ${waiter.phase.id}, which needs several`;
  }
  return bench.use.name === 'free' && freeSlots(tx.state, pool) > 0 ? null : IN_USE;
}

function readySince({ record: { stage } }: Node): number {
  return stage.name === 'ready' ? stage.since : Infinity;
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
