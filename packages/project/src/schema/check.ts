import type * as z from 'zod';
import { edits, suggest } from '../documents/did-you-mean.ts';
import { quote } from '../documents/problem.ts';
import type { SourceLocation } from '../documents/source-location.ts';
import { asTyped, isMapping } from '../documents/values.ts';
import type { UnknownKey } from './collections.ts';

/**
 * Reads `value` by `schema`, or reports why not and returns undefined. `name` is what messages
 * call the value. Unknown keys are reported and taken out of `value`.
 */
export function check<Value>(
  schema: z.ZodType<Value>,
  value: unknown,
  location: SourceLocation,
  name: string,
): Value | undefined {
  for (;;) {
    const result = schema.safeParse(value);
    if (result.success) return result.data;
    const { issues = [] } = schema.safeParse(value, { reportInput: true }).error ?? {};
    // An unknown key hides the other faults of its mapping, so these go first.
    if (dropUnknownKeys(issues, location)) continue;
    for (const issue of issues) location.at(...issue.path).error(describe(issue, name));
    return undefined;
  }
}

function dropUnknownKeys(issues: z.core.$ZodIssue[], location: SourceLocation): boolean {
  let dropped = false;
  for (const issue of issues) {
    if (issue.code !== 'custom' || !issue.params?.owner) continue;
    const { owner, key, known } = issue.params as UnknownKey;
    reportUnknownKey(key, known, location.key(...issue.path));
    dropped = Reflect.deleteProperty(owner, key);
  }
  return dropped;
}

function describe({ path, message, input, code }: z.core.$ZodIssue, name: string): string {
  const subject = [name, ...path.filter((step) => typeof step === 'string')].join('.');
  if (code === 'custom') return `${subject} ${message}.`;
  if (input === undefined) return `${subject} is missing. It ${message}.`;
  return `${subject} ${message}, but is ${describeValue(input)}.`;
}

export function describeValue(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (isMapping(value)) return 'a mapping';
  const typed = asTyped(value);
  return typeof typed === 'string' ? quote(typed) : 'empty';
}

/** Ignoring a slip in one of these would drop a check or change the order, so it is an error. */
const GUARDED_KEYS: [key: string, edits: number][] = [
  ['depends_on', 2],
  ['input_from', 2],
  ['quality_gate', 2],
  ['requires_approval', 2],
  ['gates', 1],
];

/**
 * These change what runs, and what it may reach or spend. Many ordinary words are close to them, so
 * a slip counts only where the key could stand. `also` has other tools' words for the same.
 */
const DECISIVE_KEYS: { key: string; edits: number; also?: string[] }[] = [
  { key: 'when', edits: 1, also: ['if', 'condition', 'only_if', 'skip_if', 'unless'] },
  { key: 'for_each', edits: 2, also: ['each', 'loop', 'matrix', 'with_items'] },
  { key: 'sequential', edits: 2 },
  { key: 'candidates', edits: 2 },
  { key: 'pick', edits: 1 },
  { key: 'params', edits: 1, also: ['parameters'] },
  { key: 'choices', edits: 2, also: ['enum', 'options'] },
  { key: 'default', edits: 2 },
  { key: 'repeat', edits: 2 },
  { key: 'sandbox', edits: 2 },
  { key: 'network', edits: 2 },
  { key: 'budget', edits: 2, also: ['budget_usd', 'budget_tokens', 'max_budget'] },
  { key: 'tokens', edits: 1 },
  { key: 'usd', edits: 1 },
];

/** Spelt rightly but in the wrong place, as after a slip of indentation, these are errors too. */
const MISPLACED = ['when', 'for_each', 'candidates', 'repeat', 'sandbox', 'budget'];

function guardedKeyFor(written: string, known: readonly string[]): string | undefined {
  const typed = written.toLowerCase();
  const [guarded] = GUARDED_KEYS.find(([name, max]) => edits(typed, name) <= max) ?? [];
  const decisive = DECISIVE_KEYS.find(({ key, edits: max, also = [] }) =>
    known.includes(key)
      ? edits(typed, key) <= max || also.includes(typed)
      : typed === key && MISPLACED.includes(key),
  );
  return guarded ?? decisive?.key;
}

export function reportUnknownKey(
  key: string,
  known: readonly string[],
  location: SourceLocation,
): void {
  // Such keys are the usual place for anchors.
  if (key.startsWith('x-')) return;
  const guarded = guardedKeyFor(key, known);
  if (guarded !== undefined) {
    const advice = known.includes(guarded)
      ? `Did you mean "${guarded}"?`
      : `"${guarded}" is a key of a phase: check its spelling and indentation.`;
    location.error(`the key ${quote(key)} is not known here. ${advice}`);
  } else if (key === 'verify_agent') {
    location.warn('the check of verify_agent does not run. Use gates, or add a review phase.');
  } else {
    location.warn(`the key ${quote(key)} is not known, and is ignored.${suggest(key, known)}`);
  }
}
