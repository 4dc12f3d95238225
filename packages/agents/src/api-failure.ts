import type { Outcome } from './adapter.ts';
import { resetTimeIn } from './reset-time.ts';

/** A request to the model's server that failed. */
export interface ApiFailure {
  /** The HTTP status, if the agent gave it. */
  status: number | null;
  /** The error as the program or the server put it. Never anything that the model wrote. */
  message: string;
  until?: number | null;
}

/** For programs that report errors as text alone: the status that such a text stands for. */
const STATUS_BY_WORDING: [RegExp, number][] = [
  [/usage limit|rate.?limit|quota|too many requests|exhausted your|resource.exhausted/i, 429],
  [/unauthori[sz]ed|unauthenticated|not logged in|(log|sign) ?in again/i, 401],
  [/(invalid|incorrect|missing).{0,20}api.key|api.key.{0,20}(not valid|invalid|expired)/i, 401],
  [/model.{0,80}(not.found|not exist|not supported)|(unknown|invalid|not a valid) model/i, 404],
  [/high demand|at capacity|overloaded|internal (server )?error|unavailable|bad gateway/i, 503],
  [/fetch failed|disconnected|reconnecting|error sending request|timed out|socket hang up/i, 503],
  [/connection (error|failed|refused|reset|closed)|unable to connect|waiting for network/i, 503],
  [/\b(ECONN[A-Z]+|ENOTFOUND|ENETUNREACH|EAI_AGAIN|ETIMEDOUT)\b/, 503],
];

/** Tells apart the failures that waiting, a person or another attempt can mend. */
export function outcomeOfFailure(failure: ApiFailure, loginAdvice: string): Outcome {
  const reason = failure.message.trim();
  const status = statusOf(failure);
  if (status === 429 || status === 402) {
    return { kind: 'throttled', reason, until: failure.until ?? resetTimeIn(reason, Date.now()) };
  }
  if (status === 401 || status === 403) {
    return { kind: 'misconfigured', reason: `Its login was refused (${reason}). ${loginAdvice}` };
  }
  if (status === 404) {
    const advice = 'Check its "model" and "base_url".';
    return { kind: 'misconfigured', reason: `Its model was not found (${reason}). ${advice}` };
  }
  if (status === 408 || (status !== null && status >= 500)) return { kind: 'interrupted', reason };
  return { kind: 'failed', reason };
}

function statusOf({ status, message }: ApiFailure): number | null {
  const given = status ?? statusIn(message);
  // Some servers answer a bad key or an unknown model with a plain 400.
  if (given !== null && given !== 400) return given;
  const worded = STATUS_BY_WORDING.find(([wording]) => wording.test(message))?.[1] ?? null;
  return given === 400 && worded === 503 ? given : (worded ?? given);
}

function statusIn(message: string): number | null {
  const match = /\b(?:status|code|API Error)"?:? ?([45]\d\d)\b/i.exec(message);
  return match ? Number(match[1]) : null;
}
