import type { Budget, Price, Usage } from '@helix/model';

/** What one model was given and wrote. `input` includes `cachedInput`. */
export interface Tokens {
  model: string | null;
  /** The name to price it by if the model has no price of its own. */
  family?: string | undefined;
  input: number;
  cachedInput: number;
  output: number;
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

  constructor(model: string | null, prices: Record<string, Price>, report: (usage: Usage) => void) {
    this.#model = model;
    this.#prices = new Map(Object.entries(prices));
    this.#report = report;
  }

  /** A figure that can't be true is left out: a negative one would give a budget back. */
  read(reading: Reading): void {
    const { usd, final } = reading;
    const tokens = reading.tokens.map(withValidCounts);
    const isWhole = reading.tokens.every(({ input, output }) => [input, output].every(isAmount));
    const busiest = tokens.toSorted((a, b) => b.output - a.output)[0];
    this.#report({
      usd: isAmount(usd) ? usd : this.#price(tokens),
      inputTokens: sum(tokens.map((part) => part.input)),
      outputTokens: sum(tokens.map((part) => part.output)),
      model: busiest?.model ?? this.#model,
      atLeast: !final || !isWhole,
    });
  }

  #price(tokens: Tokens[]): number | null {
    let perMillion = 0;
    for (const { model, family, input, cachedInput, output } of tokens) {
      if (input + output === 0) continue;
      // Servers answer with dated names that the table lacks, so the name asked for serves too.
      const names = [model, this.#model, family];
      const price = names.map((name) => this.#prices.get(name ?? '')).find(Boolean);
      if (!price) return null;
      perMillion += (input - cachedInput) * price.input + output * price.output;
      perMillion += cachedInput * (price.cachedInput ?? price.input);
    }
    return perMillion / 1e6;
  }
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
  return tokens >= (cap?.tokens ?? Infinity) || (usage.usd ?? 0) >= (cap?.usd ?? Infinity);
}

function withValidCounts(part: Tokens): Tokens {
  const count = (figure: number): number => (isAmount(figure) ? Math.ceil(figure) : 0);
  const input = count(part.input);
  const cachedInput = Math.min(count(part.cachedInput), input);
  return { ...part, input, cachedInput, output: count(part.output) };
}

function isAmount(figure: number | null | undefined): figure is number {
  return typeof figure === 'number' && figure >= 0 && figure < MAX_AMOUNT;
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
