// Runs a project at the times of a cron pattern.
import { digest } from '@helix/model';
import { messageOf } from '@helix/text';
import { defaultRepeatStrategy } from 'bullmq';
import type { Api } from '../jobs/api.ts';
import { JobError } from '../jobs/job-error.ts';
import { freezeFolder } from '../jobs/submit/source.ts';
import type { Schedule } from './records.ts';
import { isRefusal, type Submitter } from './submitter.ts';

const EXAMPLE = '"0 2 * * *"';

/** The first time of a new schedule. Throws unless the pattern has one. */
export function firstTime(cron: string, timeZone: string): number {
  const refuse = (reason: string): never => {
    throw new JobError('invalid', `The schedule ${JSON.stringify(cron)} ${reason}`);
  };
  if (![5, 6].includes(cron.trim().split(/\s+/).length)) {
    refuse(`needs five fields, as in ${EXAMPLE}, or six with the seconds first.`);
  }
  // The parser draws a new random value for it each time.
  if (/\bH\b/.test(cron)) refuse('has an H. Write a number in its place.');
  try {
    return nextTime({ cron, timeZone }, Date.now()) ?? refuse('names no time that will come.');
  } catch (error) {
    if (error instanceof JobError) throw error;
    return refuse(`can't be read: ${messageOf(error).replace(/\.$/, '')}.`);
  }
}

/** As BullMQ works it out, so that its tick comes when the schedule is due. */
function nextTime(
  { cron, timeZone }: Pick<Schedule, 'cron' | 'timeZone'>,
  after: number,
): number | null {
  return defaultRepeatStrategy(after, { pattern: cron, tz: timeZone }) ?? null;
}

/**
 * Starts the job that is due, if any, and resolves to what that changes. All the times that were
 * missed make one run. A throw leaves the run due, and the next try submits it under the same id.
 */
export async function runIfDue(
  api: Api,
  schedule: Schedule,
  submitter: Submitter,
  now = Date.now(),
): Promise<Partial<Schedule> | null> {
  const { id, dueAt, lastJob } = schedule;
  if (dueAt === null || dueAt > now) return null;
  const jobId = digest([id, dueAt]).slice(0, 12);
  const next = { dueAt: nextTime(schedule, now) };

  const last = lastJob === null ? null : await api.store.readRecord(lastJob);
  if (last?.completedAt === null) {
    return {
      ...next,
      lastError: `A run was skipped, since job ${last.id} was still ${last.status}.`,
    };
  }
  try {
    if (!(await api.store.readRecord(jobId))) {
      await submitter.submit({ jobId, project: await freezeFolder(api, schedule.project) });
    }
    return { ...next, lastRun: now, lastJob: jobId, lastError: null };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { ...next, lastError: error.message };
  }
}
