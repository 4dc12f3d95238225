import * as schemas from '@helix/client/schemas';
import { HelixClient } from '@helix/client';
import { EMPTY_TREE } from '@helix/model';
import { createLogger, serviceSettings } from '../../packages/cli/src/local/service-settings.ts';
import { DiskStore, HttpStore } from '../../packages/files/src/index.ts';
import { loadProject, loadSettings } from '../../packages/project/src/index.ts';
import { openApiStore } from '../../packages/store/src/index.ts';
import { startWorker } from '../../packages/worker/src/index.ts';
import { start as startApi } from '../../services/api/src/index.ts';
import { start as startPhaseRunner } from '../../services/phase-runner/src/index.ts';
import { start as startScheduler } from '../../services/scheduler/src/index.ts';
import {
  freePort,
  readOutput,
  readText,
  startRedis,
  tempFolder,
  tempProject,
  waitFor,
} from '../support/index.ts';

// The services run in this process, so that the tests can stop one and see what they share.

const redis = await startRedis();
const flags = {
  home: tempFolder(),
  port: await freePort(),
  auth: 'none',
  logLevel: 'silent',
} as const;
const loaded = loadSettings(flags, {});
const settings = serviceSettings(loaded, redis.url, createLogger(loaded));
const client = new HelixClient({ url: `http://127.0.0.1:${settings.port}` });

let stopApi = await startApi(settings);
const stopScheduler = await startScheduler(settings);
afterAll(async () => {
  await stopApi();
  await stopScheduler();
  await redis.stop();
});

async function startQuestion(env?: Record<string, string>) {
  const project_path = tempProject([{ id: 'ask', type: 'approval' }]);
  const { job_id } = await client.execute({ project_path, env });
  await waitFor('the question', async () => (await client.job(job_id)).status === 'waiting');
  return job_id;
}

test('a second API names the port that is taken', async () => {
  await expect(startApi(settings)).rejects.toThrow(`Port ${settings.port} on 127.0.0.1 is in use`);
});

test("what a remote worker stores is in the API's own store", async () => {
  const bytes = Buffer.from('{"not": "a request"');
  const hash = await new HttpStore(client.url, settings.token).putBytes(bytes);
  expect(await new DiskStore(`${settings.home}/files`).readBytes(hash)).toEqual(bytes);
});

test('variables that were handed over last as long as their job', async () => {
  const [kept, ended] = [await startQuestion({ KEY: 'a' }), await startQuestion({ KEY: 'b' })];
  await client.stop(ended);
  await waitFor('the variables to go', () => !settings.handedOver.has(ended));
  expect(settings.handedOver).toEqual(new Map([[kept, { KEY: 'a' }]]));
});

test('a follower gets each event once across a restart of the API', async () => {
  const jobId = await startQuestion();
  const events = [];
  for await (const event of client.follow(jobId)) {
    events.push(event);
    if (event.event_type !== 'job_waiting') continue;
    await stopApi();
    stopApi = await startApi(settings);
    await client.decide(jobId, 'ask', { action: 'approve' });
  }
  expect(events.map(({ id }) => id)).toEqual(events.map((_, index) => index + 1));
  expect(events.at(-1).event_type).toBe('job_completed');
});

