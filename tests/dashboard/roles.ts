// Signing in, and what each role is offered.
import { commandAgent, phaseOf, tempProject } from '../support/index.ts';
import { helix } from './shared-helix.ts';
import {
  button,
  dialog,
  link,
  page,
  region,
  see,
  start as startFolder,
  tolerate,
} from './visitor.ts';

const tokens: Record<string, string> = {};
// The browser reports the sign-in page's 401, and a stream that signing out has cut off.
const SIGNED_OUT = /status of 401|INCOMPLETE_CHUNKED/;

beforeAll(async () => {
  for (const [name, role] of Object.entries({ wall: 'viewer', desk: 'operator' })) {
    tokens[name] = (await helix.api('/helix/tokens', { json: { name, role } })).token;
  }
});

const start = (...project: Parameters<typeof tempProject>) => startFolder(tempProject(...project));

async function signInAs(name: string, route?: string) {
  tolerate(SIGNED_OUT);
  if (route) await page.goto(helix.url + route);
  await page.getByLabel('Token').fill(tokens[name]);
  await button('Sign in').click();
  await see(`Signed in as ${name}`);
}

test('a viewer is offered no action, and signs out for an operator whose decision is recorded', async () => {
  const id = await start([
    { id: 'build', run: 'true' },
    { id: 'ship', type: 'approval' },
  ]);
  await signInAs('wall', '/ui');
  await see('Answering needs the role operator');
  expect(await page.getByRole('link', { name: 'New job' }).count()).toBe(0);
  await page.goto(`${helix.url}/ui/submit`);
  await see('Starting a job needs the role operator');
  await page.goto(`${helix.url}/ui/jobs/${id}`);
  await see('Answering needs the role operator');
  for (const name of ['Approve', 'Pause', 'Stop']) expect(await button(name).count()).toBe(0);

  const second = await page.context().newPage();
  await second.goto(page.url());
  await see('Signed in as wall', second);
  await button('Sign out').click();
  await signInAs('desk');
  await see('Signed in as desk', second);
  await button('Approve', second).waitFor();
  await button('Pause').waitFor();
  await button('Approve').click();
  await see('was answered: approve, by desk');
  await helix.waitForJob(id, 'completed');
});

test('a browser gets a page at /, at /queues and for a used link, and a program still gets JSON', async () => {
  tolerate(SIGNED_OUT);
  const { path } = await helix.api('/helix/sign-in', { json: {} });
  await fetch(helix.url + path, { redirect: 'manual' });
  const title = page.getByRole('heading', { name: 'Sign in to HELIX' });
  await page.goto(helix.url);
  await title.waitFor();
  await page.goto(helix.url + path);
  await see('That link is used up');
  await page.goto(`${helix.url}/queues`);
  await page.getByLabel('Token').fill(tokens.wall);
  await button('Sign in').click();
  await link(/^phase-runner/)
    .first()
    .waitFor();

  // Once it is signed in, a used link leads on, but never to another site.
  await page.goto(`${helix.url}${path}&next=/ui/workers`);
  await page.getByRole('heading', { name: 'Workers' }).waitFor();
  await page.goto(`${helix.url}/ui/sign-in?next=//example.invalid`);
  await page.getByRole('heading', { name: 'Inbox' }).waitFor();

  const answers = await Promise.all(['/', '/queues', path].map((it) => fetch(helix.url + it)));
  expect(answers.map(({ status, headers }) => `${status} ${headers.get('content-type')}`)).toEqual(
    [200, 401, 401].map((status) => `${status} application/json; charset=utf-8`),
  );
});

test('Bull Board is read-only for a viewer', async () => {
  await helix.waitForJob(await start([{ id: 'done', run: 'true' }]), 'completed');
  const readOnly = async (name: string) => {
    const headers = { authorization: `Bearer ${tokens[name]}` };
    const { queues } = await helix.api('/queues/api/queues', { headers });
    return new Set(queues.map(({ readOnlyMode }) => readOnlyMode));
  };
  expect([await readOnly('wall'), await readOnly('desk')]).toEqual([
    new Set([true]),
    new Set([false]),
  ]);
  await signInAs('wall', '/ui');
  await page.getByRole('link', { name: 'Queues' }).click();
  await page
    .getByRole('link', { name: /^phase-runner/ })
    .first()
    .click();
  await see('done · attempt 1 · work');
});

test('Skip lets the job go on, and Abort ends it, each after a confirmation', async () => {
  const failing = { run: 'false', escalation: ['human'] };
  const id = await start([
    { id: 'first', ...failing },
    { id: 'second', ...failing },
  ]);
  await signInAs('desk', `/ui/jobs/${id}`);
  await region('first needs help').getByRole('button', { name: 'Skip' }).click();
  await see('These phases then run without its result: second.', dialog());
  await button('Skip and go on').click();
  await region('second needs help').getByRole('button', { name: 'Abort' }).click();
  expect((await helix.job(id)).completed_at).toBeNull();
  await button('End the job').click();

  const events = await helix.events(id);
  const decisions = events.filter(({ name }) => name === 'decision');
  expect(decisions.map(({ data }) => `${data.action} ${data.by}`)).toEqual([
    'skip desk',
    'abort desk',
  ]);
  expect(phaseOf(await helix.job(id), 'first').status).toBe('skipped');
  await see('was answered: abort, by desk');
});

test('a missing secret is named until it is brought, and a budget is raised only with a unit', async () => {
  const secret = await start([{ id: 'deploy', run: 'true', secrets: ['DEPLOY_KEY'] }]);
  const agent = commandAgent('echo A long enough answer; exit 1', { budget: { tokens: 1 } });
  const budget = await start([{ id: 'write', prompt: 'Try.' }], agent);
  await signInAs('desk', '/ui');
  await region('deploy needs a secret').getByText('DEPLOY_KEY').waitFor();
  await page.getByLabel('New total').fill('2');
  await button('Raise and resume').click();
  await page.locator('select:invalid:focus').waitFor();
  await page.getByLabel('Unit').selectOption('tokens');
  await button('Raise and resume').click();
  const raised = await helix.waitForJob(budget, (job) => job.budget.tokens === 2);
  expect(raised.budget).toEqual({ tokens: 2 });

  await button('Look for it again').click();
  await helix.json(['resume', secret], { env: { DEPLOY_KEY: 'a dummy value' } });
  await region('deploy needs a secret').waitFor({ state: 'detached' });
  await helix.waitForJob(secret, 'completed');
  await helix.api(`/helix/jobs/${budget}`, { method: 'DELETE' });
});

test('jobs beyond the newest 50 are on further pages', async () => {
  const phases = [{ id: 'a', run: 'true' }];
  const oldest = await start(phases);
  for (let made = 0; made < 50; made++) await start(phases);
  await signInAs('wall', '/ui/jobs');
  await page.getByRole('row').nth(50).waitFor();
  expect(await page.getByRole('table').getByText(oldest).count()).toBe(0);
  await page.getByRole('link', { name: 'Older' }).click();
  await see(oldest);
  expect(await page.getByRole('link', { name: 'Older' }).count()).toBe(0);
  await page.getByRole('link', { name: 'Newer' }).click();
  await page.getByRole('row').nth(50).waitFor();
});
