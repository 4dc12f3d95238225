import { truncate } from '@helix/text';
import type { Details } from './gate.ts';

const MAX_LENGTH = 32_000;
const MAX_DEPTH = 6;
/** Ever tighter limits on the items of a list and the characters of a text. */
const STEPS = [
  [200, 4000],
  [50, 500],
  [20, 200],
  [5, 100],
] as const;

/** Details go into Redis and into prompts, and much of them comes from the attempt. */
export function bounded(details: Details): Details {
  for (const [items, characters] of STEPS) {
    const cut = cutDown(details, items, characters, 0) as Details;
    if (JSON.stringify(cut).length <= MAX_LENGTH) return cut;
  }
  return { omitted: 'The details were too large to keep.' };
}

function cutDown(value: unknown, items: number, characters: number, depth: number): unknown {
  if (typeof value === 'string') return truncate(value, characters);
  if (typeof value !== 'object' || value === null) return value;
  if (depth === MAX_DEPTH) return '…';
  const inner = (item: unknown): unknown => cutDown(item, items, characters, depth + 1);
  if (Array.isArray(value)) {
    const rest = value.length - items;
    return [...value.slice(0, items).map(inner), ...(rest > 0 ? [`… and ${rest} more`] : [])];
  }
  const entries = Object.entries(value).slice(0, Math.max(items, 20));
  return Object.fromEntries(entries.map(([key, item]) => [truncate(key, 200), inner(item)]));
}
