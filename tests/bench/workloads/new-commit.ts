// What a job costs in room and time after a one-line commit to a repository of 100 MB.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { commitAll } from '../../support/checkouts.ts';
import { tempFolder } from '../../support/folders.ts';
import { createHelix } from '../../support/helix.ts';
import { mustRun } from '../../support/processes.ts';
import { tempProject } from '../../support/projects.ts';
import { timeJob } from '../peers/helix.ts';
import { percentile, range } from '../timing.ts';
import type { Options } from '../workload.ts';

async function megabytesIn(folder: string): Promise<number> {
  return parseInt(await mustRun(['du', '-sk', folder])) / 1000;
}

export default async function* newCommit({ size, rounds }: Options) {
  const files = range(size(1000)).map((n) => [`data/${n % 20}/${n}`, randomBytes(100_000)]);
  const repo = await commitAll(tempFolder(Object.fromEntries(files)));
  const project = tempProject([{ id: 'a', run: 'true' }], {
    'project.yaml': { repo: { path: repo } },
  });
  const workRoot = tempFolder();
  const helix = await createHelix({ HELIX_WORK_ROOT: workRoot });
  try {
    await helix.up();
    await timeJob(helix, project);
    // What is known of earlier bases has to outlast the services.
    await helix.down();
    await helix.up();
    await timeJob(helix, project);
    const cache = fs.readdirSync(workRoot).find((name) => name.startsWith('cache-'));
    const folders = [`${helix.env.HELIX_HOME}/files`, `${workRoot}/${cache}`];
    const before = await Promise.all(folders.map(megabytesIn));
    const [changed, unchanged] = [[], []];
    for (const round of range(rounds)) {
      fs.appendFileSync(`${repo}/notes`, `Line ${round}\n`);
      await commitAll(repo);
      changed.push(await timeJob(helix, project));
      unchanged.push(await timeJob(helix, project));
    }
    for (const [at, label] of ['added to the store', "added to a worker's cache"].entries()) {
      const value = ((await megabytesIn(folders[at])) - before[at]) / rounds;
      yield { label, value, unit: 'MB', atMost: 1 };
    }
    const [after, same] = [changed, unchanged].map((times) => percentile(times, 0.5));
    yield { label: 'a job after a commit', value: after, unit: 'ms' };
    yield { label: '÷ one on an unchanged base', value: after / same, unit: '×', atMost: 1.2 };
  } finally {
    await helix.down();
  }
}
