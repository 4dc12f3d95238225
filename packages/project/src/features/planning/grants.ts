import type { Grants } from '@helix/model';
import { checkAgentName } from '../../config/agents.ts';
import { tighterBudget } from '../../config/rules.ts';
import type { RawPhase } from '../../phases/raw-phase.ts';
import type { PhaseDraft, Scope } from '../../phases/scope.ts';
import { readBenchRequest } from '../../phases/bench-request.ts';
import { located } from '../../schema/keys.ts';
import { plannerKeys } from './keys.ts';

/**
 * What a planner may pass on to its phases. Agents and models are granted by the whole project.
 * Secrets and benches are given to single phases, so only the planner's own keys grant those.
 */
export function grantsOf(
  { raw, phase }: PhaseDraft,
  template: RawPhase,
  drafts: readonly PhaseDraft[],
  { rules }: Scope,
): Grants {
  const { agents = [], models = [], secrets = [], ...bench } = plannerKeys(raw).grants ?? {};
  for (const { value, location } of located(agents, raw.location.at('grants', 'agents'))) {
    checkAgentName(value, rules.agents, location);
  }
  const own = phase.work?.kind === 'agent' ? phase.work : null;
  const used = drafts.flatMap(({ phase: { work } }) => (work?.kind === 'agent' ? [work] : []));
  const benches = [
    readBenchRequest({ ...raw, type: null, keys: bench }),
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
    budget: tighterBudget(phase.budget, rules.budget),
  };
}

function distinct(names: (string | null | undefined)[]): string[] {
  return [...new Set(names.filter((name) => typeof name === 'string'))];
}
