import { digest, type GateSpec, type PlanLimits } from '@helix/model';
import { quote } from '../../documents/problem.ts';
import { getKey } from '../../documents/values.ts';
import type { PhaseFolders } from '../../folder/phase-folders.ts';
import { draftPhase } from '../../phases/draft-phase.ts';
import type { RawPhase } from '../../phases/raw-phase.ts';
import type { PhaseDraft, Scope } from '../../phases/scope.ts';
import { enforceGrants } from './enforce-grants.ts';
import { enforceLimits } from './enforce-limits.ts';
import { readTemplate, withTemplate } from './template.ts';

/** The keys by which a phase could be held to less than the project asks of it. */
const CONTROLS = [
  'gates',
  'output',
  'max_retries',
  'timeout',
  'escalation',
  'budget',
  'requires_approval',
  'optional',
  'env',
] as const;

/** Drafts a phase that a plan asks for, and refuses whatever goes beyond the plan's limits. */
export function draftGenerated(
  raw: RawPhase,
  folders: PhaseFolders,
  scope: Scope,
  planLimits: PlanLimits,
): PhaseDraft {
  checkNames(raw, scope);
  const template = readTemplate(planLimits.template, raw.location, scope);
  const draft = draftPhase(withTemplate(raw, template), folders, scope);
  const plain = withTemplate(without(raw, CONTROLS), template);
  const usual = draftPhase(plain, folders, scope).phase;
  // The template's gates replace those of the template's type, but not those of any other.
  if (plain.type !== template.type) {
    const ofType = draftPhase(without(plain, ['gates']), folders, scope).phase;
    usual.gates = [...ofType.gates, ...missingFrom(ofType.gates, usual.gates)];
  }

  const asked = draft.phase;
  const added = missingFrom(usual.gates, asked.gates);
  const defined = new Set(Object.values(scope.rules.gates).map((gate) => digest(gate)));
  const invented = added.filter((gate) => !defined.has(digest(gate)));
  const proposal = { raw, template, asked, usual, added, invented };
  enforceLimits(proposal, planLimits, scope);
  enforceGrants(proposal, planLimits, scope);
  asked.gates = [...usual.gates, ...added];
  asked.outputs = [...new Set([...usual.outputs, ...asked.outputs])];
  asked.checksTree ||= usual.checksTree;
  asked.inputRules = asked.inputRules.map((rule) => ({
    ...rule,
    phase: getKey(planLimits.earlier, rule.phase.slice(scope.prefix.length)) ?? rule.phase,
  }));
  // To the steps that follow, a list of gates would mean that the defaults have been replaced.
  return { ...draft, raw: withTemplate(without(raw, ['gates']), template) };
}

function checkNames({ type, keys, location }: RawPhase, { rules }: Scope): void {
  if (type !== null && !getKey(rules.types, type)) {
    const known = Object.keys(rules.types).join(', ');
    location.at('type').error(`there is no type ${quote(type)}. The types are ${known}.`);
  }
  // The installation's config/ also holds env.sh, where people keep their keys.
  if (keys.template !== undefined && !keys.template.endsWith('.md')) {
    location.at('template').error("a plan's template must be a Markdown file.");
  }
  for (const key of ['dynamic_phase_template', 'grants'] as const) {
    if (key in keys) location.key(key).error(`only the project may set ${key}. Remove it.`);
  }
}

function without(raw: RawPhase, names: readonly string[]): RawPhase {
  const keep = <T extends object>(keys: T): T =>
    Object.fromEntries(Object.entries(keys).filter(([key]) => !names.includes(key))) as T;
  return { ...raw, keys: keep(raw.keys), written: keep(raw.written) };
}

function missingFrom(present: GateSpec[], gates: GateSpec[]): GateSpec[] {
  const keyOf = ({ type, options }: GateSpec): string => digest([type, options]);
  const known = new Set(present.map(keyOf));
  return gates.filter((gate) => !known.has(keyOf(gate)));
}
