// A trigger that runs a project every few seconds, all through the faults.
import assert from 'node:assert/strict';
import { writeFiles } from '../support/folders.ts';
import { waitFor } from '../support/waiting.ts';
import type { Site } from './site.ts';

const EVERY_SECONDS = 4;

export async function addSchedule({ helix }: Site, trace: string): Promise<any> {
  const phases = [{ id: 'rest', run: 'sleep 1' }];
  const project_path = writeFiles(`${trace}/scheduled`, { 'phases.yaml': { phases } });
  const json = { kind: 'schedule', cron: `*/${EVERY_SECONDS} * * * * *`, project_path };
  return helix.api('/helix/triggers', { json });
}

/** Throws unless it still runs, never overlapped itself, and ran once at most for each time. Removes it. */
export async function auditSchedule({ helix, cluster }: Site, trigger: any): Promise<any[]> {
  const calmSince = new Date().toISOString();
  await waitFor('the API to be back', () => cluster.isHealthy());
  const newestFirst = () => helix.api('/helix/jobs?project=scheduled&limit=100000');
  const hasRun = async () => (await newestFirst())[0]?.created_at > calmSince;
  await waitFor('the schedule to run again', hasRun, 120_000);
  await helix.api(`/helix/triggers/${trigger.id}`, { method: 'DELETE' });
  const jobs = await waitFor('its last job to end', async () => {
    const all = await newestFirst();
    return all.every((job) => job.completed_at) && all.toReversed();
  });

  const timesUpTo = (time: string) => Math.floor(Date.parse(time) / (EVERY_SECONDS * 1000));
  for (const [at, job] of jobs.entries()) {
    const mayStart = jobs[at - 1]?.completed_at ?? trigger.created_at;
    assert.ok(job.created_at >= mayStart, `the schedule overlapped itself with ${job.job_id}`);
    const times = timesUpTo(job.created_at) - timesUpTo(trigger.created_at);
    assert.ok(at < times, `job ${job.job_id} is one more than the schedule had times`);
  }
  return jobs;
}
