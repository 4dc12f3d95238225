import { type AgentWork, agentWorkOf } from '@helix/model';
import type { Place } from '../documents/place.ts';
import type { GateOptions } from '../gates/options.ts';
import { nearest } from '../nearest.ts';
import { unknownPlaceholders } from '../review/item-template.ts';
import { checkAgentName } from '../rules/agents.ts';
import type { Rules } from '../rules/rules.ts';
import { GATE_KEYS } from '../schema/phase-keys.ts';
import { modelFaults } from './agent-models.ts';
import type { Member } from './draft-phase.ts';
import type { Entry } from './entry.ts';
import type { Scope } from './scope.ts';

type Options = GateOptions['scored_items'];

/** Has the weak items of a phase with `scored_items` repaired before its gates run. */
export function prepareRepairs({ entry, phase }: Member, { rules }: Scope): void {
  const [gate, second] = phase.gates.filter(({ type }) => type === 'scored_items');
  if (!gate) return;
  const place = entry.place.at(GATE_KEYS.find((key) => key in entry.keys) ?? 'type');
  if (second) place.error('a phase has one batch. Give each scored_items a phase of its own.');
  if (!phase.work || phase.bench) {
    place.error('scored_items needs a phase whose command or agent makes a batch, with no bench.');
    return;
  }
  phase.merge = 'items';

  const given = gate.options as Options;
  for (const name of [given.agent, given.fallback]) {
    if (name !== undefined) checkAgentName(name, rules.agents, place);
  }
  warnOfSlips(given, place);
  // The merge knows the phase but not its project, so the defaults are written into the gate.
  const options = phase.work.kind === 'command' ? withUsualAgent(given, entry, rules) : given;
  gate.options = options;

  const own = agentWorkOf(phase);
  const repairers = [
    { agent: options.agent, model: options.model ?? null },
    { agent: options.fallback, model: null },
  ];
  for (const { agent, model } of options.retry_budget > 0 ? repairers : []) {
    if (agent === undefined || agent === own?.agent) continue;
    const work = { kind: 'agent', agent, model } as AgentWork;
    for (const fault of modelFaults({ work, escalation: [], budget: phase.budget }, rules)) {
      place.error(fault);
    }
  }
}

/** Only the batch shows which fields its items have, so a slip can't be an error before it is made. */
function warnOfSlips(options: Options, place: Place): void {
  const { prompt_template: template = '', vars, field, score_field: scoreField } = options;
  const fields = ['id', 'score', options.id_field, field, scoreField ?? 'score'];
  const known = [...Object.keys(vars), ...fields, ...Object.keys(options.skip_when)];
  const values = Object.fromEntries(known.map((name) => [name, '']));
  for (const name of unknownPlaceholders(template, values)) {
    const meant = name.includes('.') ? null : nearest(name, known);
    if (meant === null) continue;
    place.warn(
      `prompt_template has {${name}}, and the phase fails unless its items have that field. ` +
        `Did you mean {${meant}}?`,
    );
  }
}

/** The agent and the model that the phase would have if it had no `run`. */
function withUsualAgent(options: Options, { keys }: Entry, rules: Rules): Options {
  if (options.agent !== undefined) return options;
  const agent = keys.agent ?? rules.defaults.agent;
  const usual = agent === rules.defaults.agent ? rules.defaults.model : null;
  const model = rules.forcedModel ?? options.model ?? keys.model ?? usual;
  return { ...options, ...(agent !== null && { agent }), ...(model !== null && { model }) };
}
