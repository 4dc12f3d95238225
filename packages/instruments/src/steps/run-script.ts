// The step `run`: a shell command on the bench's host, which may itself call `helix lab`.
import { randomBytes } from 'node:crypto';
import path from 'node:path';
import type { Step } from '@helix/model';
import type { StepOptions } from '@helix/project';
import { fileOf, parseStepCommand, withFile } from '@helix/workspace';
import type { BenchDevices } from '../bench/bench-devices.ts';
import { checked, done, excerpt, type StepOutcome } from '../bench/outcomes.ts';
import { BrokenStep } from '../host/errors.ts';
import { describeExit, lastLines } from '../host/shell.ts';
import { COMMANDS } from '../recording/board-monitor.ts';
import { FLASHER_EXITED } from './flasher-shim.ts';
import { lendPorts, type Loan } from './lend-ports.ts';
import { type CommandReply, startScriptRpc } from './script-rpc.ts';

/** The shell's codes for a program that is missing or may not be run. */
const NOT_RUNNABLE = [126, 127];

/** Runs a command on the bench's host. `answer` carries out the `helix lab` commands in it. */
export function runScript(
  devices: BenchDevices,
  options: StepOptions['run'],
  answer: (step: Step) => Promise<CommandReply>,
): Promise<StepOutcome> {
  return lendPorts(devices, (loan) => run(devices, options, loan, answer));
}

async function run(
  devices: BenchDevices,
  { command, expect, timeout }: StepOptions['run'],
  { paths: ptys, borrow, flasherExited }: Loan,
  answer: (step: Step) => Promise<CommandReply>,
): Promise<StepOutcome> {
  const { monitor } = devices.recorder;
  const startedAt = Date.now();
  let printsSteps = false;
  // The tests that a script prints from a serial port have been read there already.
  const isEcho = (): boolean => monitor.lastTestLineAt >= startedAt || printsSteps;
  let fault: Error | undefined;
  const keepFault = (error: unknown): CommandReply => {
    fault ??= error as Error;
    return { code: 4, stdout: '', stderr: fault.message };
  };
  const folder = `${devices.options.scripts.folder}/rpc-${randomBytes(4).toString('hex')}`;
  const rpc = await startScriptRpc(devices.scripts, folder, async (argv, cwd) => {
    if (argv[0] === FLASHER_EXITED) {
      return flasherExited().then(() => ({ code: 0, stdout: '', stderr: '' }), keepFault);
    }
    const parsed = parseStepCommand(argv);
    if ('error' in parsed) {
      // A misspelt check must not just be missing from the evidence.
      const step = `helix lab ${argv[0] ?? ''}`;
      devices.recorder.steps.push({ step, status: 'broken', check: false, message: parsed.error });
      return { code: 2, stdout: '', stderr: parsed.error };
    }
    printsSteps ||= ['serial', 'tests', 'unity'].includes(parsed.step.action);
    const step = resolveFile(path.posix.relative(devices.options.scripts.cwd, cwd), parsed.step);
    return borrow(() => answer(step)).catch(keepFault);
  });
  const argv = ['/bin/sh', '-c', 'PATH=$0:$PATH exec /bin/sh -c "$1"', folder, command];
  const { exit, ok, text } = await devices
    .scriptsWith(Object.values(ptys))
    .run(argv, {
      env: ptys,
      timeoutMs: timeout && timeout * 1000,
      onOutput(chunk, stream) {
        devices.options.log(chunk);
        if (stream === 'stdout' && !isEcho()) monitor.hear(COMMANDS, chunk);
      },
    })
    .finally(() => rpc.close());
  monitor.endCommand(!isEcho());
  // A script may swallow the exit code that told it of a fault.
  if (fault) throw fault;

  const how = `The command ${describeExit(exit)}${text.trim() ? `: ${lastLines(text)}` : '.'}`;
  if (exit.kind === 'not-started' || (exit.kind === 'exited' && NOT_RUNNABLE.includes(exit.code))) {
    throw new BrokenStep(how);
  }
  const timedOut = exit.kind === 'timed-out' || undefined;
  if (!ok) return { passed: false, check: false, message: how, output: text, timedOut };
  if (expect === undefined) return done('The command exited with 0.', text);
  const found = text.includes(expect);
  const complaint = `Expected ${excerpt(expect)}, but the command printed ${excerpt(text)}.`;
  return checked(found, found ? `Got ${excerpt(expect)}.` : complaint, text);
}

/** A script names a file from the folder that it is in. */
function resolveFile(folder: string, step: Step): Step {
  const file = fileOf(step);
  if (file === undefined || path.posix.isAbsolute(file)) return step;
  return withFile(step, path.posix.join(folder, file));
}
