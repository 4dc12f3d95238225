// Hands one step to its driver, and records how it ended.
import { setImmediate as afterTimers } from 'node:timers/promises';
import type { Step } from '@helix/model';
import type { StepAction, StepResult } from '@helix/project';
import type { BenchDevices } from '../bench/bench-devices.ts';
import type { StepHandler } from '../bench/driver.ts';
import { done, type StepOutcome } from '../bench/outcomes.ts';
import { DRIVERS } from '../drivers/registry.ts';
import { detectCrash } from '../health/diagnose.ts';
import { BenchFault, BoardFailure, BrokenStep } from '../host/errors.ts';
import { runScript } from './run-script.ts';
import type { CommandReply } from './script-rpc.ts';

const run: StepHandler<'run'> = (devices, options) =>
  runScript(devices, options, async (step) => toCommandReply(await performStep(devices, step)));

const wait: StepHandler<'wait'> = async (devices, { time }) => {
  await devices.pause(time);
  return done(`Waited ${time} s.`);
};

const HANDLERS = Object.assign(
  { run, wait },
  ...Object.values(DRIVERS).map(({ steps }) => steps),
) as Record<StepAction, StepHandler<never>>;

interface PerformedStep extends StepResult {
  output: string;
}

/** Carries out one step and records it. Throws `BenchFault` if the bench is to blame. */
export async function performStep(devices: BenchDevices, step: Step): Promise<PerformedStep> {
  // A worker that was frozen learns from an overdue timer that its lease is gone.
  await afterTimers();
  devices.options.signal.throwIfAborted();
  const handler = HANDLERS[step.action as StepAction];
  let status: StepResult['status'];
  let outcome: StepOutcome;
  try {
    outcome = await handler(devices, step.options as never);
    status = outcome.passed ? 'passed' : 'failed';
  } catch (thrown) {
    const error = (thrown instanceof BenchFault && (await detectCrash(devices, thrown))) || thrown;
    if (!(error instanceof BrokenStep || error instanceof BoardFailure)) throw error;
    outcome = { passed: false, check: false, message: error.message };
    status = error instanceof BrokenStep ? 'broken' : 'failed';
  }
  const { check, message, output = outcome.passed ? message : '' } = outcome;
  const result = { step: labelOf(step), status, check, message };
  devices.recorder.steps.push(result);
  const mark = status === 'passed' ? 'ok' : status.toUpperCase();
  devices.options.log(`${mark}: ${result.step}: ${message}\n`);
  return { ...result, output };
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

function labelOf({ action, options }: Step): string {
  const values = options as Record<string, unknown>;
  const subject = LABEL_KEYS.map((key) => values[key]).find((value) => typeof value === 'string');
  return subject ? `${action} ${subject.trim().replace(/\s+/g, ' ').slice(0, 80)}` : action;
}
