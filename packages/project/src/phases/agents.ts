import {
  type Agent,
  agentWorkOf,
  type EscalationStep,
  type Phase,
  type Work,
  reportsModel,
} from '@helix/model';
import { checkAgentName, ESCALATION_WORDS } from '../config/agents.ts';
import type { Rules } from '../config/rules.ts';
import { quote } from '../documents/problem.ts';
import { getKey } from '../documents/values.ts';
import { located } from '../schema/keys.ts';
import type { RawPhase } from './raw-phase.ts';

export function readEscalation(
  { keys, location }: RawPhase,
  work: Work | null,
  rules: Rules,
): EscalationStep[] {
  const byAgent = work?.kind === 'agent';
  for (const step of located(keys.escalation, location.at('escalation'))) {
    checkAgentName(step.value, rules.agents, step.location, ESCALATION_WORDS);
    if (!byAgent && Object.hasOwn(rules.agents, step.value)) {
      step.location.error(
        `no agent does this phase, so it can't be handed to ${quote(step.value)}.`,
      );
    }
  }
  // A command never starts an agent because of a setting that is meant for the whole project.
  const inherited = rules.defaults.escalation?.filter((step) => byAgent || step === 'human');
  const usual = byAgent && !keys.optional ? ESCALATION_WORDS : [];
  return (keys.escalation ?? inherited ?? usual).map(toStep);
}

function toStep(name: string): EscalationStep {
  return name === 'consultant' || name === 'human'
    ? { kind: name }
    : { kind: 'agent', agent: name };
}

type Checked = Pick<Phase, 'work' | 'panel' | 'escalation' | 'budget'>;

/** What stands in the way of the agents that may come to work on a phase. */
export function modelErrors(phase: Checked, rules: Rules): string[] {
  const inDollars = (phase.budget?.usd ?? rules.budget?.usd) !== undefined;
  return possibleAgents(phase, rules).flatMap(({ agent, model }) => {
    const name = quote(agent.name);
    if (agent.kind === 'openai' && model === null) {
      return [`agent ${name} is of kind openai, and so needs a model. Set "model" on it.`];
    }
    if (!inDollars || agent.kind === 'claude-code') return [];
    if (model === null && reportsModel(agent)) return [];
    if (model !== null && Object.hasOwn(rules.prices, model)) return [];
    const error =
      model === null ? 'names no model to look a price up for' : `has no price for ${quote(model)}`;
    const raw = `prices: {${model ?? 'MODEL'}: {input: 1.25, output: 10}}`;
    return [
      `a budget in usd can't be kept, since agent ${name} ${error}. ` +
        `${model === null ? 'Set its model and add' : 'Add'} the dollars for a million tokens, ` +
        `as in "${raw}", or give the budget in tokens.`,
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
