// Says what a repair of Redis's files has lost.
import { createReadStream } from 'node:fs';
import path from 'node:path';
import { DiskStore, scanFolder } from '@helix/files';
import type { ServiceSettings } from '@helix/project';
import { finishRepair, type Repair } from './redis-files.ts';

const JOB_KEYS = /helix:job:([\w-]+)\r\n/g;
const OVERLAP = 256;
/** Stands in for a job's id in the logs of tasks that belong to none. */
const BENCH_LOGS = 'benches';

/** Call it before any service starts on the repaired data. Resolves to the report for the user. */
export async function accountFor(
  { copy, description }: Repair,
  settings: ServiceSettings,
): Promise<string> {
  const { Archive, reconcileWithArchive } = await import('@helix/store');
  const logged = await new DiskStore(path.join(settings.home, 'files')).listLogJobs();
  const known = new Set([...logged, ...(await jobsNamedIn(copy))]);
  known.delete(BENCH_LOGS);
  const { lost, open } = await reconcileWithArchive(settings, new Archive(settings.home), known);
  const report = [
    `Redis's data was damaged. ${description}`,
    'HELIX has kept what came before the damage, and all jobs in the archive.',
    lost.length > 0
      ? `These jobs are lost, unless they had been removed before: ${lost.join(', ')}.`
      : 'No job that had started is missing.',
    ...(open.length > 0
      ? [`These go on from an earlier state, and may repeat work: ${open.join(', ')}.`]
      : []),
    'Triggers that were added after the damage are gone, and those that were removed after it are ' +
      'back. `helix trigger list` shows them as they are now.',
    `The files as they were are in ${copy}. Delete that folder when you no longer need it.`,
  ].join('\n');
  finishRepair(settings.home, copy, report);
  return report;
}

/** The part after the damage can't be loaded, but it can still be searched. */
async function jobsNamedIn(folder: string): Promise<Set<string>> {
  const ids = new Set<string>();
  for await (const name of scanFolder(folder)) {
    let tail = '';
    for await (const chunk of createReadStream(path.join(folder, name), 'latin1')) {
      const text = tail + (chunk as string);
      for (const [, id = ''] of text.matchAll(JOB_KEYS)) ids.add(id);
      tail = text.slice(-OVERLAP);
    }
  }
  return ids;
}
