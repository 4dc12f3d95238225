import type { JobSummary } from '@helix/client';
import { formatDuration, shellWord, twoDigits } from '@helix/text';
import { oneLine } from './printable.ts';

/** Empty if it says no more than the project's name. */
export function titleOf({ title, project }: Pick<JobSummary, 'project' | 'title'>): string {
  return title === project ? '' : oneLine(title);
}

/** The time between two ISO times. A missing end is now. */
export function formatSpan(start: string | null, end: string | null): string {
  if (start === null) return '';
  return formatDuration((end === null ? Date.now() : Date.parse(end)) - Date.parse(start));
}

/** In local time, to the minute. */
export function formatTime(time: string | number): string {
  const date = new Date(time);
  const day = [date.getFullYear(), date.getMonth() + 1, date.getDate()].map(twoDigits).join('-');
  return `${day} ${[date.getHours(), date.getMinutes()].map(twoDigits).join(':')}`;
}

/** A `helix` command that can be pasted into a shell, whatever its arguments hold. */
export function commandLine(...args: string[]): string {
  return ['helix', ...args.map(shellWord)].join(' ');
}

export function indent(text: string, prefix = '  '): string[] {
  return text
    .trimEnd()
    .split('\n')
    .map((line) => prefix + line);
}
