// What a run of tests comes to, and how the runs of several runners add up.
import { joinReports } from '../reports/runner-output.ts';
import type { TestReport } from '../reports/test-report.ts';

export interface SuiteRun extends Causes {
  kind: 'ran';
  command: string;
  /** Null if it did not exit by itself. */
  exitCode: number | null;
  /** Completes "The command …". */
  ending: string;
  /** Null if nothing says how many tests ran. */
  report: TestReport | null;
  logTail: string;
}

/** What a run that failed gives as reasons that lie outside the code. */
export interface Causes {
  portTaken: boolean;
  /** The dependencies and programs that it lacks, in its tools' words. */
  missing: string[];
}

/** How pytest says that it selected no test. */
const NO_TESTS = 5;

/** Several suites as one run, which ends as the worst of them did. */
export function joinRuns(runs: SuiteRun[]): SuiteRun {
  const [first, ...others] = runs as [SuiteRun, ...SuiteRun[]];
  if (others.length === 0) return first;
  const reports = runs.flatMap(({ report }) => report ?? []);
  const report = reports.length > 0 ? joinReports(reports) : null;
  const red = runs.find(isRed);
  const broken = runs.find(isBroken);
  // Failures that are tolerated in one suite must not excuse the exit code of another.
  if (red && broken) report?.doubts.push(`\`${broken.command}\` ${broken.ending}`);

  const worst = broken ?? red;
  const portTaken = runs.some((run) => run.portTaken);
  if (worst) return { ...worst, report, portTaken, missing: runs.flatMap((run) => run.missing) };
  const command = runs.map((run) => run.command).join('; ');
  return { ...(runs.find(({ exitCode }) => exitCode === 0) ?? first), command, report };
}

function isRed({ report }: SuiteRun): boolean {
  return report !== null && report.counts.failed > 0;
}

function isBroken(run: SuiteRun): boolean {
  const selectedNone = run.exitCode === NO_TESTS && run.report?.counts.passed === 0;
  return run.exitCode !== 0 && !isRed(run) && !selectedNone;
}
