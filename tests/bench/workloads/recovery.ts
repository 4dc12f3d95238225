// How long work stands still after a service is killed, with another of its kind standing by.
// Noticing that quickly must not cost a task whose machine is only busy.
import { startCluster, type Cluster } from '../../support/cluster.ts';
import { readLines, tempFolder } from '../../support/folders.ts';
import { tempProject } from '../../support/projects.ts';
import { waitFor } from '../../support/waiting.ts';
import { phasesOf, submit, timeJob } from '../peers/helix.ts';
import { timed } from '../timing.ts';

export default async function* recovery() {
  const cluster = await startCluster(['scheduler', 'phase-runner']);
  try {
    const scheduler = await standstill(cluster, 'scheduler', 'sleep 0.2');
    yield { label: 'after a killed scheduler', value: scheduler, unit: 's', atMost: 5 };
    const worker = await standstill(cluster, 'phase-runner', 'sleep 100');
    yield { label: 'after a killed worker', value: worker, unit: 's', atMost: 10 };
    const givenUp = await repeatedUnderLoad(cluster);
    yield { label: 'healthy tasks given up under load', value: givenUp, unit: 'tasks', atMost: 0 };
  } finally {
    await cluster.stop();
  }
}

/** Seconds from the kill until a command starts that was not already on its way. */
async function standstill(cluster: Cluster, service: string, run: string): Promise<number> {
  const trace = tempFolder();
  const starts = () => readLines(trace, 'starts').length;
  const shape = { kind: 'chain', steps: 500, gated: false } as const;
  const project = tempProject(phasesOf(shape, `echo started >> ${trace}/starts; ${run}`));
  const id = await submit(cluster.helix, project);
  await waitFor('the job to start', starts);

  const [victim] = cluster.processesOf(service);
  const standby = await cluster.add(service);
  await waitFor('the standby', () => standby.log.includes('Ready'));
  const ms = await timed(async () => {
    await victim.stop('SIGKILL');
    const onItsWay = starts() + Number(service === 'scheduler');
    await waitFor('work to go on', () => starts() > onItsWay);
  });
  await cluster.helix.fetch(`/helix/jobs/${id}`, { method: 'DELETE' });
  return ms / 1000;
}

/** How many more starts than phases a job has whose every task keeps 16 processes spinning for 30 s. */
async function repeatedUnderLoad(cluster: Cluster): Promise<number> {
  const trace = tempFolder();
  const shape = { kind: 'fan', steps: 8, gated: false } as const;
  const spin = 'for n in $(seq 16); do yes > /dev/null & done; sleep 30';
  await timeJob(
    cluster.helix,
    tempProject(phasesOf(shape, `echo started >> ${trace}/starts; ${spin}`)),
  );
  return readLines(trace, 'starts').length - shape.steps;
}
