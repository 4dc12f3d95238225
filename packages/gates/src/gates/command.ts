import type { GateOptions } from '@helix/project';
import { succeeded } from '@helix/workspace';
import { explainMissingProgram } from '../commands/missing-program.ts';
import { explainSetupFailure } from '../commands/setup-failure.ts';
import { endingOf, runShell } from '../commands/shell.ts';
import { mentionsTakenPort, rerunAloneIfPortTaken } from '../commands/taken-port.ts';
import { feedbackTail } from '../commands/withhold.ts';
import { fail, pass, refuse, type Finding, type Gate } from '../gate.ts';
import type { Copy, Submission } from '../submission.ts';
import { shortened } from '../wording.ts';

export const command: Gate<'command'> = {
  describe({ command: line }) {
    return `This command must exit 0 in your working folder:\n\n${line.trim().replace(/^/gm, '    ')}`;
  },

  async check(options, submission) {
    const finding = await rerunAloneIfPortTaken(submission, () =>
      submission.inCopy('result', (copy) => runIn(copy, options, submission)),
    );
    return finding.kind === 'setup-failed' ? explainSetupFailure(finding, submission) : finding;
  },
};

async function runIn(
  copy: Copy,
  { command: line, timeout }: GateOptions['command'],
  submission: Submission,
): Promise<Finding> {
  const name = `\`${shortened(line.trim(), 200)}\``;
  const run = await runShell(line, copy, submission, timeout);
  if (succeeded(run.exit)) return pass(`${name} exited with code 0.`, { exit_code: 0 });
  const missing = await explainMissingProgram(line, run, copy, submission);
  if (missing) return missing;
  const logTail = await feedbackTail(run.output, submission);
  const failure =
    run.exit.kind === 'exited'
      ? refuse(`${name} ${endingOf(run)}.`, { exit_code: run.exit.code })
      : fail(`${name} ${endingOf(run)}.`, { exit_code: null });
  const lastLines = shortened(logTail.split('\n').slice(-3).join('\n'), 600);
  const advice = lastLines ? `Its output ends:\n${lastLines}` : 'It printed nothing.';
  const portTaken = mentionsTakenPort(run.output);
  return { ...failure, message: `${failure.message} ${advice}`, logTail, portTaken };
}
