import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { readLines } from '../support/folders.ts';
import { waitFor } from '../support/waiting.ts';
import { auditArchive } from './audit-archive.ts';
import { auditJob } from './audit-job.ts';
import { auditSavedWork } from './audit-saved-work.ts';
import { auditSpend } from './audit-spend.ts';
import type { Site } from './site.ts';
import type { Submitted } from './traffic.ts';

const RECOVERY_MS = 90_000;

/** Throws unless everything that HELIX promises has held. Returns the jobs. */
export async function audit(
  site: Site,
  submitted: Submitted[],
  trace: string,
  otherJobs: string[] = [],
): Promise<any[]> {
  const { helix } = site;
  await waitFor('the API to be back', () => site.cluster.isHealthy(), RECOVERY_MS);
  const jobs = [];
  for (const { id } of submitted) {
    const ended = () => helix.job(id).then((job) => job.completed_at && job);
    const job = await waitFor(`job ${id} to end`, ended, RECOVERY_MS).catch(async (cause) => {
      const routes = [`/helix/jobs/${id}`, '/helix/workers', '/queues/api/queues'];
      const state = await Promise.all(routes.map((route) => helix.api(route)));
      fs.writeFileSync(path.join(trace, 'stuck.json'), JSON.stringify(state, null, 2));
      throw cause;
    });
    await auditSavedWork(helix, job, trace);
    jobs.push(job);
  }
  await auditSpend(site, submitted, trace);

  await auditArchive(site, [...submitted.map(({ id }) => id), ...otherJobs]);
  for (const [at, job] of jobs.entries()) await auditJob(helix, job, submitted[at].phases);
  assert.deepEqual(readLines(trace, 'shared-benches'), [], 'a bench had two holders');
  await waitFor('every bench to be free', async () => {
    const { benches } = await helix.api('/helix/lab');
    return benches.length > 0 && benches.every((bench) => bench.status === 'free');
  });
  await waitFor('stray processes to end', () => strayProcesses(trace).length === 0);
  await waitFor('stray folders to go', () => strayFolders(site).length === 0);
  return jobs;
}

/** Over a long run pids are used again, so the process must also be one of ours. */
function strayProcesses(trace: string): string[] {
  const pids = readLines(trace, 'pids').flatMap((line) => line.split(' '));
  return pids.filter((pid) => {
    try {
      return fs.readFileSync(`/proc/${pid}/environ`, 'latin1').includes('\0PAUSE=');
    } catch {
      return false;
    }
  });
}

function strayFolders({ members }: Site): string[] {
  return members.flatMap(({ workRoot, daemon }) =>
    fs
      .readdirSync(workRoot)
      .filter((name) => name.startsWith('worker-'))
      .flatMap((name) =>
        name.startsWith(`worker-${daemon.pid}-`)
          ? fs.readdirSync(path.join(workRoot, name)).filter((it) => it !== '.owner')
          : name,
      ),
  );
}
