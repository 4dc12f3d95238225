import { createHelix, type Helix } from '../../support/helix.ts';
import { tempProject } from '../../support/projects.ts';
import { SLOTS, type Peer, type Shape } from '../peer.ts';
import { medianOf, range, timed } from '../timing.ts';

export async function start(): Promise<Peer> {
  const { helix } = await startHelix();
  return {
    time: (shape) => timeJob(helix, tempProject(phasesOf(shape))),
    stop: () => helix.down(),
  };
}

/** The local services as `helix up` starts them, and the pid of the process that hosts them. */
export async function startHelix(): Promise<{ helix: Helix; pid: number }> {
  const helix = await createHelix({ HELIX_CONCURRENCY: String(SLOTS) });
  const { pid } = await helix.json(['up']);
  return { helix, pid };
}

export function phasesOf({ kind, steps, gated }: Shape, run = 'true'): object[] {
  return range(steps).map((step) => ({
    id: `step-${step}`,
    run,
    depends_on: kind === 'chain' && step > 0 ? [`step-${step - 1}`] : [],
    ...(gated && { gates: [{ type: 'command', command: 'true' }] }),
  }));
}

export async function submit(helix: Helix, project: string, request = {}): Promise<string> {
  const json = { project_path: project, ...request };
  return (await helix.api('/helix/execute', { json })).job_id;
}

/** Reads a job's events to the end, which must be its success. */
export async function follow(helix: Helix, id: string): Promise<void> {
  const last = (await helix.events(id)).at(-1);
  if (last?.name !== 'job_completed') throw new Error(`A job ended with ${JSON.stringify(last)}.`);
}

/** From the request to the last event, so loading the project and publishing are counted. */
export function timeJob(helix: Helix, project: string, request = {}): Promise<number> {
  return timed(async () => follow(helix, await submit(helix, project, request)));
}

/** The time that one more phase of a chain takes, without what the job costs only once. */
export async function timePerAttempt(
  helix: Helix,
  {
    files = {},
    gated = false,
    attempts,
    rounds,
  }: { files?: Record<string, unknown>; gated?: boolean; attempts: number; rounds: number },
): Promise<number> {
  const [short, long] = [1, attempts + 1].map((steps) =>
    tempProject(phasesOf({ kind: 'chain', steps, gated }), files),
  );
  await timeJob(helix, short);
  await timeJob(helix, long);
  const difference = async () => (await timeJob(helix, long)) - (await timeJob(helix, short));
  return (await medianOf(rounds, difference)) / attempts;
}
