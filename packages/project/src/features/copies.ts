// `for_each` and `candidates` have copies of a phase do its work. The phase becomes their parent,
// which keeps its place in the graph, its budget and its approval, and merges their results.
import { digest, type Phase, type ReducerKind, valueText } from '@helix/model';

const PLAIN_WORD = /^[A-Za-z0-9][\w.-]{0,39}$/;
const LABEL_LENGTH = 60;

/** The phase with nothing left to do itself but `merge`. */
export function parentOfCopies(phase: Phase, merge: ReducerKind): Phase {
  const { panel: _panel, selection: _selection, plansItself: _plansItself, ...rest } = phase;
  return {
    ...rest,
    children: [],
    merge,
    type: null,
    work: null,
    demo: null,
    bench: null,
    gates: [],
    outputs: [],
    maxRetries: 0,
    escalation: phase.escalation.filter(({ kind }) => kind === 'human'),
  };
}

/** The phase and all below it, moved to `id`. Each of them gets `shared`. */
export function copyOf(phase: Phase, id: string, shared: Pick<Phase, 'item' | 'sees'>): Phase {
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

/** The ids of the copies that stand for `values`. Each comes from its value, and not from its place. */
export function copyIds(parent: string, values: readonly unknown[]): string[] {
  const counts = new Map<string, number>();
  return values.map(keyOf).map((key) => {
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return `${parent}/${count === 1 ? key : `${key}~${count}`}`;
  });
}

export function labelOf(value: unknown): string {
  const { name, id } = (typeof value === 'object' ? (value ?? {}) : {}) as Record<string, unknown>;
  const text = valueText(name ?? id ?? value).replace(/[\s\p{Cc}]+/gu, ' ');
  const characters = [...text.slice(0, 2 * LABEL_LENGTH + 2).trim()];
  return characters.slice(0, LABEL_LENGTH).join('') + (characters.length > LABEL_LENGTH ? '…' : '');
}

/** A plain word is its own key. No such word has a `~`. */
function keyOf(value: unknown): string {
  const text = valueText(value);
  if (PLAIN_WORD.test(text)) return text;
  const words = labelOf(value).match(/[A-Za-z0-9]+/g) ?? ['item'];
  return `${words.join('-').slice(-32).replace(/^-/, '')}~${digest(value).slice(0, 8)}`;
}
