// Takes the steps of a test plan in order, between the checks of the bench before and after them.
import type { Phase, PreCheck } from '@helix/model';
import { isScript } from '@helix/workspace';
import type { BenchDevices } from '../bench/bench-devices.ts';
import { runChecks } from '../health/checks.ts';
import { detectCrash, ruleOutBenchFault } from '../health/diagnose.ts';
import { BenchFault, UnfinishedCheck } from '../host/errors.ts';
import { performStep } from '../steps/perform-step.ts';
import type { TestPlan } from './test-plan.ts';

interface StepsResult {
  succeeded: boolean;
  fault: string | null;
}

/** Takes the steps in order, and says whether they succeeded or the bench failed. */
export async function runSteps(
  { steps, problem, source }: TestPlan,
  devices: BenchDevices,
  phase: Phase,
  preChecks: boolean,
): Promise<StepsResult> {
  const { recorder } = devices;
  try {
    for (const check of (preChecks && phase.bench?.preChecks) || []) await preCheck(devices, check);
    if (problem !== undefined) {
      recorder.steps.push({ step: `${source}`, status: 'broken', check: false, message: problem });
    }
    let succeeded = problem === undefined && steps.length > 0;
    for (const step of steps) succeeded &&= (await performStep(devices, step)).status === 'passed';
    const survived = await checkBenchAfterSteps(devices, phase);
    return { succeeded: succeeded && survived, fault: null };
  } catch (error) {
    if (!devices.options.signal.aborted || error instanceof UnfinishedCheck) {
      return { succeeded: false, fault: benchFaultReason(error) };
    }
    recorder.steps.push({
      step: 'timeout',
      status: recorder.firmware.length > 0 ? 'failed' : 'broken',
      check: false,
      message: `The attempt timed out after ${phase.timeoutMs / 1000} s.`,
    });
    return { succeeded: false, fault: null };
  }
}

async function preCheck(devices: BenchDevices, check: PreCheck): Promise<void> {
  await runChecks(devices.scripts, [check], 'pre_check').catch((error: unknown) => {
    if (!devices.options.signal.aborted) throw error;
    throw new UnfinishedCheck(`The pre_check "${check.command}" ran out of time.`);
  });
}

/** Throws if the bench broke while the steps ran. False if the firmware brought it down. */
async function checkBenchAfterSteps(devices: BenchDevices, phase: Phase): Promise<boolean> {
  const { steps } = devices.recorder;
  const last = steps.at(-1);
  try {
    await devices.assertConnected();
    if (phase.bench && last?.status === 'failed' && isScript(last))
      await ruleOutBenchFault(devices, last);
    return true;
  } catch (error) {
    const crash = error instanceof BenchFault && (await detectCrash(devices, error));
    if (!crash) throw error;
    steps.push({ step: 'crash_check', status: 'failed', check: false, message: crash.message });
    return false;
  }
}

export function benchFaultReason(error: unknown): string {
  if (error instanceof BenchFault) return error.message;
  throw error;
}
