import type { TaskResult } from '@helix/model';
import { saveIfLatest } from '../lifecycle/saved-work.ts';
import { applyTaskResult } from '../lifecycle/task-result.ts';
import { endRun, recordUsage } from '../operations/ledger.ts';
import { benchServiced, returnBenches } from '../resources/bench-health.ts';
import type { Progress, Report } from '../state/inputs.ts';
import type { RunEnd, RunRecord } from '../state/records.ts';
import type { Job, Node } from '../state/state.ts';
import { changesOf, emit, type Transaction, warn } from '../state/transaction.ts';
import { applyJobTaskResult } from './job-tasks.ts';

const LACKED_SPACE =
  'A worker or the file store has found its disk full. Work goes on once there is room: try `helix gc`.';

/** Takes in what a worker says. Under a token that is not current, only the spend and saved work count. */
export function applyReport(tx: Transaction, report: Progress | Report): void {
  if (report.jobId === null) {
    if (report.kind === 'report') benchServiced(tx, report);
    return;
  }
  const job = tx.state.jobs.get(report.jobId);
  const run = job?.runs.get(report.token);
  if (!job || !run) return;
  if (report.usage) recordUsage(tx, job, run, report.usage);
  saveIfLatest(tx, job, run, report);
  if (run.end) return;

  const node = holderOf(job, run);
  for (const message of report.notices ?? []) {
    if (node) emit(tx, node, 'notice', { message });
    else if (run.phase === null) warn(tx, job, message);
  }
  if (node && report.lackedSpace) warn(tx, job, LACKED_SPACE);
  if (node && report.output) emit(tx, node, 'output', { text: report.output });
  if (report.prompt) {
    run.prompt = report.prompt;
    changesOf(tx, job).runs.add(run);
  }
  if (report.kind === 'progress') return;

  const { ending, worker } = report;
  endRun(tx, job, run, { at: tx.now, kind: ending.kind, worker, ...summaryOf(ending) });
  if (run.bench !== null) returnBenches(tx, run, report);
  if (run.phase === null) applyJobTaskResult(tx, job, run, ending);
  else if (node?.record.stage.name === 'running') {
    applyTaskResult(tx, node, node.record.stage.step, run, ending);
  }
}

/** The fence: the phase that is waiting for exactly this delivery, if there is one. */
function holderOf(job: Job, run: RunRecord): Node | undefined {
  const node = run.phase === null ? undefined : job.nodes.get(run.phase);
  const stage = node?.record.stage;
  return stage?.name === 'running' && stage.token === run.token ? node : undefined;
}

function summaryOf(ending: TaskResult): Pick<RunEnd, 'message' | 'result' | 'gates'> {
  const result = ('result' in ending && ending.result) || undefined;
  if (ending.kind === 'checked') {
    const { gates, missing } = ending.verdict;
    return { gates, message: missing.length > 0 ? `Missing: ${missing.join(', ')}` : undefined };
  }
  if (ending.kind === 'asked') return { result, message: ending.question };
  if (ending.kind === 'rejected') return { result, message: ending.feedback.message };
  return { result, message: 'reason' in ending ? ending.reason : undefined };
}
