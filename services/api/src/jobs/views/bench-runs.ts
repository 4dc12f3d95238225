import type * as http from '@helix/client';
import type { RunRecord } from '@helix/engine';
import type { FileStore } from '@helix/files';
import type { StoredJob } from '@helix/store';
import { groupBy } from '../graph.ts';
import { isRejection } from './attempts.ts';
import { evidenceOf } from './evidence.ts';
import { isoTime } from './format.ts';
import { filesOf } from './job.ts';

type Outcome = Pick<http.BenchRun, 'status' | 'message'>;

const WAVEFORM = /(^|\/)waveform-[^/]*\.csv$/;

/** Each use of a bench by one of the job's phases. */
export async function benchRunsOf(stored: StoredJob, files: FileStore): Promise<http.BenchRun[]> {
  const { job, phases } = stored;
  const stages = new Map(phases.map(({ record }) => [record.id, record.stage.name]));
  const found: http.BenchRun[] = [];
  for (const [phase, runs] of groupBy(stored.runs, (run) => run.phase)) {
    for (const [index, run] of runs.entries()) {
      const { bench, attempt, token, startedAt, end } = run;
      if (bench === null || phase === null) continue;
      const paths = (await filesOf(end?.result, files)).map(({ path }) => path);
      const next = runs.findIndex((it, at) => at > index && it.kind === 'work');
      const checks = runs.slice(index + 1, next < 0 ? undefined : next);
      const stage = next < 0 ? stages.get(phase) : undefined;
      found.push({
        bench,
        job_id: job.id,
        project: job.project,
        title: job.title ?? job.project,
        phase_id: phase,
        attempt,
        log: token,
        started_at: isoTime(startedAt),
        ended_at: isoTime(end?.at ?? null),
        ending: end?.kind ?? null,
        ...outcomeOf(run, checks, stage),
        waveforms: paths.filter((path) => WAVEFORM.test(path)),
        diagnosis: (await evidenceOf(end?.result, files))?.diagnosis ?? null,
      });
    }
  }
  return found;
}

/**
 * A run whose steps failed ends as `done` too, and it is the gates after it that say so. `stage` is
 * the phase's, if this is its last run.
 */
function outcomeOf(run: RunRecord, checks: RunRecord[], stage: string | undefined): Outcome {
  if (!run.end) return { status: 'running', message: null };
  const last = checks.at(-1) ?? run;
  const message = last.end?.message ?? last.end?.gates?.find((it) => !it.passed)?.message ?? null;
  if (run.end.kind === 'bench-fault') return { status: 'bench-fault', message };
  if (isRejection(last) || last.end?.kind === 'misconfigured') return { status: 'failed', message };
  if (run.end.kind !== 'done') return { status: 'stopped', message };
  if (last.end?.kind === 'checked' || stage === 'completed' || stage === 'waiting') {
    return { status: 'passed', message: null };
  }
  return { status: stage === 'ready' || stage === 'running' ? 'checking' : 'stopped', message };
}
