import { estimateTokens, type Tokens } from '../session/meter.ts';

/** For an agent's own system prompt and tools, which it never shows. Those measured had 1,300 to 21,000 tokens. */
const OWN_PROMPT_TOKENS = 20_000;

interface Request {
  /** The part of its context that the agent has shown. */
  shown: number;
  /** The whole of it, once the agent has stated a size. */
  stated?: number;
  /** How many characters the agent had written before it. */
  written: number;
}

/**
 * What an agent has used, going by what it shows over the protocol. Each request is charged for the whole
 * context. Until the agent states a size for that, the estimate errs high, so that a budget holds it.
 */
export class Estimate {
  readonly #requests: Request[] = [];
  #current: Request | null = null;
  #readCharacters: number;
  #writtenCharacters = 0;
  /** By how much the last size that the agent stated was above what it had shown. */
  #unshown: number | null = null;

  constructor(contextCharacters: number) {
    this.#readCharacters = contextCharacters;
  }

  get requestCount(): number {
    return this.#requests.length;
  }

  /** For all requests but the first `skipped`. */
  tokensAfter(skipped: number): Tokens {
    // A record of the first reply may come late, and a figure that is booked is not lowered until the end.
    const unshown = this.#requests.length > 1 ? OWN_PROMPT_TOKENS : 0;
    const requests = this.#requests.slice(skipped);
    const input = requests.reduce((sum, { shown, stated }) => sum + (stated ?? shown + unshown), 0);
    const written = this.#writtenCharacters - (requests[0]?.written ?? this.#writtenCharacters);
    return { ...estimateTokens(0, written), input, isEstimated: input > 0 };
  }

  /** Words, thoughts or a tool's input. */
  takeOutput(text: string): void {
    if (text === '') return;
    if (!this.#current) {
      this.#current = { shown: this.#shown(), written: this.#writtenCharacters };
      if (this.#unshown !== null) this.#current.stated = this.#shown() + this.#unshown;
      this.#requests.push(this.#current);
    }
    this.#writtenCharacters += text.length;
  }

  takeToolResult(text: string): void {
    this.#current = null;
    this.#readCharacters += text.length;
  }

  takeContextSize(tokens: number): void {
    if (!(tokens > 0)) return;
    this.#unshown = Math.max(tokens - this.#shown(), 0);
    // Only the first size says anything of earlier requests: a context grows, and is compacted.
    for (const request of this.#requests) request.stated ??= request.shown + this.#unshown;
    if (this.#current) this.#current.stated = tokens;
  }

  #shown(): number {
    return estimateTokens(this.#readCharacters + this.#writtenCharacters, 0).input;
  }
}
