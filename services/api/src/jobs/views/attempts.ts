import type * as http from '@helix/client';
import type { RunRecord } from '@helix/engine';
import type { Result } from '@helix/model';
import type { ApiStore, StoredJob } from '@helix/store';
import type { Api } from '../api.ts';
import { groupBy, type StoredPhase } from '../graph.ts';
import { evidenceOf } from './evidence.ts';
import { costOfRuns, isoTime } from './format.ts';
import { filesOf } from './job.ts';

const EVENT_BATCH = 2000;

/** A phase's tasks, by the number of their attempt. */
export function runsByAttempt({ runs }: StoredJob, phase: string): Map<number, RunRecord[]> {
  // A condition's log is of interest only if it has kept the phase from running.
  const own = runs.filter((run) => run.phase === phase && run.end?.kind !== 'opened');
  return groupBy(own, ({ attempt }) => attempt);
}

/** What an attempt's tasks left last. */
export function resultOfRuns(runs: RunRecord[]): Result | null {
  return runs.findLast(({ end }) => end?.result)?.end?.result ?? null;
}

/** Whether this task found the work wrong: its exit, a declared output or a gate. */
export function isRejection({ end }: RunRecord): boolean {
  if (end?.kind !== 'checked') return end?.kind === 'rejected';
  return end.message !== undefined || (end.gates ?? []).some(({ passed }) => !passed);
}

export async function attemptViews(
  { store, files }: Api,
  stored: StoredJob,
  { record }: StoredPhase,
): Promise<http.Attempt[]> {
  const attempts = [...runsByAttempt(stored, record.id)];
  const isActive = ['ready', 'running', 'expanded'].includes(record.stage.name);
  const standing = ['completed', 'waiting'].includes(record.stage.name) ? attempts.at(-1) : null;
  const isInDoubt = attempts.some(
    (it) => it !== standing && attemptStatus(it[1].at(-1), false) === 'passed',
  );
  const overruled = isInDoubt ? await laterRejections(store, stored, record.id) : undefined;
  return Promise.all(
    attempts.map(async ([attempt, runs], index) => {
      const last = runs.at(-1);
      const gates = runs.findLast(({ end }) => end?.gates)?.end?.gates ?? [];
      const prompt = runs.findLast((run) => run.prompt)?.prompt;
      const output = await filesOf(resultOfRuns(runs), files);
      const hasPassed = attemptStatus(last, false) === 'passed';
      const rejection = hasPassed ? overruled?.get(attempt) : undefined;
      const goesOn = isActive && index === attempts.length - 1;
      return {
        attempt,
        status: rejection === undefined ? attemptStatus(last, goesOn) : 'rejected',
        message:
          rejection ?? last?.end?.message ?? gates.find(({ passed }) => !passed)?.message ?? null,
        agent: runs.findLast(({ agent }) => agent)?.agent?.name ?? null,
        model: runs.findLast(({ usage }) => usage?.model)?.usage?.model ?? null,
        prompt: prompt && (await files.has(prompt)) ? String(await files.readBytes(prompt)) : null,
        gates,
        diagnosis: (await evidenceOf(resultOfRuns(runs), files))?.diagnosis ?? null,
        files: output.map((entry) => ({
          path: entry.path,
          size: 'size' in entry ? entry.size : 0,
        })),
        cost: costOfRuns(runs),
        runs: runs.map(runView),
      };
    }),
  );
}

/**
 * Why a person or a later phase said no to attempts that their own gates had passed, by attempt.
 * Only the job's events tell.
 */
async function laterRejections(
  store: ApiStore,
  { job }: StoredJob,
  phaseId: string,
): Promise<Map<number, string>> {
  const reasons = new Map<number, string>();
  let attempt = 0;
  for (let cursor = 0; cursor < job.events; cursor += EVENT_BATCH) {
    for (const { name, phase, data } of await store.readEvents(job.id, cursor, EVENT_BATCH)) {
      if (name === 'rework' && data.target === phaseId) reasons.set(attempt, data.message);
      if (phase !== phaseId) continue;
      if ('log' in data) {
        attempt = data.attempt;
        reasons.delete(attempt);
      } else if (name === 'decision' && ['reject', 'retry'].includes(data.action)) {
        reasons.set(attempt, `Rejected by ${data.by}${data.message ? `: ${data.message}` : '.'}`);
      }
    }
  }
  return reasons;
}

function attemptStatus(last: RunRecord | undefined, goesOn: boolean): http.Attempt['status'] {
  if (last && isRejection(last)) return 'rejected';
  if (last?.end?.kind === 'asked' && !last.revoked) return 'asked';
  if (goesOn) return 'running';
  const isGood = last?.end && ['done', 'known', 'checked'].includes(last.end.kind);
  return isGood && !last.revoked ? 'passed' : 'stopped';
}

function runView(run: RunRecord): http.Run {
  const { kind, reducer, token, readyAt, startedAt, savedAt, end, bench } = run;
  return {
    kind: reducer ? 'prepare' : kind === 'merge' || kind === 'check' ? kind : 'work',
    log: token,
    ready_at: isoTime(readyAt),
    started_at: isoTime(startedAt),
    ended_at: isoTime(end?.at ?? null),
    saved_at: isoTime(savedAt ?? null),
    ending: end?.kind ?? null,
    message: end?.message ?? null,
    worker: end?.worker ?? null,
    bench,
  };
}
