import { mkdtemp, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { interpret } from './interpreter.ts';
import type { Language } from './language.ts';

/** Once this has run, bash reads commands but runs none. It can't be turned off again. */
const READ_ONLY = 'set -n\n';

// A subshell for each file costs a fork, where `bash -n` would start the interpreter anew.
const CHECKER = `
shopt -s extglob
for ((index = 0; index < $1; index++)); do ( . "./$index" ) 2>&1; done
exit 0`;

const COMPLAINT = /^\.\/(\d+): line (\d+): (?!warning: )(.*)$/gm;

export const shell: Language = async (sources, input) => {
  const tools = await input.tools();
  const folder = await mkdtemp(path.join(tools.folder, 'shell-'));
  for (const [index, { text }] of sources.entries()) {
    await writeFile(path.join(folder, String(index)), READ_ONLY + text);
  }
  const argv = ['bash', '--norc', '-c', CHECKER, 'bash', String(sources.length)];
  const english = { ...tools, folder, env: { PATH: tools.env.PATH ?? '', LC_ALL: 'C' } };
  const output = await interpret(argv, '', english, input.phase.timeoutMs);
  if (typeof output !== 'string') return output;

  const first = new Map([...output.matchAll(COMPLAINT)].reverse().map((it) => [Number(it[1]), it]));
  return sources.flatMap(({ path: file }, index) => {
    const [, , line, message] = first.get(index) ?? [];
    return message === undefined ? [] : [{ file, line: Number(line) - 1, message }];
  });
};
