// Times, costs and Markdown, as the API's answers show them.
import type { Cost } from '@helix/client';
import { addSpend, type RunRecord, type Spend, spendOf } from '@helix/engine';
import { fenced, formatCost, truncate } from '@helix/text';

const MAX_BLOCK_CHARACTERS = 4000;
export const NO_SPEND: Spend = { usd: 0, tokens: 0, unpriced: 0, partial: 0 };

export function isoTime(time: number): string;
export function isoTime(time: number | null): string | null;
export function isoTime(time: number | null): string | null {
  return time === null ? null : new Date(time).toISOString();
}

export function costOf({ usd, tokens, unpriced, partial, estimated }: Spend): Cost {
  const isUnknown = unpriced > 0 && usd === 0;
  return {
    // Rounding hides the noise that adding binary fractions leaves.
    usd: isUnknown ? null : Math.round(usd * 1e8) / 1e8,
    tokens,
    at_least: partial > 0 || (unpriced > 0 && !isUnknown),
    ...(estimated && { estimated: true }),
  };
}

export function costOfRuns(runs: RunRecord[]): Cost {
  const spends = runs.flatMap(({ usage }) => (usage ? spendOf(usage) : []));
  return costOf(spends.reduce((sum, spend) => addSpend(sum, spend), NO_SPEND));
}

export function describeCost(cost: Cost): string {
  return formatCost(cost) || 'none';
}

/** JSON leaves some characters as they are that YAML forbids, or that Python splits lines at. */
export function oneLineJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[\u007f-\u009f\u2028\u2029\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A block of Markdown, short enough for a chat's reply or a pull request. */
export function textBlock(text: string): string {
  return fenced(truncate(text, MAX_BLOCK_CHARACTERS), 'text');
}

/** The cells are Markdown already. */
export function table(head: string[], rows: (string | number)[][]): string {
  return [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
}
