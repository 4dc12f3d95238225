// Figures and lists, as the terminal, the dashboard, reports and messages all show them.

/** What models were used, as the API gives it. */
export interface CostFigures {
  usd: number | null;
  tokens: number;
  at_least: boolean;
  estimated?: boolean | undefined;
}

/** `40ms`, `2.5s`, `42s`, `3m05s` or `1h20m`. */
export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${Math.max(0, Math.round(ms))}ms`;
  if (ms < 9950) return `${(ms / 1000).toFixed(1)}s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${seconds}s`;
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes}m${twoDigits(seconds % 60)}s`;
  return `${Math.floor(minutes / 60)}h${twoDigits(minutes % 60)}m`;
}

export function formatDollars(usd: number): string {
  return `$${usd.toFixed(usd > 0 && usd < 0.01 ? 4 : 2)}`;
}

/** `$0.25, 1,200 tokens`. Empty if no model was used. */
export function formatCost({ usd, tokens, at_least, estimated }: CostFigures): string {
  if (tokens === 0 && usd === 0 && !at_least) return '';
  const used = plural(tokens, 'token');
  const bound = estimated ? 'about ' : at_least ? 'at least ' : '';
  return usd === null ? `${bound}${used}, price unknown` : `${bound}${formatDollars(usd)}, ${used}`;
}

export function formatBytes(bytes: number): string {
  const units = ['KiB', 'MiB', 'GiB', 'TiB'];
  const power = Math.min(Math.floor(Math.log2(bytes || 1) / 10), units.length);
  return power === 0
    ? plural(bytes, 'byte')
    : `${(bytes / 1024 ** power).toFixed(1)} ${units[power - 1]}`;
}

/** `1 file`, or `1,200 files`. */
export function plural(amount: number, noun: string): string {
  // Not toLocaleString, whose first call takes as long as the rest of a quick command.
  const digits = String(amount).replace(/\B(?=(\d{3})+$)/g, ',');
  return `${digits} ${noun}${amount === 1 ? '' : 's'}`;
}

/** `a, b and 3 more`. */
export function listSome(names: readonly string[], max = 10): string {
  const rest = names.length - max;
  return names.slice(0, max).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

/** The first `length` characters and an ellipsis, if there are more. No character is cut in two. */
export function truncate(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '')}…` : text;
}

/** The start and the end of a text, `length` characters in all, with `gap` for what lay between. */
export function truncateMiddle(text: string, length: number, gap: string): string {
  return text.length > length ? text.slice(0, length / 2) + gap + text.slice(-length / 2) : text;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function twoDigits(value: number): string {
  return String(value).padStart(2, '0');
}

/** `Proved by 2 tests that fail without the change: a, b.` */
export function describeProof({ tests }: { tests: readonly string[] }): string {
  if (tests.length === 0) return 'Unproved: no test fails without the change.';
  const names = listSome(
    tests.map((name) => truncate(name, 80)),
    3,
  );
  return `Proved by ${plural(tests.length, 'test')} that ${tests.length === 1 ? 'fails' : 'fail'} without the change: ${names}.`;
}