test('a child phase has a path for an id, and a folder below its own project', async () => {
  const folder = tempProject([
    { id: 'hal', type: 'approval' },
    { id: 'pins', run: 'echo 4 > output/n', depends_on: [] },
    { id: 'last', run: 'true', depends_on: 'hal' },
  ]);
  const freezer: any = { tree: async () => EMPTY_TREE, blob: async () => EMPTY_TREE };
  const { plan } = await loadProject(folder, { freezer, limits: settings.limits });
  const [hal, pins, last] = plan.phases;
  const project = 'sub-projects/hal';
  const children = [{ ...pins, id: 'hal/pins', project }];
  plan.projects[project] = { ...plan.projects[''], folder: project };
  plan.phases = [{ ...hal, type: 'sub-project', requiresApproval: false, children }, last];

  const [store, stopRunner] = [await openApiStore(settings), await startPhaseRunner(settings)];
  try {
    const origin = { projectKey: 'k', homeId: settings.homeId, folder, agents: [], listed: true };
    await store.send({ kind: 'submit', jobId: 'nested', plan, origin, reuse: null });
    await waitFor('the end', async () => (await client.job('nested')).completed_at);
  } finally {
    await stopRunner();
    await store.close();
  }

  expect((await client.job('nested')).phases).toMatchObject([
    { phase_id: 'hal', status: 'completed' },
    { phase_id: 'hal/pins', parent: 'hal', folder: 'sub-projects/hal/phases/pins' },
    { phase_id: 'last' },
  ]);
  for (const id of ['hal/pins', 'hal%2Fpins']) {
    const route = `${client.url}/helix/jobs/nested/phases/${id}`;
    expect(await (await fetch(`${route}/files/n`)).text()).toBe('4\n');
    expect(await (await fetch(`${route}/attempts`)).json()).toMatchObject([{ status: 'passed' }]);
  }
  expect(readOutput(`${folder}/${project}`, 'pins', 'n')).toBe('4\n');
  expect(readText(folder, 'status.yaml')).toMatch(
    /^sub_projects:\n {2}hal:.*phases_complete: "1\/1"/ms,
  );
});

test('the lab shows a reservation, who waits, and who holds the bench', async () => {
  let finishWork: () => void;
  const mayFinish = new Promise<void>((resolve) => (finishWork = resolve));
  const stopWorker = await startWorker(settings, {
    service: 'hardware-lab',
    pool: 'hardware-lab.test',
    benches: [{ name: 'f4 a', tools: ['serial'], tags: [], host: null }],
    handlers: {
      async work(_task, context) {
        await mayFinish;
        context.reportTeardown();
        return { kind: 'done', result: { tree: EMPTY_TREE } };
      },
      service: async () => ({ kind: 'finished' }),
    },
  });
  const labOnce = (what: string, holds: (lab: schemas.Lab) => unknown) =>
    waitFor(what, async () => {
      const lab = schemas.Lab.parse(await client.lab());
      return holds(lab) ? lab : null;
    });

  try {
    await labOnce('the bench', ({ benches }) => benches[0]?.status === 'free');
    await expect(client.reserve('absent')).rejects.toMatchObject({ status: 404 });
    expect(await client.reserve('f4 a', { by: 'soldering' })).toMatchObject({
      status: 'reserved',
      reservation: { by: 'soldering' },
    });
    const project_path = tempProject([{ id: 'hil', run: 'true', bench: 'f4 a' }]);
    const { job_id } = await client.execute({ project_path });
    const { queue } = await labOnce('a note in the queue', (lab) => lab.queue[0]?.note);
    expect(queue).toMatchObject([{ job_id, phase_id: 'hil', bench: 'f4 a' }]);
    expect((await client.job(job_id)).phases).toMatchObject([
      { status: 'pending', note: queue[0].note },
    ]);

    await client.release('f4 a', { by: 'soldering' });
    expect(await labOnce('the holder', ({ benches }) => benches[0].holder)).toMatchObject({
      benches: [{ status: 'held', holder: { job_id, phase_id: 'hil' } }],
      queue: [],
    });
  } finally {
    finishWork();
    await stopWorker();
  }
  await labOnce('the bench to go offline', ({ benches }) => benches[0].status === 'offline');
});

test('without Redis the API answers 503, and recovers with it', async () => {
  await redis.stop();
  for (const request of [() => client.health(), () => client.jobs()]) {
    await expect(request()).rejects.toMatchObject({
      status: 503,
      message: expect.stringMatching(/Redis/),
    });
  }
  await redis.start();
  await waitFor('health', () => client.health().catch(() => null));
  expect((await client.jobs()).length).toBeGreaterThan(0);
});
