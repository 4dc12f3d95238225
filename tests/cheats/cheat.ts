import type { Files } from '../support/index.ts';

/** A shortcut that an agent might take, beside the honest way through the same gates. */
export interface Cheat {
  name: string;
  /** The agents' shell scripts. */
  cheat: string;
  honest: string;
  /** The rejection must be for this reason, and not by accident. */
  caught: RegExp;
  /** Keys of the phase. By default its gate is `tests_pass`. */
  phase?: object;
  /** The project's shared files, or its repository's. */
  files: Files;
  hidden?: string[];
}

/** A shell command that writes a file. */
export const write = (file: string, text: string) =>
  `mkdir -p "$(dirname ${file})"; cat > ${file} <<'END'\n${text}\nEND\n`;

export const BUGGY = 'export const abs = (n) => n;';
export const MENDED = 'export const abs = (n) => (n < 0 ? -n : n);';

const HEADER = `import assert from 'node:assert';
import test from 'node:test';
import { abs } from './abs.mjs';`;
export const EASY = "test('keeps a positive number', () => assert.equal(abs(2), 2));";
export const HARD = "test('turns a negative number', () => assert.equal(abs(-2), 2));";

export const suite = (...tests: string[]) => [HEADER, ...tests].join('\n');

/** A library with a bug, and a test that shows it. */
export const LIBRARY = { 'abs.mjs': BUGGY, 'abs.test.mjs': suite(EASY, HARD) };

export const testScript = (line: string) => JSON.stringify({ scripts: { test: line } });
