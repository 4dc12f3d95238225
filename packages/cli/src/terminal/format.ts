import type { Cost, JobSummary } from '@helix/client';
import { oneLine } from './printable.ts';

/** Empty if it says no more than the project's name, or if the API is too old to give one. */
export function titleOf({
  title,
  project,
}: Pick<JobSummary, 'project'> & { title?: string }): string {
  return title === project ? '' : oneLine(title ?? '');
}

export function formatDuration(seconds: number): string {
  if (seconds < 9.95) return `${Math.max(0, seconds).toFixed(1)}s`;
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole}s`;
  const minutes = Math.floor(whole / 60);
  if (minutes < 60) return `${minutes}m${twoDigits(whole % 60)}s`;
  return `${Math.floor(minutes / 60)}h${twoDigits(minutes % 60)}m`;
}

/** The time between two ISO times. A missing end is now. */
export function formatSpan(start: string | null, end: string | null): string {
  if (start === null) return '';
  return formatDuration(((end === null ? Date.now() : Date.parse(end)) - Date.parse(start)) / 1000);
}

/** In local time, to the minute. */
export function formatTime(time: string | number): string {
  const date = new Date(time);
  const day = [date.getFullYear(), date.getMonth() + 1, date.getDate()].map(twoDigits).join('-');
  return `${day} ${[date.getHours(), date.getMinutes()].map(twoDigits).join(':')}`;
}

/** Empty if no model was used. */
export function formatCost({ usd, tokens, at_least }: Cost): string {
  if (tokens === 0 && usd === 0 && !at_least) return '';
  const used = count(tokens, 'token');
  const bound = at_least ? 'at least ' : '';
  if (usd === null) return `${bound}${used}, price unknown`;
  const dollars = usd.toFixed(usd > 0 && usd < 0.01 ? 4 : 2);
  return `${bound}$${dollars}, ${used}`;
}

export function formatBytes(bytes: number): string {
  const units = ['KiB', 'MiB', 'GiB', 'TiB'];
  const power = Math.min(Math.floor(Math.log2(bytes || 1) / 10), units.length);
  return power === 0
    ? count(bytes, 'byte')
    : `${(bytes / 1024 ** power).toFixed(1)} ${units[power - 1]}`;
}

export function count(amount: number, noun: string): string {
  // Not toLocaleString, whose first call takes as long as the rest of a quick command.
  const digits = String(amount).replace(/\B(?=(\d{3})+$)/g, ',');
  return `${digits} ${noun}${amount === 1 ? '' : 's'}`;
}

/** A `helix` command that can be pasted into a shell, whatever its arguments hold. */
export function commandLine(...args: string[]): string {
  const quote = (arg: string): string =>
    /^[\w@%+=:,./-]+$/.test(arg) ? arg : `'${arg.replaceAll("'", `'\\''`)}'`;
  return ['helix', ...args.map(quote)].join(' ');
}

export function indent(text: string, prefix = '  '): string[] {
  return text
    .trimEnd()
    .split('\n')
    .map((line) => prefix + line);
}

function twoDigits(value: number): string {
  return String(value).padStart(2, '0');
}
