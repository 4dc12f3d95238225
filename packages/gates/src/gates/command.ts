import type { GateOptions } from '@helix/project';
import { truncate } from '@helix/text';
import { succeeded } from '@helix/workspace';
import { explainMissingProgram } from '../commands/missing-program.ts';
import { feedbackTail } from '../commands/redact-hidden.ts';
import { explainSetupFailure } from '../commands/setup-failure.ts';
import { endingOf, runShell } from '../commands/shell.ts';
import { mentionsTakenPort, rerunAloneIfPortTaken } from '../commands/taken-port.ts';
import type { Copy, GateInput } from '../gate-input.ts';
import { fail, failUpstream, type Gate, type GateOutcome, pass } from '../gate.ts';

export const command: Gate<'command'> = {
  describe({ command: line }) {
    return `This command must exit 0 in your working folder:\n\n${line.trim().replace(/^/gm, '    ')}`;
  },

  async check(options, input) {
    const outcome = await rerunAloneIfPortTaken(input, () =>
      input.inCopy('result', (copy) => runIn(copy, options, input)),
    );
    return outcome.kind === 'setup-failed' ? explainSetupFailure(outcome, input) : outcome;
  },
};

async function runIn(
  copy: Copy,
  { command: line, timeout }: GateOptions['command'],
  input: GateInput,
): Promise<GateOutcome> {
  const name = `\`${truncate(line.trim(), 200)}\``;
  const run = await runShell(line, copy, input, timeout);
  if (succeeded(run.exit)) return pass(`${name} exited with code 0.`, { exit_code: 0 });
  const missing = await explainMissingProgram(line, run, copy, input);
  if (missing) return missing;
  const logTail = await feedbackTail(run.output, input);
  const failure =
    run.exit.kind === 'exited'
      ? failUpstream(`${name} ${endingOf(run)}.`, { exit_code: run.exit.code })
      : fail(`${name} ${endingOf(run)}.`, { exit_code: null });
  const lastLines = truncate(logTail.split('\n').slice(-3).join('\n'), 600);
  const advice = lastLines ? `Its output ends:\n${lastLines}` : 'It printed nothing.';
  const portTaken = mentionsTakenPort(run.output);
  return { ...failure, message: `${failure.message} ${advice}`, logTail, portTaken };
}
