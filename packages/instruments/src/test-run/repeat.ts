// Runs a test as often as its phase's `repeat` says, and chooses the run that stands for them all.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Evidence } from '@helix/project';
import { decodeText } from '@helix/text';
import { editFolder, LOG_STEP, type Workspace } from '@helix/workspace';
import { findReports, removeRecords } from './records.ts';
import { asBenchFault } from './run-steps.ts';
import { runOnce, type RunSetting, type SingleRun } from './single-run.ts';

/** A diagnosis takes seconds, and later ones rarely differ. */
const DIAGNOSED_RUNS = 3;
const NO_RESULTS = 'No test passed in this run, although some did in others.';

interface Runs {
  /** The first that failed, unless enough passed; then the last that passed. */
  shown: SingleRun;
  /** By their numbers. Empty without `repeat`. */
  failed: Map<number, SingleRun>;
  repeat: Evidence['repeat'];
}

type RunWithReports = SingleRun & { reports: Map<string, Buffer> };

export async function runRepeatedly(
  setting: RunSetting,
  workspace: Workspace,
  preChecks: boolean,
): Promise<Runs> {
  const { phase, plan, connection, deadline } = setting;
  const failed = new Map<number, RunWithReports>();
  async function runAndFetch(isFirst: boolean): Promise<SingleRun> {
    const run = await runOnce(setting, {
      preChecks: preChecks && isFirst,
      diagnoses: failed.size < DIAGNOSED_RUNS,
    });
    if (plan.steps.some(({ action }) => action === 'run')) {
      await connection
        .fetchOutput(workspace)
        .catch((error: unknown) => (run.fault ??= asBenchFault(error)));
    }
    return run;
  }
  if (!phase.bench?.repeat) return { shown: await runAndFetch(true), failed, repeat: undefined };

  const { runs, minPasses: needed } = phase.bench.repeat;
  const { outputDir } = workspace;
  let [passed, lastPass, last]: [number, RunWithReports?, RunWithReports?] = [0];
  const unchecked = new Map<number, RunWithReports>();
  let isCutShort = false;
  for (let number = 1; number <= runs && !isCutShort; number++) {
    connection.context.log.write(`Run ${number} of ${runs}\n`);
    await removeRecords(outputDir);
    last = await withReports(await runAndFetch(number === 1), outputDir);
    if (!last.seen.succeeded) failed.set(number, last);
    else if (hasChecks(last)) [passed, lastPass] = [passed + 1, last];
    else unchecked.set(number, last);
    // A step that is wrong as written is wrong in every run, and is no chance failure to be outvoted.
    const isBroken =
      last.seen.steps.some(({ status }) => status === 'broken') || plan.steps.length === 0;
    isCutShort = last.fault !== null || isBroken || (deadline.aborted && !last.seen.succeeded);
  }
  // The gate sees one run, so it would not notice that the board was silent in another.
  for (const [number, run] of lastPass ? unchecked : []) {
    failed.set(number, withFailure(run, LOG_STEP, NO_RESULTS));
  }
  if (!lastPass) [passed, lastPass] = [unchecked.size, [...unchecked.values()].at(-1)];
  const inOrder = [...failed].sort(([a], [b]) => a - b);
  const firstFailure = inOrder[0]?.[1];
  const shown = ((isCutShort ? last : passed >= needed ? lastPass : firstFailure) ??
    last) as RunWithReports;
  await removeRecords(outputDir);
  await editFolder(
    outputDir,
    [...shown.reports].map(([name, content]) => ({ path: name, content, executable: false })),
  );
  const failures = inOrder.map(([run, { seen }]) => ({
    run,
    message: seen.steps.find(({ status }) => status !== 'passed')?.message ?? 'It ran nothing.',
  }));
  return { shown, failed, repeat: { runs: passed + failed.size, passed, needed, failures } };
}

/** The next run overwrites them, so a failure in one must count now. */
async function withReports(run: SingleRun, outputDir: string): Promise<RunWithReports> {
  const reports = new Map<string, Buffer>();
  for (const name of await findReports(outputDir)) {
    const content = await readFile(path.join(outputDir, name));
    reports.set(name, content);
    const markup = decodeText(content).replace(/<!\[CDATA\[[^]*?(?:\]\]>|$)/g, '');
    if (!/<(?:failure|error)[\s/>]|\b(?:failures|errors)=["']0*[1-9]/.test(markup)) continue;
    withFailure(run, name, `${name} has failed tests.`);
  }
  return { ...run, reports };
}

function withFailure<Run extends SingleRun>(run: Run, step: string, message: string): Run {
  run.seen.succeeded = false;
  run.seen.steps.push({ step, status: 'failed', check: false, message });
  return run;
}

function hasChecks({ seen, reports }: RunWithReports): boolean {
  const tests = (seen.unity?.passed ?? 0) + (seen.reportedPasses ?? 0);
  return tests > 0 || reports.size > 0 || seen.steps.some(({ check }) => check);
}
