import { digest, type GateSpec, type PlanLimits } from '@helix/model';
import { quote } from '../documents/problem.ts';
import { getKey } from '../documents/values.ts';
import type { PhaseFolders } from '../folder/phase-folders.ts';
import { draftPhase, type Member } from '../phases/draft-phase.ts';
import type { Entry } from '../phases/entry.ts';
import type { Scope } from '../phases/scope.ts';
import { GATE_KEYS } from '../schema/phase-keys.ts';
import { keepToGrants } from './reach.ts';
import { keepToLimits } from './strictness.ts';
import { readTemplate, withTemplate } from './template.ts';

/** The keys by which a phase could be held to less than the project asks of it. */
const CONTROLS = [
  ...GATE_KEYS,
  'output',
  'max_retries',
  'timeout',
  'escalation',
  'budget',
  'requires_approval',
  'optional',
  'env',
] as const;

/** A phase of a plan as the plan asks for it, and as the project alone would have it. */
export interface Proposal {
  /** With only the plan's own keys. */
  entry: Entry;
  template: Entry;
  asked: Member['phase'];
  usual: Member['phase'];
  /** The gates that the plan itself adds. */
  added: GateSpec[];
  /** Those of them that the project does not define, and whose options are thus the plan's. */
  invented: GateSpec[];
}

/** Drafts a phase that a plan asks for, and refuses whatever goes beyond the plan's terms. */
export function draftGenerated(
  entry: Entry,
  folders: PhaseFolders,
  scope: Scope,
  terms: PlanLimits,
): Member {
  checkNames(entry, scope);
  const template = readTemplate(terms.template, entry.place);
  const member = draftPhase(withTemplate(entry, template), folders, scope);
  const plain = withTemplate(without(entry, CONTROLS), template);
  const usual = draftPhase(plain, folders, scope).phase;
  // The template's gates replace those of the template's type, but not those of any other.
  if (plain.type !== template.type) {
    const ofType = draftPhase(without(plain, GATE_KEYS), folders, scope).phase;
    usual.gates = [...ofType.gates, ...missingFrom(ofType.gates, usual.gates)];
  }

  const asked = member.phase;
  const added = missingFrom(usual.gates, asked.gates);
  const defined = new Set(Object.values(scope.rules.gates).map((gate) => digest(gate)));
  const invented = added.filter((gate) => !defined.has(digest(gate)));
  const proposal = { entry, template, asked, usual, added, invented };
  keepToLimits(proposal, terms, scope);
  keepToGrants(proposal, terms, scope);
  asked.gates = [...usual.gates, ...added];
  asked.outputs = [...new Set([...usual.outputs, ...asked.outputs])];
  asked.checksTree ||= usual.checksTree;
  asked.inputRules = asked.inputRules.map((rule) => ({
    ...rule,
    phase: getKey(terms.earlier, rule.phase.slice(scope.prefix.length)) ?? rule.phase,
  }));
  // To the steps that follow, a list of gates would mean that the defaults have been replaced.
  return { ...member, entry: withTemplate(without(entry, GATE_KEYS), template) };
}

function checkNames({ type, keys, place }: Entry, { rules }: Scope): void {
  if (type !== null && !getKey(rules.types, type)) {
    const known = Object.keys(rules.types).join(', ');
    place.at('type').error(`there is no type ${quote(type)}. The types are ${known}.`);
  }
  // The installation's config/ also holds env.sh, where people keep their keys.
  if (keys.template !== undefined && !keys.template.endsWith('.md')) {
    place.at('template').error("a plan's template must be a Markdown file.");
  }
  for (const key of ['dynamic_phase_template', 'grants'] as const) {
    if (key in keys) place.key(key).error(`only the project may set ${key}. Remove it.`);
  }
}

function without(entry: Entry, names: readonly string[]): Entry {
  const keep = <T extends object>(keys: T): T =>
    Object.fromEntries(Object.entries(keys).filter(([key]) => !names.includes(key))) as T;
  return { ...entry, keys: keep(entry.keys), written: keep(entry.written) };
}

function missingFrom(present: GateSpec[], gates: GateSpec[]): GateSpec[] {
  const keyOf = ({ type, options }: GateSpec): string => digest([type, options]);
  const known = new Set(present.map(keyOf));
  return gates.filter((gate) => !known.has(keyOf(gate)));
}
