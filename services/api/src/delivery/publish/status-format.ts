import { oneLineJson } from '../../jobs/views/format.ts';

// Written by hand: the yaml package would block the process for seconds on a large job.

type Scalar = string | number | boolean | null;
export type Mapping = [string, Scalar | undefined | Mapping][];

/** What a reader of YAML 1.1, such as Python's, would not take for text. */
const KEYWORD = /^(y|n|yes|no|on|off|true|false|null|e\d+)$/i;
const LINE = /^( *)("(?:[^"\\]|\\.)*"|[\w/-]+):(?: (.*))?$/;

export function emit(mapping: Mapping, indent = ''): string {
  const lines = mapping.map(([key, value]) => {
    if (value === undefined) return '';
    const start = `${indent}${scalar(key)}:`;
    if (!Array.isArray(value)) return `${start} ${scalar(value)}\n`;
    return value.length > 0 ? `${start}\n${emit(value, `${indent}  `)}` : `${start} {}\n`;
  });
  return lines.join('');
}

/** Reads what `emit` wrote, and no other YAML. */
export function readEmitted(text: string): Mapping {
  const root: Mapping = [];
  const open = [root];
  for (const line of text.split('\n')) {
    const [, indent = '', key, value = '{}'] = LINE.exec(line) ?? [];
    if (key === undefined) continue;
    const depth = indent.length / 2;
    const inner = (open[depth + 1] = []);
    open[depth]?.push([String(valueOf(key)), value === '{}' ? inner : valueOf(value)]);
  }
  return root;
}

function scalar(value: Scalar): string {
  if (typeof value !== 'string') return String(value);
  return isPlain(value) ? value : oneLineJson(value);
}

function valueOf(text: string): Scalar {
  return isPlain(text) ? text : (JSON.parse(text) as Scalar);
}

function isPlain(text: string): boolean {
  return /^[a-z][\w/-]*$/i.test(text) && !KEYWORD.test(text);
}
