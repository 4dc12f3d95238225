// `for_each` and `candidates` have copies of a phase do its work. The phase becomes their parent,
// which keeps its place in the graph, its budget and its approval, and makes one result of theirs.
import { digest } from './digest.ts';
import { ITEM_VARIABLE, namesVariable, paramVariable, valueText } from './params.ts';
import type { Candidates, ForEach, GateSpec, Item, Phase } from './phase.ts';

const PLAIN_ITEM = /^[A-Za-z0-9][\w.-]{0,39}$/;
const LABEL_LENGTH = 60;

/** The phase as its project has it, whatever it has handed to copies since. */
export function asWritten(phase: Phase): Phase {
  return phase.original ?? phase;
}

/** The phase as the parent of `copies`. */
export function handOver(phase: Phase, copies: Phase[]): Phase {
  const original = asWritten(phase);
  const { panel: _panel, selection: _selection, plansItself: _plansItself, ...rest } = original;
  return {
    ...rest,
    original,
    children: copies,
    merge: original.forEach ? 'each' : 'pick',
    type: null,
    work: null,
    demo: null,
    bench: null,
    gates: [],
    outputs: [],
    maxRetries: 0,
    // It is the items that are optional. A job that drops those which have passed is no success.
    optional: original.optional && !original.forEach,
    escalation: original.escalation.filter(({ kind }) => kind === 'human'),
    // Approving a candidate is approving the phase's result.
    requiresApproval: original.requiresApproval && original.candidates?.pick !== 'person',
  };
}

/** A condition that names the item is asked about each item, and any other once for the phase. */
export function ownCondition({ when, forEach }: Phase): string | undefined {
  return forEach && namesVariable(when, ITEM_VARIABLE) ? undefined : when;
}

/**
 * One copy for each item. Its id comes from the item and not from its place, and it does not see
 * the list, so `--resume` finds its result whatever happens to the other items.
 */
export function itemCopies(
  { forEach, when, ...phase }: Phase & { forEach: ForEach },
  values: readonly unknown[],
  sees?: Phase['sees'],
): Phase[] {
  const isForItems = ownCondition({ ...phase, forEach, when }) === undefined;
  const template = withoutParam({ ...phase, ...(isForItems && when && { when }) }, forEach.param);
  const ids = distinct(values.map(keyOf)).map((key) => `${phase.id}/${key}`);
  return ids.map((id, index) => {
    const item = { value: values[index] };
    return {
      ...copyOf(template, id, { item, ...(sees && { sees: { ...phase.sees, ...sees } }) }),
      name: `${phase.name}: ${labelOf(item)}`,
      dependsOn: forEach.sequential ? ids.slice(Math.max(index - 1, 0), index) : [],
    };
  });
}

/** No candidate is escalated: another may well pass. */
export function candidateCopies({
  candidates,
  when: _when,
  ...phase
}: Phase & { candidates: Candidates }): Phase[] {
  const keys = distinct(candidates.agents.map(({ key }) => keyOf(key)));
  return candidates.agents.map(({ key, agent, model }, index) => ({
    ...copyOf(phase, `${phase.id}/${keys[index]}`, {}),
    work: phase.work?.kind === 'agent' ? { ...phase.work, agent, model } : phase.work,
    candidate: key,
    optional: true,
    escalation: [],
    requiresApproval: candidates.pick === 'person',
  }));
}

/** A repository's tests need no item, unless their command names it. Any other command may read it. */
export function isSameForAllItems(gate: GateSpec): boolean {
  return gate.type === 'tests_pass' && !namesVariable(gate, ITEM_VARIABLE);
}

function labelOf({ value }: Item): string {
  const { name, id } = (typeof value === 'object' ? (value ?? {}) : {}) as Record<string, unknown>;
  const text = valueText(name ?? id ?? value).replace(/[\s\p{Cc}]+/gu, ' ');
  const characters = [...text.slice(0, 2 * LABEL_LENGTH + 2).trim()];
  return characters.slice(0, LABEL_LENGTH).join('') + (characters.length > LABEL_LENGTH ? '…' : '');
}

/** The phase and all below it, moved to `id`. Each of them gets `shared`. */
function copyOf(phase: Phase, id: string, shared: Pick<Phase, 'item' | 'sees'>): Phase {
  const moved = (old: string): string =>
    `${old}/`.startsWith(`${phase.id}/`) ? id + old.slice(phase.id.length) : old;
  const copy = (it: Phase): Phase => ({
    ...it,
    ...shared,
    isCopy: true,
    id: moved(it.id),
    dependsOn: it.dependsOn.map(moved),
    children: it.children.map(copy),
    inputRules: it.inputRules.map((rule) => ({ ...rule, phase: moved(rule.phase) })),
    gates: it.gates.map((gate) =>
      gate.owners ? { ...gate, owners: gate.owners.map(moved) } : gate,
    ),
    rework: it.rework && { ...it.rework, phase: moved(it.rework.phase) },
    ...(it.forEach?.file && {
      forEach: { ...it.forEach, file: { ...it.forEach.file, phase: moved(it.forEach.file.phase) } },
    }),
    ...(it.selection && {
      selection: {
        ...it.selection,
        candidates: it.selection.candidates.map((one) => ({ ...one, phase: moved(one.phase) })),
      },
    }),
  });
  return { ...copy(phase), dependsOn: [], requiresApproval: false, rework: null, budget: null };
}

/** An item sees the parameter that lists it only if its phase asks for that by name. */
function withoutParam(phase: Phase, name: string | undefined): Phase {
  const { params, children: _children, ...own } = phase;
  if (name === undefined || !params || namesVariable(own, paramVariable(name))) return phase;
  const others = Object.entries(params).filter(([key]) => key !== name);
  return { ...phase, params: others.length > 0 ? Object.fromEntries(others) : undefined };
}

/** A plain word is its own key. No such word has a `~`. */
function keyOf(value: unknown): string {
  const text = valueText(value);
  if (PLAIN_ITEM.test(text)) return text;
  const words = labelOf({ value }).match(/[A-Za-z0-9]+/g) ?? ['item'];
  return `${words.join('-').slice(-32).replace(/^-/, '')}~${digest(value).slice(0, 8)}`;
}

function distinct(keys: string[]): string[] {
  const counts = new Map<string, number>();
  return keys.map((key) => {
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count === 1 ? key : `${key}~${count}`;
  });
}
