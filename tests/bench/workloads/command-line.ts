// What `helix run` adds to a job, from its start to its exit, with the services up.
import { mustRun } from '../../support/processes.ts';
import { builtHelix } from '../../support/helix.ts';
import { tempProject } from '../../support/projects.ts';
import { phasesOf, startHelix, timeJob } from '../peers/helix.ts';
import { percentile, range, timed } from '../timing.ts';
import type { Options } from '../workload.ts';

export default async function* commandLine({ size, rounds }: Options) {
  const project = () => tempProject(phasesOf({ kind: 'chain', steps: size(100), gated: false }));
  const { helix } = await startHelix();
  const run = (folder: string) =>
    timed(() => mustRun([...builtHelix, 'run', folder], { env: helix.env }));
  try {
    await run(project());
    const [http, cli] = [[], []];
    for (const _ of range(rounds)) {
      http.push(await timeJob(helix, project()));
      cli.push(await run(project()));
    }
    const [overHttp, byCommand] = [http, cli].map((times) => percentile(times, 0.5));
    yield { label: `a chain of ${size(100)} over HTTP`, value: overHttp, unit: 'ms' };
    yield { label: 'helix run adds', value: byCommand - overHttp, unit: 'ms', atMost: 300 };
  } finally {
    await helix.down();
  }
}
