// A test run: HELIX itself runs a phase's steps on a bench, and stores what it saw as evidence.
import path from 'node:path';
import type { Phase, Result, TaskResult, WorkTask } from '@helix/model';
import type { Evidence } from '@helix/project';
import { describeFailure, firstFailure, judgesEvidence, type Workspace } from '@helix/workspace';
import type { ScriptContext } from '../bench/bench-devices.ts';
import { benchFaultResult } from '../host/errors.ts';
import type { BenchConnection } from './bench-connection.ts';
import { findReports, removeRecords, writeRecords } from './records.ts';
import { runRepeatedly } from './repeat.ts';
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
  const setting = { phase, plan, connection, scripts, signal, deadline: deadline.signal };
  const { shown, failed, repeat } = await runRepeatedly(setting, workspace, preChecks).finally(() =>
    clearTimeout(timer),
  );

  // Evidence is hashed into later phases' keys, so its fields keep their order.
  const { succeeded, ...seen } = shown.seen;
  const evidence: Evidence = {
    format: 1,
    bench: lease?.bench ?? null,
    source: plan.source,
    succeeded,
    reports: await findReports(outputDir),
    ...seen,
    repeat,
  };
  await writeRecords(outputDir, evidence, shown, failed, (text) => log.mask(text));
  const collected = await workspace.collect();
  const blob = await files.putBytes(Buffer.from(JSON.stringify(evidence)));
  const result = collected.result && {
    ...collected.result,
    evidence: blob,
    ...(flashedOwnImages(evidence, scripts) && { flashedOwnImages: true as const }),
  };
  const ending: TaskResult =
    shown.fault === null
      ? endingOf(phase, evidence, result, collected.kind === 'rejected' ? collected.message : null)
      : { ...benchFaultResult(shown.fault), result };
  return { ending, evidence };
}

/** An image from elsewhere on the host can change with no cache key the wiser. */
function flashedOwnImages({ firmware }: Evidence, { cwd, env }: ScriptContext): boolean {
  const folders = [cwd, env.HELIX_PROJECT_DIR, env.HELIX_TREE_DIR, env.HELIX_REPO_DIR];
  const isOwn = (file: string): boolean =>
    folders.some((folder) => folder && path.posix.resolve(cwd, file).startsWith(`${folder}/`));
  return firmware.length > 0 && firmware.every(({ file }) => isOwn(file));
}

/** Set-up can take minutes, so the tree is laid out only for a command that may want it. */
async function prepareTree(plan: TestPlan, workspace: Workspace): Promise<void> {
  if (!JSON.stringify(plan).includes('HELIX_TREE_DIR') && plan.source !== 'demo') return;
  const tree = await workspace.prepareTree();
  if (tree.kind === 'failed') plan.problem ??= tree.message;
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
  const message =
    uncollected ??
    (failure && describeFailure(evidence, failure.message)) ??
    'The attempt left no output.';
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
