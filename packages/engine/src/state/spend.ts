import { knownUsd, type Usage } from '@helix/model';
import type { Spend } from './records.ts';

export const NO_SPEND: Spend = Object.freeze({ usd: 0, tokens: 0, unpriced: 0, partial: 0 });

export function spendOf(usage: Usage | null): Spend {
  if (!usage) return NO_SPEND;
  const unpricedTokens = (usage.models ?? [usage])
    .filter(({ usd }) => usd === null)
    .reduce((sum, part) => sum + part.inputTokens + part.outputTokens, 0);
  return {
    usd: knownUsd(usage),
    tokens: usage.inputTokens + usage.outputTokens,
    ...(unpricedTokens > 0 && { unpricedTokens }),
    unpriced: Number(usage.usd === null),
    partial: Number(usage.atLeast),
    ...(usage.estimated && { estimated: 1 }),
  };
}

export function addSpend(a: Spend, b: Spend, sign: 1 | -1 = 1): Spend {
  const unpricedTokens = (a.unpricedTokens ?? 0) + sign * (b.unpricedTokens ?? 0);
  const estimated = (a.estimated ?? 0) + sign * (b.estimated ?? 0);
  return {
    ...(estimated !== 0 && { estimated }),
    ...(unpricedTokens !== 0 && { unpricedTokens }),
    // Without rounding, ten attempts at $0.10 would leave a budget of $1 unspent.
    usd: Math.round((a.usd + sign * b.usd) * 1e9) / 1e9,
    tokens: a.tokens + sign * b.tokens,
    unpriced: a.unpriced + sign * b.unpriced,
    partial: a.partial + sign * b.partial,
  };
}
