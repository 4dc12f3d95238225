/**
 * Languages that are read by their own toolchain, if the gate-runner has it. To add one, give it an
 * entry here and a line in `languages.ts`. Its command must run none of the code, which rules out
 * `perl -c`.
 */
import { succeeded } from '@helix/workspace';
import { type Run, runProgram } from '../commands/shell.ts';
import type { Language, Remark } from './language.ts';

interface Toolchain {
  /** Each reads the source from stdin. A file is valid if any of them accepts it. */
  commands: [string[], ...string[][]];
  /** Valid code that a parser refuses if it is too old to be believed, as macOS's Ruby is. */
  sample: string;
  /** The first error in its output, with the groups `line` and `message`. */
  error: RegExp;
}

export const go = parsedBy({
  // Unless it is given a file's name, gofmt accepts a fragment with no package clause.
  commands: [['gofmt', '-l', '/dev/stdin']],
  sample: 'package a\nfunc F[T any]() {}\n',
  error: /^\/dev\/stdin:(?<line>\d+):\d+: (?<message>.*)/m,
});

export const rust = parsedBy({
  // Each edition has keywords that are names in the one before it.
  commands: [rustfmt('2021'), rustfmt('2024'), rustfmt('2015')],
  sample: 'fn f() { let Some(a) = b else { return }; }\n',
  error:
    /^(?:error(?:\[E\d+\])?: |(?=.*valid UTF-8))(?<message>.*)(?:\n +--> <stdin>:(?<line>\d+))?/m,
});

export const ruby = parsedBy({
  // `ruby -c` would load the libraries that the file's #! line asks for.
  commands: [
    [
      'ruby',
      '--disable-all',
      '-W0',
      '-e',
      'RubyVM::InstructionSequence.compile(STDIN.binmode.read.force_encoding("UTF-8"))',
    ],
  ],
  sample: 'def f(a, &) = g(a:, &)\n',
  error: /<compiled>:(?<line>\d+): (?<message>.*)/,
});

export const php = parsedBy({
  commands: [['php', '-n', '-d', 'short_open_tag=0', '-d', 'display_errors=1', '-l']],
  sample: '<?php readonly class A {}\n',
  error: /(?:Parse|Fatal) error: +(?<message>.*) in Standard input code on line (?<line>\d+)/,
});

export const lua = parsedBy({
  commands: [['luac', '-p', '-']],
  sample: 'local a <const> = 1\n',
  error: /: stdin:(?<line>\d+): (?<message>.*)/,
});

function rustfmt(edition: string): string[] {
  return ['rustfmt', '--edition', edition, '--color', 'never', '--config-path', '/dev/null'];
}

function parsedBy({ commands: [usual, ...others], sample, error }: Toolchain): Language {
  return async (sources, input) => {
    const shell = await input.tools();
    const parse = (argv: string[], source: Buffer | string): Promise<Run> =>
      runProgram({ argv, input: source, timeoutMs: input.phase.timeoutMs }, shell);
    const othersAccept = async (source: Buffer): Promise<boolean> => {
      for (const argv of others) if (succeeded((await parse(argv, source)).exit)) return true;
      return false;
    };

    // A version manager's shim is on the path even if the program behind it is not installed.
    if (!succeeded((await parse(usual, sample)).exit)) {
      const skipped = `${usual[0]} is not installed, or is too old`;
      return sources.map(({ path }) => ({ file: path, skipped }));
    }
    const remarks: Remark[] = [];
    for (const { path: file, bytes } of sources) {
      const { exit, output } = await parse(usual, bytes);
      if (succeeded(exit) || (await othersAccept(bytes))) continue;
      const { line = 1, message } = error.exec(output)?.groups ?? {};
      remarks.push(
        message === undefined
          ? { file, skipped: `${usual[0]} gave no verdict` }
          : { file, line: Number(line), message },
      );
    }
    return remarks;
  };
}
