import type { BenchLease, Budget } from '@helix/model';
import { mayProveNeedless } from '../operations/await-children.ts';
import { busyCount } from '../operations/ledger.ts';
import { type AgentChoice, chooseAgent } from '../resources/agents.ts';
import {
  type Availability,
  BUSY,
  freeSlots,
  met,
  noWorker,
  poolsFor,
  roomiest,
} from '../resources/availability.ts';
import { chooseBench } from '../resources/bench-match.ts';
import { missingPrice, reserve, spentBudget } from '../resources/budget.ts';
import { AGENT_QUEUE, GATE_QUEUE } from '../state/phase-state.ts';
import type { NextStep, ServiceName } from '../state/records.ts';
import type { Job, Node, Pool, State } from '../state/state.ts';
import type { Transaction } from '../state/transaction.ts';

/** All that a task takes when it starts. */
export interface Placement {
  pool: string;
  agent: (AgentChoice & { cap: Budget | null }) | null;
  lease: BenchLease | null;
}

/** The one rule of admission: a task starts when a slot and all that it needs are free. */
export function place(tx: Transaction, node: Node, step: NextStep): Availability<Placement> {
  const { state } = tx;
  const { job, phase } = node;
  if (step.task !== 'work') return slotOf(state, 'gate-runner', null);
  if (job.record.paused || mayProveNeedless(node)) return BUSY;

  const spent = spentBudget(node);
  if (spent) return { kind: 'spent', ...spent };

  const bench = phase.bench ? chooseBench(tx, node, phase.bench) : met(null);
  if (bench.kind !== 'met') return bench;
  const lease = bench.value;
  if (roomInJob(job) <= 0) return BUSY;
  if (phase.work?.kind !== 'agent') {
    return lease
      ? met({ pool: lease.pool, agent: null, lease })
      : slotOf(state, 'phase-runner', null);
  }

  if (poolsFor(state, 'phase-runner').length === 0) return slotOf(state, 'phase-runner', lease);
  const agent = chooseAgent(tx, node, phase.work);
  if (agent.kind !== 'met') return agent;
  const pool = roomiest(state, agent.value.pools);
  if (!pool) return BUSY;
  const lack = missingPrice(node, agent.value);
  const cap = reserve(node, agent.value, () => sharesFor(state, job, agent.value.pools));
  if (cap.kind !== 'met') return cap;
  if (lack && cap.value?.usd !== undefined && !cap.value.isDefault)
    return { kind: 'impossible', reason: lack };
  return met({ pool: pool.name, agent: { ...agent.value, cap: cap.value }, lease });
}

function slotOf(
  state: State,
  service: ServiceName,
  lease: BenchLease | null,
): Availability<Placement> {
  const pools = poolsFor(state, service);
  if (pools.length === 0) return noWorker(state, service);
  const pool = roomiest(state, pools);
  return pool ? met({ pool: pool.name, agent: null, lease }) : BUSY;
}

/** A phase counts against `max_parallel` from the start of its work until its verdict. */
function roomInJob(job: Job): number {
  const { maxParallel } = job.plan;
  if (maxParallel === null) return Infinity;
  return maxParallel - busyCount(job) - (job.queues.get(GATE_QUEUE)?.size ?? 0);
}

/** How many attempts might draw on what is left of a budget before this one gives its part back. */
function sharesFor(state: State, job: Job, pools: readonly Pool[]): number {
  let agents = 0;
  // A running agent has its share already.
  let others = [...job.active].filter(({ phase, agent }) => phase !== null && !agent).length;
  for (const [name, { size }] of job.queues) {
    if (name.startsWith(AGENT_QUEUE)) agents += size;
    else others += size;
  }
  const slots = pools.reduce((sum, pool) => sum + freeSlots(state, pool), 0);
  // Whatever else is under way may yet make another agent's phase ready.
  return Math.max(1, Math.min(agents + Math.min(others, 1), slots, roomInJob(job)));
}
