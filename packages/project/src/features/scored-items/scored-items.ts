// Prepares a phase whose batch is scored item by item, and checks the agents that repair it.
import { type AgentWork, agentWorkOf } from '@helix/model';
import { checkAgentName } from '../../config/agents.ts';
import type { Rules } from '../../config/rules.ts';
import { didYouMean } from '../../documents/did-you-mean.ts';
import type { SourceLocation } from '../../documents/source-location.ts';
import type { GateOptions } from '../../gates/options.ts';
import { modelErrors } from '../../phases/agents.ts';
import { gatesLocation } from '../../phases/draft-phase.ts';
import type { RawPhase } from '../../phases/raw-phase.ts';
import type { Feature, PhaseDraft, PhaseList } from '../../phases/scope.ts';
import { unknownPlaceholders } from './item-template.ts';

type Options = GateOptions['scored_items'];

export const scoredItems: Feature = { finish: prepareRepairs };

/** Has the weak items of a phase with `scored_items` repaired before its gates run. */
function prepareRepairs({ raw, phase }: PhaseDraft, { scope: { rules } }: PhaseList): void {
  const [gate, second] = phase.gates.filter(({ type }) => type === 'scored_items');
  if (!gate) return;
  const location = gatesLocation(raw);
  if (second) location.error('a phase has one batch. Give each scored_items a phase of its own.');
  if (!phase.work || phase.bench) {
    location.error(
      'scored_items needs a phase whose command or agent makes a batch, with no bench.',
    );
    return;
  }
  phase.merge = 'items';

  const given = gate.options as Options;
  for (const name of [given.agent, given.fallback]) {
    if (name !== undefined) checkAgentName(name, rules.agents, location);
  }
  warnOfTypos(given, location);
  // The merge knows the phase but not its project, so the defaults are written into the gate.
  const options = phase.work.kind === 'command' ? withUsualAgent(given, raw, rules) : given;
  gate.options = options;

  const own = agentWorkOf(phase);
  const repairers = [
    { agent: options.agent, model: options.model ?? null },
    { agent: options.fallback, model: null },
  ];
  for (const { agent, model } of options.retry_budget > 0 ? repairers : []) {
    if (agent === undefined || agent === own?.agent) continue;
    const work = { kind: 'agent', agent, model } as AgentWork;
    for (const error of modelErrors({ work, escalation: [], budget: phase.budget }, rules)) {
      location.error(error);
    }
  }
}

/** Only the batch shows which fields its items have, so a typo can't be an error before it is made. */
function warnOfTypos(options: Options, location: SourceLocation): void {
  const { prompt_template: template = '', vars, field, score_field: scoreField } = options;
  const fields = ['id', 'score', options.id_field, field, scoreField ?? 'score'];
  const known = [...Object.keys(vars), ...fields, ...Object.keys(options.skip_when)];
  const values = Object.fromEntries(known.map((name) => [name, '']));
  for (const name of unknownPlaceholders(template, values)) {
    const meant = name.includes('.') ? null : didYouMean(name, known);
    if (meant === null) continue;
    location.warn(
      `prompt_template has {${name}}, and the phase fails unless its items have that field. ` +
        `Did you mean {${meant}}?`,
    );
  }
}

/** The agent and the model that the phase would have if it had no `run`. */
function withUsualAgent(options: Options, { keys }: RawPhase, rules: Rules): Options {
  if (options.agent !== undefined) return options;
  const agent = keys.agent ?? rules.defaults.agent;
  const usual = agent === rules.defaults.agent ? rules.defaults.model : null;
  const model = rules.forcedModel ?? options.model ?? keys.model ?? usual;
  return { ...options, ...(agent !== null && { agent }), ...(model !== null && { model }) };
}
