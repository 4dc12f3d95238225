// What is wrong with a user's file, and how that is shown.
import { truncate } from '@helix/text';

export interface Position {
  /** From 1. */
  line: number;
  /** From 1. */
  column: number;
}

/** Something wrong with a file that a user wrote. */
export interface Problem extends Position {
  severity: 'error' | 'warning';
  /** For a value of the command line: its flag, and then `line` and `column` are 0. */
  file: string;
  message: string;
  /** For the faults that a program may want to act on. */
  code?: 'too-large' | 'untrusted';
}

export function formatProblem({ severity, file, line, column, message }: Problem): string {
  const location = line === 0 ? `${file}:` : `${file}:${line}:${column}`;
  return `${location} ${severity === 'warning' ? 'warning: ' : ''}${message}`;
}

export function hasErrors(problems: readonly Problem[]): boolean {
  return problems.some((problem) => problem.severity === 'error');
}

/** A user's text inside a message: on one line, and not too long. */
export function quote(text: string): string {
  return JSON.stringify(truncate(text, 120));
}

/** In order of file and line, and each once: an anchor's mistake is found for each of its aliases. */
export function sortAndDedupe(problems: Problem[]): Problem[] {
  const distinct = new Map(problems.map((problem) => [formatProblem(problem), problem]));
  return [...distinct.values()].sort((a, b) => {
    if (a.file !== b.file) return a.file < b.file ? -1 : 1;
    return a.line - b.line || a.column - b.column;
  });
}
