import type { TaskResult } from '@helix/model';
import { benchServiced, returnBench } from './bench-care.ts';
import { applyTaskResult } from './conclusion.ts';
import type { Progress, Report } from './inputs.ts';
import { recordUsage } from './ledger.ts';
import { errandEnded } from './publication.ts';
import type { RunEnd, RunRecord } from './records.ts';
import { endRun } from './runs.ts';
import type { Job, Node } from './state.ts';
import { changesOf, emit, type Transaction } from './turn.ts';

/** Takes in what a worker says. Under a token that is not current, only the spend counts. */
export function applyReport(turn: Transaction, news: Progress | Report): void {
  if (news.jobId === null) {
    if (news.kind === 'report') benchServiced(turn, news);
    return;
  }
  const job = turn.state.jobs.get(news.jobId);
  const run = job?.runs.get(news.token);
  if (!job || !run) return;
  if (news.usage) recordUsage(turn, job, run, news.usage);
  if (run.end) return;

  const node = holderOf(job, run);
  if (node && news.output) emit(turn, node, 'output', { text: news.output });
  if (news.prompt) {
    run.prompt = news.prompt;
    changesOf(turn, job).runs.add(run);
  }
  if (news.kind === 'progress') return;

  const { ending, worker } = news;
  endRun(turn, job, run, { at: turn.now, kind: ending.kind, worker, ...summaryOf(ending) });
  if (run.bench !== null) returnBench(turn, run, news);
  if (run.phase === null) errandEnded(turn, job, run, ending);
  else if (node?.record.stage.name === 'running') {
    applyTaskResult(turn, node, node.record.stage.step, run, ending);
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
  if (ending.kind === 'rejected') return { result, message: ending.feedback.message };
  return { result, message: 'reason' in ending ? ending.reason : undefined };
}
