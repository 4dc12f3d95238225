import { succeeded } from '@helix/workspace';
import { endingOf, runProgram } from '../commands/shell.ts';
import type { Shell } from '../gate-input.ts';
import { type Misconfiguration, misconfigured } from '../gate.ts';

/** Runs a checker to its end, and returns what it printed. */
export async function interpret(
  argv: readonly string[],
  input: string,
  shell: Shell,
  timeoutMs: number,
): Promise<string | Misconfiguration> {
  const run = await runProgram({ argv, input, timeoutMs }, shell);
  if (succeeded(run.exit)) return run.output;
  const said = run.output.trim().slice(-300);
  return misconfigured(
    `${argv[0]} is needed to parse these files, but it ${endingOf(run)}${said && ` (${said})`}. ` +
      'Install it on the gate-runner, or narrow the gate with "files".',
  );
}
