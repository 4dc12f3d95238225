// Turns a command that runs all tests into one that runs some files, for the runners that allow it.
// What it makes is only a guess, so its caller checks that those files' tests have really run.
import path from 'node:path';
import { shellWord } from '@helix/text';
import type { FileSet } from '../file-set.ts';
import { packageScript } from './runners.ts';

const WORD = /(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s"'\\;&|()<>`])+|&&|\S|\n/g;
const OPERATOR = /^[;&|()<>`\n]$|^(?:cd|pushd)$/;
const SCRIPT_CALL = /^(?:npm|pnpm|yarn)(?: run)? ([\w:.-]+)(?: -- (.*))?$/;
const TAKES_FILES = /^(?:py\.?test|jest|vitest|mocha|ava|tap|--test)$/;
const TAKES_NO_VALUE = /=|^-[qvxs]+$|^--(?:test|verbose|run|ci)?$|^-race$/;

/** `files` and `tree` are as seen from the command's folder. Null if it can't be narrowed. */
export async function narrowCommand(
  command: string,
  files: readonly string[],
  tree: FileSet,
): Promise<string | null> {
  const [, name, extra = ''] = SCRIPT_CALL.exec(command.trim()) ?? [];
  if (name === undefined) return narrowLine(command, files, tree);
  const [before, script] = await Promise.all(
    [`pre${name}`, name].map((it) => packageScript(tree, it)),
  );
  const line =
    script && narrowLine([before, `${script} ${extra}`].filter(Boolean).join(' && '), files, tree);
  return line ? `export PATH="$PWD/node_modules/.bin:$PATH" && ${line}` : null;
}

function narrowLine(line: string, files: readonly string[], tree: FileSet): string | null {
  const words: string[] = line.trim().match(WORD) ?? [];
  const isGo = (at: number): boolean => words[at] === 'test' && words[at - 1] === 'go';
  const runner = words.findIndex((word, at) => TAKES_FILES.test(path.basename(word)) || isGo(at));
  if (runner === -1 || words.some((word) => OPERATOR.test(word))) return null;

  const end = [...words, '&&'].indexOf('&&', runner);
  const isPath = (word: string): boolean => {
    const name = path.normalize(word.replace(/["']/g, '')).replace(/\/$/, '');
    return (
      /\*|\.\.\.$|^\.$/.test(name) || [...tree.keys()].some((it) => `${it}/`.startsWith(`${name}/`))
    );
  };
  const kept = words.slice(0, end).filter((word, at) => {
    const previous = words[at - 1] ?? '';
    const isValue = previous.startsWith('-') && !TAKES_NO_VALUE.test(previous);
    return at <= runner || word.startsWith('-') || isValue || !isPath(word);
  });
  const targets = files.map((file) => `./${isGo(runner) ? path.dirname(file) : file}`);
  return [...kept, ...[...new Set(targets)].map(shellWord)].join(' ');
}
