// Hands one step to its driver, and records how it ended.
import path from 'node:path';
import { setImmediate as afterTimers } from 'node:timers/promises';
import type { Step } from '@helix/model';
import type { StepAction, StepResult } from '@helix/project';
import { describeDiagnosis, fileOf, withFile } from '@helix/workspace';
import type { BenchDevices } from '../bench/bench-devices.ts';
import type { StepHandler } from '../bench/driver.ts';
import { done, type StepOutcome } from '../bench/outcomes.ts';
import { DRIVERS } from '../drivers/registry.ts';
import { diagnoseFirmware } from '../health/diagnose-firmware.ts';
import { detectCrash } from '../health/diagnose.ts';
import { BenchFault, BoardFailure, BrokenStep, NoAnswer } from '../host/errors.ts';
import { runScript } from './run-script.ts';
import type { CommandReply } from './script-rpc.ts';

const run: StepHandler<'run'> = (devices, options) =>
  runScript(devices, options, async (step) => toCommandReply(await performStep(devices, step)));

const wait: StepHandler<'wait'> = async (devices, { time }) => {
  await devices.pause(time);
  return done(`Waited ${time} s.`);
};

const diagnose: StepHandler<'diagnose'> = async (devices) => {
  const diagnosis = await diagnoseFirmware(devices, { timedOut: false, watches: true });
  return done(diagnosis.summary, describeDiagnosis(diagnosis));
};

const HANDLERS = Object.assign(
  { run, wait, diagnose },
  ...Object.values(DRIVERS).map(({ steps }) => steps),
) as Record<StepAction, StepHandler<never>>;

const ADVISE_RESET =
  'What the board said before the flasher had exited is not counted, since the old image may have ' +
  'said it. Give the probe a "reset" in lab.yaml, or reset the board after a script has flashed it.';

interface PerformedStep extends StepResult {
  output: string;
}

/** Carries out one step and records it. Throws `BenchFault` if the bench is to blame. */
export async function performStep(own: BenchDevices, step: Step): Promise<PerformedStep> {
  // A worker that was frozen learns from an overdue timer that its lease is gone.
  await afterTimers();
  own.options.signal.throwIfAborted();
  const devices = (step.on !== undefined && own.roles.get(step.on)) || own;
  const handler = HANDLERS[step.action as StepAction];
  let status: StepResult['status'];
  let outcome: StepOutcome;
  try {
    if (step.on !== undefined && !own.roles.has(step.on)) {
      throw new BrokenStep(`The phase has no role "${step.on}" under "benches".`);
    }
    outcome = await handler(devices, step.options as never);
    status = outcome.passed ? 'passed' : 'failed';
  } catch (thrown) {
    if (thrown instanceof BenchFault) thrown.bench ??= devices.bench.name;
    const error = (thrown instanceof BenchFault && (await detectCrash(devices, thrown))) || thrown;
    if (!(error instanceof BrokenStep || error instanceof BoardFailure)) throw error;
    const timedOut = error instanceof NoAnswer || undefined;
    outcome = { passed: false, check: false, message: error.message, timedOut };
    status = error instanceof BrokenStep ? 'broken' : 'failed';
  }
  const { check, timedOut, output = outcome.passed ? outcome.message : '' } = outcome;
  const wasListening = timedOut || (step.action === 'run' && status === 'failed');
  const missedItsCue = wasListening && devices.recorder.monitor.ignoredOldOutput;
  const message = missedItsCue ? `${outcome.message} ${ADVISE_RESET}` : outcome.message;
  const result = { step: labelOf(step), status, check, message, ...(timedOut && { timedOut }) };
  devices.recorder.addStep(result);
  const mark = status === 'passed' ? 'ok' : status.toUpperCase();
  devices.options.log(`${mark}: ${result.step}: ${message}\n`);
  return { ...result, output };
}

/** Puts a file that came with the step on its bench's host, and has the step name that copy. */
export async function withSentFile(
  own: BenchDevices,
  step: Step,
  content: Uint8Array,
): Promise<Step> {
  const { scripts, options } = own.roles.get(step.on ?? '') ?? own;
  const file = `${options.scripts.folder}/sent-${path.posix.basename(fileOf(step) ?? '')}`;
  await scripts.write(file, content);
  return withFile(step, file);
}

/** What `helix lab` prints for a step, and its exit code. */
export function toCommandReply({ status, message, output }: PerformedStep): CommandReply {
  return {
    code: { passed: 0, failed: 1, broken: 2 }[status],
    stdout: output === '' || output.endsWith('\n') ? output : `${output}\n`,
    stderr: status === 'passed' ? '' : message,
  };
}

/** The first of these options that a step has as text follows its name in logs and evidence. */
const LABEL_KEYS = ['file', 'state', 'send', 'query', 'read', 'write', 'nmt', 'name', 'command'];

function labelOf({ action, options, on }: Step): string {
  const values = options as Record<string, unknown>;
  const subject = LABEL_KEYS.map((key) => values[key]).find((value) => typeof value === 'string');
  const words = [action, subject?.trim().replace(/\s+/g, ' ').slice(0, 80), on && `on ${on}`];
  return words.filter(Boolean).join(' ');
}
