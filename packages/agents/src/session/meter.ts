import { type Budget, knownUsd, type ModelUsage, type Price, type Usage } from '@helix/model';

/** What one model was given and wrote. `input` includes `cachedInput`. */
export interface Tokens {
  model: string | null;
  /** The name to price it by if the model has no price of its own. */
  family?: string | undefined;
  input: number;
  cachedInput: number;
  output: number;
  /** The agent's own figure for this part. */
  usd?: number | null | undefined;
  /** A guess, which may be too high. */
  isEstimated?: boolean;
}

export interface Reading {
  /** Everything so far, in as many parts as the agent tells apart. */
  tokens: Tokens[];
  /** The agent's own figure. */
  usd?: number | null | undefined;
  /** Nothing more will be used. */
  final: boolean;
}

const CHARACTERS_PER_TOKEN = 4;
/** No attempt uses this many tokens or dollars, and sums of such figures are still exact. */
const MAX_AMOUNT = 1e12;

/** Turns an agent's readings into priced usage. */
export class Meter {
  readonly #model: string | null;
  readonly #prices: Map<string, Price>;
  readonly #report: (usage: Usage) => void;
  /** Of the attempt's earlier conversation. */
  #carried: ModelUsage[] = [];
  #latest: ModelUsage[] | null = null;
  #isEstimated = { carried: false, latest: false };

  constructor(model: string | null, prices: Record<string, Price>, report: (usage: Usage) => void) {
    this.#model = model;
    this.#prices = new Map(Object.entries(prices));
    this.#report = report;
  }

  get hasReading(): boolean {
    return this.#latest !== null;
  }

  get hasUsedNothing(): boolean {
    return this.#latest?.every((part) => part.inputTokens + part.outputTokens === 0) ?? false;
  }

  /** From here on, readings are those of a new conversation, and count from zero. */
  carryOver(): void {
    this.#carried = [...this.#carried, ...(this.#latest ?? [])];
    this.#latest = null;
    this.#isEstimated.carried ||= this.#isEstimated.latest;
  }

  /** A figure that can't be true is left out: a negative one would give a budget back. */
  read({ tokens, usd, final }: Reading): void {
    const isWhole = tokens.every(({ input, output }) => [input, output].every(isAmount));
    const priced = tokens.map(withValidCounts).map((part) => ({
      model: part.model ?? this.#model,
      inputTokens: part.input,
      outputTokens: part.output,
      usd: isAmount(part.usd) ? part.usd : this.#price(part),
    }));
    this.#latest = isAmount(usd) ? sharedOut(usd, priced, this.#model) : priced;
    this.#isEstimated.latest = tokens.some((part) => part.isEstimated);
    const models = byModel([...this.#carried, ...this.#latest]);
    const [busiest] = models;
    // A helper model without a price must not hide what the main one has cost.
    const isUnpriced = busiest?.usd === null;
    this.#report({
      usd: isUnpriced ? null : sum(models.map((part) => part.usd ?? 0)),
      inputTokens: sum(models.map((part) => part.inputTokens)),
      outputTokens: sum(models.map((part) => part.outputTokens)),
      model: busiest?.model ?? this.#model,
      atLeast: !final || !isWhole || (!isUnpriced && models.some((part) => part.usd === null)),
      ...((this.#isEstimated.carried || this.#isEstimated.latest) && { estimated: true }),
      ...(models.length > 1 && { models }),
    });
  }

  #price({ model, family, input, cachedInput, output }: Tokens): number | null {
    if (input + output === 0) return 0;
    // Servers answer with dated names that the table lacks, so the name asked for serves too.
    const names = [model, this.#model, family];
    const price = names.map((name) => this.#prices.get(name ?? '')).find(Boolean);
    if (!price) return null;
    const fresh = (input - cachedInput) * price.input + output * price.output;
    return (fresh + cachedInput * (price.cachedInput ?? price.input)) / 1e6;
  }
}

/** The agent's own total, divided by what each part is known to cost, or else by its tokens. */
function sharedOut(usd: number, parts: ModelUsage[], model: string | null): ModelUsage[] {
  const isPriced = parts.every((part) => part.usd !== null);
  const weights = parts.map((it) => (isPriced ? (it.usd ?? 0) : it.inputTokens + it.outputTokens));
  const total = sum(weights);
  if (total > 0)
    return parts.map((part, at) => ({ ...part, usd: usd * ((weights[at] ?? 0) / total) }));
  const [first = { model, inputTokens: 0, outputTokens: 0 }, ...others] = parts;
  return [{ ...first, usd }, ...others];
}

/** One part for each model, the one that wrote most first. A reply of unknown cost must not void the others' sum. */
function byModel(parts: ModelUsage[]): ModelUsage[] {
  const models = new Map<string, ModelUsage>();
  for (const part of parts) {
    const key = JSON.stringify([part.model, part.usd === null]);
    const known = models.get(key);
    models.set(
      key,
      known
        ? {
            model: part.model,
            inputTokens: known.inputTokens + part.inputTokens,
            outputTokens: known.outputTokens + part.outputTokens,
            usd: part.usd === null ? null : (known.usd ?? 0) + part.usd,
          }
        : part,
    );
  }
  const used = [...models.values()].filter(
    (it) => it.inputTokens + it.outputTokens + (it.usd ?? 0) > 0,
  );
  return used.sort((a, b) => b.outputTokens - a.outputTokens);
}

/** For agents that count nothing themselves, so that a token budget still holds them. */
export function estimateTokens(inputCharacters: number, outputCharacters: number): Tokens {
  return {
    model: null,
    input: Math.ceil(inputCharacters / CHARACTERS_PER_TOKEN),
    cachedInput: 0,
    output: Math.ceil(outputCharacters / CHARACTERS_PER_TOKEN),
  };
}

export function reaches(usage: Usage, cap: Budget | null): boolean {
  const tokens = usage.inputTokens + usage.outputTokens;
  return tokens >= (cap?.tokens ?? Infinity) || knownUsd(usage) >= (cap?.usd ?? Infinity);
}

function withValidCounts(part: Tokens): Tokens {
  const count = (figure: number): number => (isAmount(figure) ? Math.ceil(figure) : 0);
  const input = count(part.input);
  const cachedInput = Math.min(count(part.cachedInput), input);
  return { ...part, input, cachedInput, output: count(part.output) };
}

export function isAmount(figure: number | null | undefined): figure is number {
  return typeof figure === 'number' && figure >= 0 && figure < MAX_AMOUNT;
}

export function tokensIn(parts: Tokens[]): number {
  return sum(parts.map(({ input, output }) => input + output));
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
