import path from 'node:path';
import { succeeded } from '@helix/workspace';
import { type FileSet, matching, textsOf } from '../file-set.ts';
import type { Copy, GateInput } from '../gate-input.ts';
import { fail, type Failure, type Misconfiguration, misconfigured } from '../gate.ts';
import { feedbackTail } from './redact-hidden.ts';
import { endingOf, type Run, runProgram } from './shell.ts';

/** How dash, bash, env and make say that they can't find a program, or a shell its script. */
const NOT_FOUND = [
  /^.*: \d+: (?:exec: )?([^:\n]+): not found$/m,
  /^.*: (?:exec: )?([^:\n]+): (?:command not found|not found)$/m,
  /^(?:\S*\/)?(?:ba|da)?sh: (?:line \d+: )?([^:\n]+): No such file or directory$/m,
  /^(?:\S*\/)?(?:da)?sh: 0: (?:cannot|Can't) open ([^:\n]+)/m,
  /^(?:\S*\/)?(?:env|make(?:\[\d+\])?): ['‘]?([^:'’\n]+)['’]?: No such file or directory$/m,
];
const NO_PYTEST = /^\S*python[\d.]*: No module named pytest$/m;
const SCRIPTS = ['**/package.json', '**/{M,m,GNUm}akefile', '**/*.{sh,bash,mk}', '{bin,scripts}/*'];

/**
 * If a command failed for want of a program, says whose fault that is: the project's if it names
 * the program, and else the attempt's.
 */
export async function explainMissingProgram(
  line: string,
  run: Run,
  copy: Copy,
  input: GateInput,
): Promise<Misconfiguration | Failure | null> {
  if (run.exit.kind === 'not-started') return misconfigured(`its command ${endingOf(run)}`);
  if (run.exit.kind !== 'exited') return null;
  const ending = run.output.slice(-4000);
  if (NO_PYTEST.test(ending) && mentions(line, 'pytest')) return notInstalled('pytest');
  const program = missingProgramIn(ending);
  if (!program || (await exists(program, copy))) return null;

  const fatal = run.exit.code === 127 || /Error 127$/m.test(ending);
  if (program.includes('/')) {
    const file = path.resolve(copy.folder, program);
    const isWork = [copy.folder, copy.treeFolder].some((it) => it && file.startsWith(`${it}/`));
    if (!isWork && mentions(line, path.basename(file))) return notInstalled(program);
  } else if (mentions(line, program)) return notInstalled(program);
  else if (fatal && (await isProjectsOwn(program, input))) return notInstalled(program);
  if (!fatal) return null;
  return {
    ...fail(`${program} was not found. Provide it, declare it as a dependency, or do without it.`, {
      program,
    }),
    logTail: await feedbackTail(run.output, input),
  };
}

export function missingProgramIn(output: string): string | undefined {
  return NOT_FOUND.map((pattern) => pattern.exec(output)?.[1]).find(Boolean);
}

function notInstalled(program: string): Misconfiguration {
  return misconfigured(
    `${program} was not found. Install it on the gate-runner's machine, or correct the command.`,
  );
}

function mentions(text: string, word: string): boolean {
  return text.split(/[^\w.+-]+/).includes(word);
}

/** The output is the attempt's to write, so its word is not taken for it. */
async function exists(program: string, copy: Copy): Promise<boolean> {
  const argv = ['/bin/sh', '-c', 'command -v -- "$1"', 'sh', program];
  const { exit } = await runProgram({ argv, timeoutMs: 10_000 }, copy);
  return succeeded(exit);
}

async function isProjectsOwn(program: string, input: GateInput): Promise<boolean> {
  if (await someScriptNames(program, await input.written())) return false;
  return someScriptNames(program, await input.project());
}

export async function someScriptNames(program: string, files: FileSet): Promise<boolean> {
  for await (const { text } of textsOf(matching(files, SCRIPTS))) {
    if (mentions(text, program)) return true;
  }
  return false;
}
