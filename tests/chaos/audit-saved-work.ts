import assert from 'node:assert/strict';
import { readLines } from '../support/folders.ts';
import type { Helix } from '../support/helix.ts';

/**
 * Throws unless every agent found the files of each earlier task of its phase that had been saved.
 * A trail lists the folders of the tasks that have written to it, and ends with its own.
 */
export async function auditSavedWork(helix: Helix, job: any, trace: string): Promise<void> {
  const trails = readLines(trace, 'trails');
  const trailOf = (token) => trails.find((line) => line.split(' ').at(-1).includes(`/${token}/`));
  for (const { phase_id: id } of job.phases) {
    const attempts = await helix.api(`/helix/jobs/${job.job_id}/phases/${id}/attempts`);
    const saved = [];
    for (const { log, saved_at } of attempts.flatMap(({ runs }) => runs)) {
      const trail = trailOf(log);
      const lost = trail === undefined ? [] : saved.filter((it) => !trail.includes(`/${it}/`));
      assert.deepEqual(lost, [], `saved work was lost before ${log}`);
      if (saved_at !== null) saved.push(log);
    }
  }
}
