// Takes the steps of a test plan in order, between the checks of the bench before and after them.
import type { Phase, PreCheck } from '@helix/model';
import { isScript, LOG_STEP } from '@helix/workspace';
import type { BenchDevices } from '../bench/bench-devices.ts';
import { unexpectedEmergencies } from '../drivers/can/canopen/emergency.ts';
import { runChecks } from '../health/checks.ts';
import { detectCrash, ruleOutBenchFault } from '../health/diagnose.ts';
import { BenchFault, UnfinishedCheck } from '../host/errors.ts';
import { describeFindings } from '../recording/board-monitor.ts';
import { performStep } from '../steps/perform-step.ts';
import type { TestPlan } from './test-plan.ts';

const LAST_WORDS_SECONDS = 0.3;
const LAST_TESTS_MS = 5000;
const SILENCE_MS = 1000;

interface StepsResult {
  succeeded: boolean;
  fault: BenchFault | null;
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
    for (const bench of devices.all()) {
      const isSound =
        (await checkBenchAfterSteps(bench, phase)) && (!phase.bench || checkLogs(bench, succeeded));
      succeeded &&= isSound;
    }
    return { succeeded, fault: null };
  } catch (error) {
    if (!devices.options.signal.aborted || error instanceof UnfinishedCheck) {
      return { succeeded: false, fault: asBenchFault(error) };
    }
    recorder.addStep({
      timedOut: true,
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
  const { recorder } = devices;
  const last = recorder.ownSteps.at(-1);
  try {
    await hearLastWords(devices);
    await devices.assertConnected();
    if (phase.bench && last?.status === 'failed' && isScript(last))
      await ruleOutBenchFault(devices, last);
    return true;
  } catch (error) {
    if (error instanceof BenchFault) error.bench ??= devices.bench.name;
    const crash = error instanceof BenchFault && (await detectCrash(devices, error));
    if (!crash) throw error;
    recorder.addStep({
      step: 'crash_check',
      status: 'failed',
      check: false,
      message: crash.message,
    });
    return false;
  }
}

/** A crash may follow the last answer at once, and tests may still be running. */
async function hearLastWords(devices: BenchDevices): Promise<void> {
  if (!devices.isOpen('serial:') && !devices.isOpen('can')) return;
  const { monitor } = devices.recorder;
  await devices.pause(LAST_WORDS_SECONDS);
  const deadline = Date.now() + LAST_TESTS_MS;
  while (
    monitor.unfinished() !== null &&
    Date.now() < Math.min(deadline, monitor.lastHeardAt + SILENCE_MS)
  ) {
    await devices.pause(0.02);
  }
}

/** False if the logs show a failure or a crash, which is then among the steps. */
function checkLogs({ recorder, bench, roles }: BenchDevices, stepsPassed: boolean): boolean {
  const { monitor } = recorder;
  monitor.flush();
  const emergencies = unexpectedEmergencies(recorder).filter((it) => !monitor.allows(it));
  const unfinished = stepsPassed ? monitor.unfinished() : null;
  const problems = [
    describeFindings(monitor.findings()),
    unfinished,
    emergencies.length > 0 && `No step expected ${emergencies.slice(0, 5).join('; ')}.`,
  ].filter(Boolean);
  if (problems.length === 0) return true;
  const message = `${roles.size > 0 ? `On ${bench.name}: ` : ''}${problems.join('\n')}`;
  if (
    recorder.steps.every(
      (step) => step.status === 'passed' || !step.message.includes(problems.join('\n')),
    )
  ) {
    const timedOut = unfinished !== null || undefined;
    recorder.addStep({ step: LOG_STEP, status: 'failed', check: false, message, timedOut });
  }
  return false;
}

export function asBenchFault(error: unknown): BenchFault {
  if (error instanceof BenchFault) return error;
  throw error;
}
