// Takes a test plan's steps once, and turns what was seen into evidence.
import type { Phase } from '@helix/model';
import type { Diagnosis, Evidence, TestTotals } from '@helix/project';
import type { BenchDevices, ScriptContext } from '../bench/bench-devices.ts';
import { diagnoseFirmware } from '../health/diagnose-firmware.ts';
import type { BenchFault } from '../host/errors.ts';
import type { Recorder } from '../recording/recorder.ts';
import type { BenchConnection } from './bench-connection.ts';
import { runSteps } from './run-steps.ts';
import type { TestPlan } from './test-plan.ts';

export interface RunSetting {
  phase: Phase;
  plan: TestPlan;
  connection: BenchConnection;
  scripts: ScriptContext;
  /** Fires when the lease ends. */
  signal: AbortSignal;
  /** Fires when the attempt's time is up. */
  deadline: AbortSignal;
}

export interface SingleRun {
  fault: BenchFault | null;
  seen: Omit<Evidence, 'format' | 'bench' | 'source' | 'reports'>;
  /** By the name of their bench. */
  recorders: Map<string, Recorder>;
}

export async function runOnce(
  setting: RunSetting,
  { preChecks, diagnoses }: { preChecks: boolean; diagnoses: boolean },
): Promise<SingleRun> {
  const { phase, plan, connection, scripts, signal, deadline } = setting;
  const devices = connection.devices({
    scripts,
    requested: { tools: phase.bench?.tools ?? [], actions: plan.steps.map(({ action }) => action) },
    rules: phase.bench ?? {},
    signal: AbortSignal.any([signal, deadline]),
  });
  const { succeeded, fault } = await runSteps(plan, devices, phase, preChecks).finally(() =>
    devices.closeAll(),
  );
  signal.throwIfAborted();
  // The attempt's time may be up, and a hang is when a backtrace is wanted most.
  const diagnosis =
    diagnoses && fault === null && phase.bench
      ? await diagnoseFailure(connection.devices({ signal, continues: devices }))
      : undefined;
  const recorders = devices.all().map(({ bench, recorder }) => [bench.name, recorder] as const);
  const seen = { succeeded, ...observations(devices), diagnosis };
  const { log } = connection.context;
  const masked = JSON.stringify(seen, (key, value: unknown) =>
    typeof value === 'string' && key !== 'status' && key !== 'kind' ? log.mask(value) : value,
  );
  return { fault, seen: JSON.parse(masked) as SingleRun['seen'], recorders: new Map(recorders) };
}

/** Of the bench on which a step failed first. */
async function diagnoseFailure(first: BenchDevices): Promise<Diagnosis | undefined> {
  const failure = first.recorder.steps.find(({ status }) => status !== 'passed');
  const devices = first
    .all()
    .find(({ recorder }) => failure && recorder.ownSteps.includes(failure));
  if (!devices || failure?.status !== 'failed' || devices.recorder.hasBadImage) return undefined;
  const { monitor, firmware } = devices.recorder;
  if (firmware.length === 0 && monitor.lastHeardAt === 0 && !failure.timedOut) return undefined;
  const timedOut = failure.timedOut === true;
  const watches = timedOut || monitor.findings().some(({ kind }) => kind !== 'failure');
  const diagnosis = await diagnoseFirmware(devices, { timedOut, watches });
  const saysNothing =
    diagnosis.kind === 'running' && diagnosis.backtrace.length + diagnosis.notes.length === 0;
  return saysNothing ? undefined : diagnosis;
}

function observations(first: BenchDevices): Omit<SingleRun['seen'], 'succeeded'> {
  const all = first.all();
  const monitors = all.map(({ recorder }) => recorder.monitor);
  const totals = monitors.flatMap((monitor) => monitor.totals() ?? []);
  const tails = all.map(
    ({ bench, recorder }) => `${all.length > 1 ? `${bench.name}:\n` : ''}${recorder.tail()}`,
  );
  const tests = monitors.flatMap((monitor) => monitor.tests());
  return {
    firmware: all.flatMap(({ recorder }) => recorder.firmware),
    steps: first.recorder.steps,
    unity: totals.length > 0 ? totals.reduce(addTotals) : null,
    tests: tests.length > 0 ? tests : undefined,
    reportedPasses:
      monitors.reduce((sum, monitor) => sum + monitor.reportedPasses(), 0) || undefined,
    logTail: tails.join(''),
  };
}

function addTotals(a: TestTotals, b: TestTotals): TestTotals {
  return {
    passed: a.passed + b.passed,
    ignored: a.ignored + b.ignored,
    failures: [...a.failures, ...b.failures],
    finished: a.finished && b.finished,
  };
}
