// What a failed request to a model means for the attempt, and when a limit that it ran into ends.
import type { Outcome } from './adapter.ts';

/** A request to the model's server that failed. */
export interface ApiFailure {
  /** The HTTP status, if the agent gave it. */
  status: number | null;
  /** The error as the program or the server put it. Never anything that the model wrote. */
  message: string;
  until?: number | null;
}

/** An empty account comes under many statuses, such as 400 and 403. */
const NO_CREDIT =
  /credit balance|out of credits|insufficient.{0,12}(credit|fund|balance|quota)|spend(ing)? (cap|limit)|upgrade to (plus|pro)\b/i;
const LIMIT_REACHED =
  /\b(hit|reached|exceeded)\b.{0,30}\blimit\b|\blimit\b.{0,20}\b(reached|exceeded)\b/i;
const CONTEXT_FULL =
  /context.{0,30}(window|length|size|limit|is full)|(prompt|input|request) (is )?too (long|large)|token count.{0,40}exceeds|too many (input )?tokens/i;

/** For programs that report errors as text alone: the status that such a text stands for. */
const STATUS_BY_WORDING: [RegExp, number][] = [
  [/usage limit|rate.?limit|quota|too many requests|exhausted your|resource.exhausted/i, 429],
  [/unauthori[sz]ed|unauthenticated|not logged in|(log|sign) ?in again/i, 401],
  [/(invalid|incorrect|missing).{0,20}api.key|api.key.{0,20}(not valid|invalid|expired)/i, 401],
  [/missing environment variable/i, 401],
  [/model.{0,80}(not.found|not exist|not supported)|(unknown|invalid|not a valid) model/i, 404],
  [/high demand|at capacity|overloaded|internal (server )?error|unavailable|bad gateway/i, 503],
  [/fetch failed|disconnected|reconnecting|error sending request|timed out|socket hang up/i, 503],
  [/connection (error|failed|refused|reset|closed)|unable to connect|waiting for network/i, 503],
  [/\b(ECONN[A-Z]+|ENOTFOUND|ENETUNREACH|EAI_AGAIN|ETIMEDOUT)\b/, 503],
];

const UNIT_MS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const JUST_PASSED_MS = 15 * UNIT_MS.m;
const LEAD = String.raw`(?:try again|retry|resets?)`;
const PART = String.raw`(\d+(?:\.\d+)?) ?(ms|[smhd])[a-z]*`;
const AFTER = new RegExp(String.raw`${LEAD} (?:in|after) ((?:${PART}[ ,]*)+)`, 'i');
const AT = new RegExp(
  String.raw`${LEAD}(?: at)? (?:([a-z]{3,9} \d{1,2})(?:st|nd|rd|th)?,? (\d{4}) )?(\d{1,2})(?::(\d\d))?\s?([ap])m`,
  'i',
);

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

/** For an answer that has used no tokens, and so is not the model's: whether it is a notice of a limit. */
export function outcomeOfNotice(answer: string): Outcome | null {
  const isLimit =
    LIMIT_REACHED.test(answer) ||
    [402, 429].includes(statusOf({ status: null, message: answer }) ?? 0);
  return isLimit ? outcomeOfFailure({ status: 429, message: answer }, '') : null;
}

export function isContextFull(reason: string): boolean {
  return CONTEXT_FULL.test(reason);
}

function statusOf({ status, message }: ApiFailure): number | null {
  if (NO_CREDIT.test(message)) return 402;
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

/** When a limit ends, by an error such as "try again at 6:10 PM" or "will reset after 2h5m". */
export function resetTimeIn(message: string, now: number): number | null {
  const span = AFTER.exec(message)?.[1];
  if (span) return now + Math.ceil(millisecondsIn(span));
  const clock = AT.exec(message);
  return clock ? nextTimeOf(clock, now) : null;
}

/** When a `Retry-After` header, which holds seconds or a date, allows the next request. */
export function retryAfter(header: string, now: number): number | null {
  const time = /^[\d.]+$/.test(header) ? now + Number(header) * 1000 : Date.parse(header);
  return Number.isNaN(time) ? null : time;
}

function millisecondsIn(span: string): number {
  let total = 0;
  for (const [, amount, unit] of span.toLowerCase().matchAll(new RegExp(PART, 'g'))) {
    total += Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS];
  }
  return total;
}

/** The agent ran on this machine, so its clock times are in this machine's zone. */
function nextTimeOf(
  [, day, year, hour, minute, half]: RegExpExecArray,
  now: number,
): number | null {
  const time = day ? new Date(`${day}, ${year}`) : new Date(now);
  const hours = (Number(hour) % 12) + (half?.toLowerCase() === 'p' ? 12 : 0);
  // Seconds are left out of the message, so only the end of that minute is safe.
  time.setHours(hours, Number(minute ?? 0) + 1, 0, 0);
  // A time that has only just passed is today's: clocks differ, and the message took a while.
  if (!day && time.getTime() < now - JUST_PASSED_MS) time.setDate(time.getDate() + 1);
  return Number.isNaN(time.getTime()) ? null : time.getTime();
}
