import { execFileSync } from 'node:child_process';
import { commandLine } from './format.ts';
import { oneLine, printable } from './printable.ts';
import { table } from './table.ts';
import { fit, pad } from './width.ts';

test('nothing that a terminal obeys is left in text', () => {
  expect(printable('\x1b[31mred\x1b[0m\tgröße\r\nnext')).toBe('red\tgröße\nnext');
  const everyControl = String.fromCharCode(...Array(160).keys(), 0x202e).replace(/[ -~]/g, '');
  expect(oneLine(`a${everyControl}b`)).toBe('a b');
});

test('wide and combining characters are measured by the columns they take', () => {
  expect(pad('日本e\u0301👩‍💻', 8)).toBe('日本e\u0301👩‍💻 ');
  expect(fit('日本語です', 6)).toBe('日本…');
  expect(
    table(
      ['ID', 'EMPTY', 'N'],
      [
        ['日本', '', '1'],
        ['a\nb', '', '2'],
      ],
    ),
  ).toEqual(['ID    N', '日本  1', 'a b   2']);
});

test('a suggested command survives the shell', () => {
  const args = ["it's", '$HOME `id`', 'a b', '*', ''];
  const script = `helix() { printf '%s\\n' "$@"; }; ${commandLine(...args)}`;
  expect(execFileSync('sh', ['-c', script], { encoding: 'utf8' })).toBe(`${args.join('\n')}\n`);
});
