import { type Agent, agentWorkOf, type Phase } from '@helix/model';
import { quote } from '../documents/problem.ts';
import { getKey } from '../documents/values.ts';
import type { Rules } from '../rules/rules.ts';

type Checked = Pick<Phase, 'work' | 'panel' | 'escalation' | 'budget'>;

/** What stands in the way of the agents that may come to work on a phase. */
export function modelFaults(phase: Checked, rules: Rules): string[] {
  const inDollars = (phase.budget?.usd ?? rules.budget?.usd) !== undefined;
  return possibleAgents(phase, rules).flatMap(({ agent, model }) => {
    const name = quote(agent.name);
    if (agent.kind === 'openai' && model === null) {
      return [`agent ${name} is of kind openai, and so needs a model. Set "model" on it.`];
    }
    if (!inDollars || agent.kind === 'claude-code') return [];
    if (model !== null && Object.hasOwn(rules.prices, model)) return [];
    const fault =
      model === null ? 'names no model to look a price up for' : `has no price for ${quote(model)}`;
    const entry = `prices: {${model ?? 'MODEL'}: {input: 1.25, output: 10}}`;
    return [
      `a budget in usd can't be kept, since agent ${name} ${fault}. ` +
        `${model === null ? 'Set its model and add' : 'Add'} the dollars for a million tokens, ` +
        `as in "${entry}", or give the budget in tokens.`,
    ];
  });
}

function possibleAgents(phase: Checked, rules: Rules): { agent: Agent; model: string | null }[] {
  const work = agentWorkOf(phase);
  if (!work) return [];
  const names = new Set([
    work.agent,
    ...phase.escalation.map((step) => (step.kind === 'agent' ? step.agent : null)),
  ]);
  const found: { agent: Agent; model: string | null }[] = [];
  // The loop also visits the names that it adds, and so follows each chain of fallbacks once.
  for (const name of names) {
    const agent = name === null ? undefined : getKey(rules.agents, name);
    if (!agent) continue;
    found.push({ agent, model: (name === work.agent ? work.model : null) ?? agent.model });
    names.add(agent.fallback);
  }
  return found;
}
