// A label trigger's limits: so many jobs at once, and so much a day. A job that runs has its whole
// budget set aside, so that jobs side by side can't spend more than the day has left.
import type { JobRecord } from '@helix/engine';
import type { Amount, IssueRecord, LabelTrigger } from './records.ts';

export const NOTHING: Amount = { usd: 0, tokens: 0 };
/** With less than this part of its share, a job would only stop halfway. */
const SMALLEST_PART = 0.1;

/** What one poll may still hand out. */
export class Allowance {
  /** Something had to wait for the budget. */
  isShort = false;
  readonly #share: Amount;
  #slots: number;
  #left: Amount;

  constructor({ daily, maxJobs }: Pick<LabelTrigger, 'daily' | 'maxJobs'>, spentToday: Amount) {
    this.#share = { usd: daily.usd / maxJobs, tokens: Math.ceil(daily.tokens / maxJobs) };
    this.#slots = maxJobs;
    this.#left = minus(daily, spentToday);
  }

  /** Counts a job that runs, and may still spend `rest`. */
  setAside(rest: Amount): void {
    this.#slots -= 1;
    this.#left = minus(this.#left, rest);
  }

  /** The budget of a new job, or null if that has to wait. */
  grant(): Amount | null {
    const { usd, tokens } = this.#share;
    const least = { usd: usd * SMALLEST_PART, tokens: tokens * SMALLEST_PART };
    const budget = {
      usd: Math.min(usd, this.#left.usd),
      tokens: Math.min(tokens, this.#left.tokens),
    };
    return this.#take(budget, least) ? budget : null;
  }

  /** Whether a job that has waited for a person may go on, and spend `rest`. */
  readmit(rest: Amount): boolean {
    // The limits may have been lowered since it started, and it must not wait for ever.
    const { usd, tokens } = this.#share;
    return this.#take(rest, {
      usd: Math.min(rest.usd, usd),
      tokens: Math.min(rest.tokens, tokens),
    });
  }

  #take(amount: Amount, least: Amount): boolean {
    if (this.#slots <= 0) return false;
    const fits = this.#left.usd >= least.usd - 1e-9 && this.#left.tokens >= least.tokens;
    if (fits) this.setAside(amount);
    else this.isShort = true;
    return fits;
  }
}

export function plus(a: Amount, b: Amount): Amount {
  return { usd: a.usd + b.usd, tokens: a.tokens + b.tokens };
}

/** Never below nothing. */
export function minus(a: Amount, b: Amount): Amount {
  return { usd: Math.max(a.usd - b.usd, 0), tokens: Math.max(a.tokens - b.tokens, 0) };
}

/** With that of the jobs which it resumes, as its budget counts it. */
export function spendOf({ spend, carried }: JobRecord): Amount {
  const tokens = (spend.unpricedTokens ?? 0) + (carried.unpricedTokens ?? 0);
  return { usd: spend.usd + carried.usd, tokens };
}

export function spentOn(day: string, issues: IssueRecord[]): Amount {
  return issues.flatMap(({ spent }) => (spent.day === day ? spent : [])).reduce(plus, NOTHING);
}
