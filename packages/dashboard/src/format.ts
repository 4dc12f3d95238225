import { formatDollars, formatDuration, plural } from '@helix/text';
import type { Cost, LivePhase } from '@helix/client';

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });

/** How long something took, or has taken so far; nothing if it has not begun. */
export function elapsed(from: string | null, to: string | null, now: number): string {
  if (from === null) return '';
  if (to !== null) return formatDuration(Date.parse(to) - Date.parse(from));
  const seconds = Math.max(Math.floor((now - Date.parse(from)) / 1000), 0);
  return seconds < 10 ? `${seconds}s` : formatDuration(seconds * 1000);
}

export function ago(time: string, now: number): string {
  const minutes = Math.floor((now - Date.parse(time)) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return `${plural(Math.floor(minutes / (24 * 60)), 'day')} ago`;
}

export function dateAndTime(time: string): string {
  const style = { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23' } as const;
  return new Date(time).toLocaleString(undefined, style);
}

/** A day such as 2026-03-31, as the reader writes it. */
export function calendarDay(day: string): string {
  return new Date(day).toLocaleDateString(undefined, { dateStyle: 'medium', timeZone: 'UTC' });
}

export function clock(time: string | number): string {
  return new Date(time).toLocaleTimeString(undefined, { hourCycle: 'h23' });
}

export function tokens(count: number): string {
  return `${COMPACT.format(count)} tokens`;
}

/** Dollars where there is a price, else tokens; nothing for what used no model. */
export function price(cost: Cost): string {
  const { usd, tokens: count } = cost;
  if (!usd && count === 0) return '';
  return `${costSign(cost)}${usd ? formatDollars(usd) : tokens(count)}`;
}

/** What goes before a figure that is not exact. */
export function costSign({ at_least, estimated }: Cost): string {
  return estimated ? '≈ ' : at_least ? '≥ ' : '';
}

/** The facts that there are, on one line. */
export function dotted(...facts: (string | false | null | undefined)[]): string {
  return facts.filter(Boolean).join(' · ');
}

/** The one line that says most about a phase. */
export function summaryOf(phase: LivePhase, now: number): string {
  const { status, reused, attempts, started_at, completed_at } = phase;
  if (reused) return 'reused';
  if (status === 'pending') return phase.spans.at(-1)?.to === null ? 'queued' : status;
  const isTimed = completed_at !== null || status === 'running' || status === 'checking';
  const time = isTimed && status !== 'skipped' && elapsed(started_at, completed_at, now);
  return dotted(time || status, price(phase.cost), attempts > 1 && `try ${attempts}`);
}
