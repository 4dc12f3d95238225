import type { EscalationStep, Work } from '@helix/model';
import { quote } from '../documents/problem.ts';
import { checkAgentName, ESCALATION_WORDS } from '../rules/agents.ts';
import type { Rules } from '../rules/rules.ts';
import { placed } from '../schema/keys.ts';
import type { Entry } from './entry.ts';

export function readEscalation(
  { keys, place }: Entry,
  work: Work | null,
  rules: Rules,
): EscalationStep[] {
  const byAgent = work?.kind === 'agent';
  for (const step of placed(keys.escalation, place.at('escalation'))) {
    checkAgentName(step.value, rules.agents, step.place, ESCALATION_WORDS);
    if (!byAgent && Object.hasOwn(rules.agents, step.value)) {
      step.place.error(`no agent does this phase, so it can't be handed to ${quote(step.value)}.`);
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
