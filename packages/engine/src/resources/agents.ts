// Which agent takes a phase: the one that it names or a default, and a fallback while that is throttled.
import {
  type Agent,
  type AgentWork,
  digest,
  INSTALLABLE_AGENTS,
  type TaskResult,
} from '@helix/model';
import type { RunRecord } from '../state/records.ts';
import { getOwn, type Node, type Pool, projectOf, type State } from '../state/state.ts';
import { emit, markSharedDirty, type Transaction } from '../state/transaction.ts';
import { type Availability, BUSY, held, met, poolsFor } from './availability.ts';

/** A throttle holds for every job, and a plan may be upgraded or a server's time be wrong. */
const MAX_WAIT_MS = 6 * 3_600_000;

export interface AgentChoice {
  definition: Agent;
  /** The same for the same agent in any job: what limits and throttling go by. */
  key: string;
  model: string | null;
  pools: Pool[];
}

/** The phase's agent, or while that is throttled, the first fallback that is not. */
export function chooseAgent(
  { state, now }: Transaction,
  node: Node,
  work: AgentWork,
): Availability<AgentChoice> {
  const { agents } = projectOf(node);
  const name = agentName(state, node, work);
  if (name === undefined) {
    return held(`No worker has an agent. Install one of ${INSTALLABLE_AGENTS.join(', ')}.`);
  }
  const first = getOwn(agents, name);
  if (!first) return { kind: 'impossible', reason: `The project has no agent "${name}".` };
  if (poolsWith(state, node, first).length === 0) {
    return held(`No worker has the agent "${name}". Install it where a phase-runner runs.`);
  }

  const chain = new Set([first]);
  let earliest = Infinity;
  for (const definition of chain) {
    const key = keyOf(definition);
    const pools = poolsWith(state, node, definition);
    const until = state.shared.throttles[key]?.until ?? 0;
    if (until <= now && pools.length > 0) {
      if ((state.agentLoad.get(key) ?? 0) >= (definition.maxConcurrent ?? Infinity)) return BUSY;
      // A model is named for one agent, and means nothing to another.
      const named = definition === first ? namedModel(node, work) : null;
      return met({ definition, key, pools, model: named ?? definition.model });
    }
    if (until > now) earliest = Math.min(earliest, until);
    const fallback = definition.fallback === null ? undefined : getOwn(agents, definition.fallback);
    if (fallback) chain.add(fallback);
  }
  return held(`The agent "${name}" is throttled until ${new Date(earliest).toISOString()}.`);
}

/** Who would work if nothing were throttled or busy. */
export function intendedAgent(
  state: State,
  node: Node,
  work: AgentWork,
): Pick<AgentChoice, 'definition' | 'model'> | null {
  const definition = getOwn(projectOf(node).agents, agentName(state, node, work) ?? '');
  return definition ? { definition, model: namedModel(node, work) ?? definition.model } : null;
}

/** The project's agents that some worker could run now. */
export function availableAgents({ state, now }: Transaction, node: Node): string[] {
  return Object.entries(projectOf(node).agents)
    .filter(([, agent]) => poolsWith(state, node, agent).length > 0)
    .filter(([, agent]) => (state.shared.throttles[keyOf(agent)]?.until ?? 0) <= now)
    .map(([name]) => name);
}

export function throttle(
  tx: Transaction,
  node: Node,
  { agent }: RunRecord,
  { reason, until: reset }: TaskResult & { kind: 'throttled' },
): void {
  if (!agent) return;
  const { loop } = node.record;
  const { shared } = tx.state;
  const { firstThrottleMs, maxThrottleMs } = tx.state.clocks;
  const backoff = Math.min(firstThrottleMs * 2 ** (loop.throttles ?? 0), maxThrottleMs);
  // A reset that is said to have passed is believed once, or the phase would spin.
  const believed = reset !== null && (reset > tx.now || !loop.throttles);
  const until = Math.max(
    believed ? Math.min(reset, tx.now + MAX_WAIT_MS) : tx.now + backoff,
    shared.throttles[agent.key]?.until ?? 0,
    tx.now + 1000,
  );
  loop.throttles = (loop.throttles ?? 0) + 1;

  const current = Object.entries(shared.throttles).filter(([, known]) => known.until > tx.now);
  shared.throttles = { ...Object.fromEntries(current), [agent.key]: { until, reason } };
  markSharedDirty(tx);
  emit(tx, node, 'throttled', {
    agent: agent.name,
    until: new Date(until).toISOString(),
    reason,
  });
}

function agentName(state: State, node: Node, work: AgentWork): string | undefined {
  return node.record.loop.agent ?? work.agent ?? defaultAgent(state, node);
}

function namedModel({ record: { loop } }: Node, work: AgentWork): string | null {
  return loop.model ?? (loop.agent ? null : work.model);
}

function defaultAgent(state: State, node: Node): string | undefined {
  return INSTALLABLE_AGENTS.find((name) => {
    const agent = getOwn(projectOf(node).agents, name);
    return agent && poolsWith(state, node, agent).length > 0;
  });
}

function poolsWith(state: State, { job }: Node, { kind, command, env }: Agent): Pool[] {
  const pools = poolsFor(state, 'phase-runner');
  // No worker can know beforehand whether it has a program that only the project names.
  const installable = (INSTALLABLE_AGENTS as readonly string[]).includes(kind);
  if (!installable || command !== null || 'PATH' in env) return pools;

  const { homeId, agents } = job.record.origin;
  return pools.filter(
    (pool) =>
      pool.agents.includes(kind) || (agents.includes(kind) && pool.homeIds.includes(homeId)),
  );
}

function keyOf({ name, kind, command, model, baseUrl, apiKeyEnv, env }: Agent): string {
  return digest([name, kind, command, model, baseUrl, apiKeyEnv, env]);
}
