// A test run: HELIX itself runs a phase's steps on a bench, and stores what it saw as evidence.
import type { Phase, Result, TaskResult, WorkTask } from '@helix/model';
import type { Evidence } from '@helix/project';
import { firstFailure, judgesEvidence, type Workspace } from '@helix/workspace';
import type { Recorder } from '../recording/recorder.ts';
import type { BenchConnection } from './bench-connection.ts';
import { findReports, removeRecords, writeRecords } from './records.ts';
import { benchFaultReason, runSteps } from './run-steps.ts';
import { type TestPlan, testPlanOf } from './test-plan.ts';

interface TestRun {
  ending: TaskResult;
  evidence: Evidence;
}

/** Runs a phase's steps, command or demo on a bench, and stores what was seen with its output. */
export async function runTest(
  { phase, lease }: WorkTask,
  workspace: Workspace,
  connection: BenchConnection,
  { preChecks, signal = connection.context.signal }: { preChecks: boolean; signal?: AbortSignal },
): Promise<TestRun> {
  const { files, limits, log } = connection.context;
  const { outputDir } = workspace;
  await removeRecords(outputDir);
  const plan = await testPlanOf(phase, outputDir, limits);
  await prepareTree(plan, workspace);

  const scripts = await connection.sendWorkspace(workspace, phase);
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), phase.timeoutMs);
  const devices = connection.devices({
    scripts,
    requested: { tools: phase.bench?.tools ?? [], actions: plan.steps.map(({ action }) => action) },
    signal: AbortSignal.any([signal, deadline.signal]),
  });
  const outcome = await runSteps(plan, devices, phase, preChecks).finally(() => {
    clearTimeout(timer);
    return devices.closeDevices();
  });
  signal.throwIfAborted();
  if (plan.steps.some(({ action }) => action === 'run')) {
    await connection.fetchOutput(workspace).catch((error: unknown) => {
      outcome.fault ??= benchFaultReason(error);
    });
  }

  const mask = (text: string): string => log.mask(text);
  const evidence: Evidence = {
    format: 1,
    bench: lease?.bench ?? null,
    source: plan.source,
    succeeded: outcome.succeeded,
    reports: await findReports(outputDir),
    ...observations(devices.recorder, mask),
  };
  await writeRecords(outputDir, evidence, devices.recorder, mask);
  const collected = await workspace.collect();
  const blob = await files.putBytes(Buffer.from(JSON.stringify(evidence)));
  const result = collected.result && { ...collected.result, evidence: blob };
  const ending: TaskResult =
    outcome.fault === null
      ? endingOf(phase, evidence, result, collected.kind === 'rejected' ? collected.message : null)
      : { kind: 'bench-fault', reason: outcome.fault, result };
  return { ending, evidence };
}

/** Set-up can take minutes, so the tree is laid out only for a command that may want it. */
async function prepareTree(plan: TestPlan, workspace: Workspace): Promise<void> {
  if (!JSON.stringify(plan).includes('HELIX_TREE_DIR') && plan.source !== 'demo') return;
  const tree = await workspace.prepareTree();
  if (tree.kind === 'failed') plan.problem ??= tree.message;
}

function observations(
  recorder: Recorder,
  mask: (text: string) => string,
): Pick<Evidence, 'firmware' | 'steps' | 'unity' | 'logTail'> {
  const unity = recorder.unity.results();
  return {
    firmware: recorder.firmware,
    steps: recorder.steps.map((it) => ({ ...it, step: mask(it.step), message: mask(it.message) })),
    unity: unity && { ...unity, failures: unity.failures.map(mask) },
    logTail: mask(recorder.tail()),
  };
}

function endingOf(
  phase: Phase,
  evidence: Evidence,
  result: Result | null,
  uncollected: string | null,
): TaskResult {
  // Whatever is checked before the evidence would hide the real failure behind one of its effects.
  const judgedFirst =
    phase.outputs.length === 0 && judgesEvidence({ gates: phase.gates.slice(0, 1) });
  const forGates = evidence.succeeded || evidence.source === null || judgedFirst;
  if (result && uncollected === null && forGates) return { kind: 'done', result };

  const failure = firstFailure(evidence);
  const message = uncollected ?? failure?.message ?? 'The attempt left no output.';
  const { bench, logTail } = evidence;
  return {
    kind: 'rejected',
    feedback: {
      phase: phase.id,
      gate: null,
      message,
      details: { bench },
      logTail,
      notes: [],
      advice: [],
    },
    blame: uncollected === null && failure?.upstream ? 'upstream' : 'own',
    result,
  };
}
