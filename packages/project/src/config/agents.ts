import { type Agent, INSTALLABLE_AGENTS, type Price } from '@helix/model';
import { suggest } from '../documents/did-you-mean.ts';
import { quote } from '../documents/problem.ts';
import type { SourceLocation } from '../documents/source-location.ts';
import { getKey, setKey } from '../documents/values.ts';
import { check } from '../schema/check.ts';
import { list, mapping, variableName, variables } from '../schema/collections.ts';
import { entriesOf, type Located } from '../schema/keys.ts';
import { type Overlay, overlayNamed } from '../schema/overlay.ts';
import { httpUrl } from '../schema/policies.ts';
import { amount, choice, count, seconds, text, word } from '../schema/scalars.ts';
import { mcpServers } from './mcp-servers.ts';
import { milliseconds } from './rules.ts';

const KINDS = [...INSTALLABLE_AGENTS, 'acp', 'openai', 'command'] as const;
const IDLE_TIMEOUT_MS = 15 * 60_000;

/** The steps of `escalation` that are not agents. */
export const ESCALATION_WORDS = ['consultant', 'human'];

export const AGENT_KEYS = {
  kind: choice(KINDS),
  command: word,
  args: list(text),
  model: word,
  base_url: httpUrl,
  api_key_env: variableName,
  env: variables,
  fallback: word,
  max_concurrent: count(1),
  max_turns: count(1),
  idle_timeout: seconds,
  state_folders: list(word),
  mcp: mcpServers,
};

export const price = mapping({ input: amount, output: amount, cached_input: amount.optional() });

export function readAgents(
  sections: readonly Located<unknown>[],
  inherited: Record<string, Agent> = {},
): Record<string, Agent> {
  const overlays = overlayNamed(AGENT_KEYS, sections, 'agents');
  const agents = { ...inherited };
  for (const [name, keys] of overlays)
    setKey(agents, name, toAgent(name, keys, getKey(inherited, name)));
  for (const overlay of overlays.values()) {
    const { fallback } = overlay.keys;
    if (fallback !== undefined) checkAgentName(fallback, agents, overlay.locationOf('fallback'));
  }
  return agents;
}

function toAgent(name: string, overlay: Overlay<typeof AGENT_KEYS>, inherited?: Agent): Agent {
  const { keys, location } = overlay;
  // With another kind, it has only its name in common with the parent's.
  const below = (keys.kind ?? inherited?.kind) === inherited?.kind ? inherited : undefined;
  const stateFolders = keys.state_folders ?? below?.stateFolders;
  const mcp = keys.mcp ?? below?.mcp;
  if (mcp && (keys.kind ?? below?.kind) === 'command') {
    overlay
      .locationOf('mcp')
      .error(`agent ${quote(name)} is of kind command, which takes no MCP servers.`);
  }
  if (ESCALATION_WORDS.includes(name)) {
    location.error(`${quote(name)} is a step of escalation. Give this agent another name.`);
  }
  if (!below && !keys.kind && !overlay.mentions('kind')) {
    location.error(`agent ${quote(name)} needs a kind: one of ${KINDS.join(', ')}.`);
  } else if (
    (keys.kind === 'acp' || keys.kind === 'command') &&
    !(keys.command ?? below?.command)
  ) {
    overlay
      .locationOf('kind')
      .error(`agent ${quote(name)} is of kind ${keys.kind}, and so needs a command.`);
  }
  return {
    name,
    kind: keys.kind ?? below?.kind ?? 'claude-code',
    command: keys.command ?? below?.command ?? null,
    args: keys.args ?? below?.args ?? [],
    model: keys.model ?? below?.model ?? null,
    baseUrl: keys.base_url ?? below?.baseUrl ?? null,
    apiKeyEnv: keys.api_key_env ?? below?.apiKeyEnv ?? null,
    env: keys.env ?? below?.env ?? {},
    fallback: keys.fallback ?? below?.fallback ?? null,
    maxConcurrent: keys.max_concurrent ?? below?.maxConcurrent ?? null,
    maxTurns: keys.max_turns ?? below?.maxTurns ?? null,
    idleTimeoutMs: milliseconds(keys.idle_timeout) ?? below?.idleTimeoutMs ?? IDLE_TIMEOUT_MS,
    ...(stateFolders && { stateFolders }),
    ...(mcp && { mcp }),
  };
}

/** `others` are words that may stand in an agent's place. */
export function checkAgentName(
  name: string,
  agents: Record<string, Agent>,
  location: SourceLocation,
  others: readonly string[] = [],
): void {
  if (Object.hasOwn(agents, name) || others.includes(name)) return;
  const advice = suggest(name, [...others, ...Object.keys(agents)]);
  location.error(`there is no agent ${quote(name)} under "agents".${advice}`);
}

export function readPrices(sections: readonly Located<unknown>[]): Record<string, Price> {
  const prices = new Map<string, Price>();
  for (const { value, location } of sections) {
    for (const [model, entry] of entriesOf(value, location, 'prices')) {
      const checked = check(price, entry, location.at(model), `prices.${model}`);
      if (!checked) continue;
      const { input, output, cached_input: cachedInput } = checked;
      prices.set(model, { input, output, ...(cachedInput !== undefined && { cachedInput }) });
    }
  }
  return Object.fromEntries(prices);
}
