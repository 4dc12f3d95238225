// Not every failure is the change's fault: a test may have been red before, or may come and go.
import type { GateOptions } from '@helix/project';
import { itemized } from '../format.ts';
import type { GateInput } from '../gate-input.ts';
import type { Reason } from '../gate.ts';
import { namesWith } from '../reports/test-report.ts';
import { runTests } from '../suites/rerun.ts';
import type { SuiteRun } from '../suites/suite-run.ts';
import { flakyReason } from './compare.ts';
import { isGreen } from './comparison.ts';

/** Why a person might accept this run although it failed. Null if it is plainly the change's fault. */
export async function excuseFailures(
  run: SuiteRun,
  before: SuiteRun | null,
  options: GateOptions['tests_pass'],
  input: GateInput,
): Promise<Reason[] | null> {
  const wasRed = new Set(namesWith('failed', before?.report ?? null));
  const failed = namesWith('failed', run.report);
  const stillRed = failed.filter((name) => wasRed.has(name));
  const fresh = failed.filter((name) => !wasRed.has(name));
  const isWorse = (run.report?.counts.failed ?? 0) > (before?.report?.counts.failed ?? 0);
  const reasons: Reason[] = [];
  if (fresh.length > 0 || failed.length === 0 || isWorse) {
    if (failed.length === 0 && before && !isGreen(before)) return null;
    const again = await runTests('result', fresh, options, input);
    const passed = new Set(namesWith('passed', again.kind === 'ran' ? again.report : null));
    const passesNow = isGreen(again) || (fresh.length > 0 && fresh.every((it) => passed.has(it)));
    if (!passesNow) return null;
    reasons.push(flakyReason(fresh.length > 0 ? fresh : [run.command.trim()]));
  }
  if (stillRed.length === 0 || options.allow_failing) return reasons.length > 0 ? reasons : null;

  // A run in which nothing passes vouches for nothing, and a project may ask for more.
  if ((run.report?.counts.passed ?? 0) < Math.max(options.min_tests ?? 1, 1)) return null;
  const madeProgress = namesWith('passed', run.report).some((name) => wasRed.has(name));
  const message = itemized('These tests failed before this change, and still fail:', stillRed);
  // Unless another turned green, they may be the very task.
  return [...reasons, madeProgress ? { message } : { message, after: 'all retries' }];
}
