// The pages of workers and benches, over services that are processes of their own. The benches
// have no board: their checks and steps are shell commands.
import fs from 'node:fs';
import path from 'node:path';
import { inventory } from '../lab/benches.ts';
import {
  Cluster,
  createHelix,
  FAST_CLOCKS,
  startRedis,
  tempFolder,
  tempProject,
  waitFor,
} from '../support/index.ts';
import {
  browse,
  button,
  dialog,
  expectToFitPhone,
  latch,
  link,
  open,
  page,
  region,
  see,
  seeStatus,
  start,
  stop,
} from './visitor.ts';

const cluster = new Cluster(await startRedis(), await createHelix(FAST_CLOCKS));
const { helix } = cluster;
const cable = path.join(tempFolder({ cable: '' }), 'cable');
const cableCheck = [{ command: `ls ${cable}` }];
const labs = { alpha: {}, beta: { health_check: cableCheck } };

beforeAll(async () => {
  await cluster.add('api');
  await Promise.all([
    cluster.add('scheduler', FAST_CLOCKS),
    cluster.add('gate-runner', FAST_CLOCKS),
    ...Object.entries(labs).map(([name, more]) =>
      cluster.add('hardware-lab', { ...FAST_CLOCKS, HELIX_LAB: inventory([{ name, ...more }]) }),
    ),
  ]);
  await waitFor('the benches', async () => (await helix.api('/helix/lab')).benches.length === 2);
});
browse(helix);
afterAll(() => cluster.stop());

const onBench = (bench: string, name: string, phase: object) =>
  start(
    tempProject([{ id: 'hil', type: 'hardware-test', bench, escalation: [], ...phase }], {
      'project.yaml': { project: { name } },
    }),
  );

test("another's reservation shows its day and why a job waits, and ends only after a confirmation", async () => {
  const json = { by: 'night-shift', seconds: 3 * 86_400 };
  const { reservation } = await helix.api('/helix/lab/alpha/reserve', { json });
  const hold = latch();
  const id = await onBench('alpha', 'pump', { steps: [{ run: `${hold.wait}; false` }] });
  await open('lab/alpha');
  const card = region('Bench alpha');
  const day = new Date(reservation.until).toLocaleDateString('en-US', { dateStyle: 'medium' });
  await see(`Reserved by night-shift until ${day}`, card);
  await see('night-shift', page.getByRole('table'));
  expect(await region('Bench beta').count()).toBe(0);
  await expectToFitPhone();

  await button('Release', card).click();
  await see('Take alpha from night-shift?', dialog());
  expect((await helix.api('/helix/lab')).benches[0].reservation).toEqual(reservation);
  await button('Release it').click();
  await see(`pump · ${id}`, card);

  // The page stays on the run that it shows, and tells a failed one from a passed one.
  const run = (status: string) => region('Runs').getByRole('link', { name: status });
  await run('running pump').waitFor();
  await onBench('alpha', 'valve', { steps: [{ run: { command: 'echo ok', expect: 'ok' } }] });
  hold.release();
  await run('passed valve').waitFor();
  expect(await run('failed pump').getAttribute('aria-current')).toBe('true');
  await see('false', page.locator('.stack > .note.bad'));
});

test('a job runs on the bench that its submitter has reserved, and has a JUnit report', async () => {
  await open('lab');
  await button('Reserve for 1 h', region('Bench alpha')).click();
  await see('Reserved by owner', region('Bench alpha'));
  await link('Jobs').click();
  await link('New job').click();
  const steps = [{ run: { command: 'echo on $HELIX_BENCH', expect: 'on alpha' } }];
  await page
    .getByLabel('Project folder')
    .fill(tempProject([{ id: 'hil', type: 'hardware-test', steps }]));
  await page.getByLabel('Bench').selectOption('alpha');
  await button('Start').click();
  await seeStatus('completed');
  const [report] = await Promise.all([page.waitForEvent('download'), link('JUnit').click()]);
  expect(fs.readFileSync(await report.path(), 'utf8')).toMatch(/<testsuite .*name="hil"/);
});

test('a bench says what is wrong with it, and Check now brings it back', async () => {
  const card = region('Bench beta');
  await open('lab');
  await onBench('beta', 'fan', {
    steps: [{ run: 'true' }],
    pre_check: [{ command: 'ls /no-probe' }],
  });
  await see('/no-probe', card);
  await see('then check it now', card);
  await button('Check now', card).click();
  await card.locator('.note').waitFor({ state: 'detached' });

  fs.rmSync(cable);
  await button('Check now', card).click();
  await see('It failed the check', card);
  await see('quarantined', card);
  await see(cable, card);
  fs.writeFileSync(cable, '');
  await button('Check now', card).click();
  await see('It passed the check', card);
  await card.locator('.note').waitFor({ state: 'detached' });
});

test('each worker has its own name and its tasks, a lost one keeps its row, and its bench can be forgotten', async () => {
  const id = await onBench('beta', 'heater', { steps: [{ run: latch().wait }] });
  await open('workers');
  const row = page.getByRole('row').filter({ hasText: 'bench beta' });
  await row.getByRole('link', { name: 'heater hil' }).waitFor();
  const names = await page.locator('td:first-child strong').allTextContents();
  expect(new Set(names.filter((name) => name.startsWith('hardware-lab'))).size).toBe(2);

  await cluster.processesOf('hardware-lab')[1].stop('SIGKILL');
  await see('lost', row);
  await see('heater', row);
  expect((await helix.api('/helix/workers')).flatMap(({ benches }) => benches)).toEqual(['alpha']);
  await expectToFitPhone();

  await link('Lab').click();
  const card = region('Bench beta');
  await see('No worker offers this bench', card);
  await stop(id);
  await button('Forget', card).click();
  await button('Forget it').click();
  await card.waitFor({ state: 'detached' });
});
