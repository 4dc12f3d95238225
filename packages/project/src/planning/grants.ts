import type { Budget, Grants } from '@helix/model';
import type { Member } from '../phases/draft-phase.ts';
import type { Entry } from '../phases/entry.ts';
import type { Scope } from '../phases/scope.ts';
import { readBenchRequest } from '../phases/work.ts';
import { checkAgentName } from '../rules/agents.ts';
import { placed } from '../schema/keys.ts';

/**
 * What a planner may pass on to its phases. Agents and models are granted by the whole project.
 * Secrets and benches are given to single phases, so only the planner's own keys grant those.
 */
export function grantsOf(
  { entry, phase }: Member,
  template: Entry,
  members: readonly Member[],
  { rules }: Scope,
): Grants {
  const { agents = [], models = [], secrets = [], ...bench } = entry.keys.grants ?? {};
  for (const { value, place } of placed(agents, entry.place.at('grants', 'agents'))) {
    checkAgentName(value, rules.agents, place);
  }
  const own = phase.work?.kind === 'agent' ? phase.work : null;
  const used = members.flatMap(({ phase: { work } }) => (work?.kind === 'agent' ? [work] : []));
  const benches = [
    readBenchRequest({ ...entry, type: null, keys: bench }),
    readBenchRequest(template),
    phase.bench && { ...phase.bench, preChecks: [] },
  ];
  return {
    defaultAgent: rules.defaults.agent ?? own?.agent ?? null,
    agents: distinct([
      rules.defaults.agent,
      template.keys.agent,
      ...rules.definedAgents,
      ...used.map(({ agent }) => agent),
      ...agents,
    ]),
    models: distinct([
      rules.forcedModel,
      rules.defaults.model,
      template.keys.model,
      ...[...used, ...Object.values(rules.types)].map(({ model }) => model),
      ...rules.definedAgents.map((name) => rules.agents[name]?.model),
      ...models,
    ]),
    secrets: distinct([...phase.secrets, ...(template.keys.secrets ?? []), ...secrets]),
    benches: benches.filter((request) => request !== null),
    permissions: template.keys.permissions ?? own?.permissions ?? { edit: true, run: true },
    budget: tighter(phase.budget, rules.budget),
  };
}

/** The lower figure of each measure. */
export function tighter(a: Budget | null, b: Budget | null): Budget | null {
  if (!a || !b) return a ?? b;
  const both = { ...a, ...b };
  for (const measure of ['usd', 'tokens'] as const) {
    if (measure in both) both[measure] = Math.min(a[measure] ?? Infinity, b[measure] ?? Infinity);
  }
  return both;
}

function distinct(names: (string | null | undefined)[]): string[] {
  return [...new Set(names.filter((name) => typeof name === 'string'))];
}
