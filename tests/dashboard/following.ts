// Starting a job, following it live, and finding out what its attempts did.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import type { Locator, Page } from 'playwright-core';
import {
  commandAgent,
  afterSteps,
  inSteps,
  phaseOf,
  readLines,
  tempFolder,
  tempProject,
  waitFor,
} from '../support/index.ts';
import { helix, scripted } from './shared-helix.ts';
import {
  button,
  latch,
  link,
  open,
  page,
  problems,
  region,
  see,
  seeAdded,
  seeNode,
  seeStatus,
  start,
  stop,
} from './visitor.ts';

async function tabTo(target: Locator) {
  await target.waitFor();
  for (let presses = 0; presses < 60; presses++) {
    await page.keyboard.press('Tab');
    if (await target.evaluate((element) => element.matches(':focus'))) return;
  }
  throw new Error(`The Tab key never reached ${target}.`);
}

test('`helix ui` signs a browser in, which submits a job and follows it live', async () => {
  const [first, second] = [latch(), latch()];
  const project = tempProject([
    { id: 'build', run: `echo compiling; ${first.wait}; echo linking; ${second.wait}` },
    { id: 'ship', run: 'echo hello > output/notes.txt' },
  ]);
  const opener = tempFolder({ browser: '#!/bin/sh\necho "$1" > "$0.url"\n' });
  fs.chmodSync(`${opener}/browser`, 0o755);
  await helix.cli(['ui'], { env: { BROWSER: `${opener}/browser` } });
  await page.goto(await waitFor('the link', () => readLines(`${opener}/browser.url`)[0]));
  await see('No jobs yet');

  await link('New job').click();
  const lookedUp = page.waitForResponse('**/helix/params');
  await page.getByLabel('Project folder').fill(tempProject([{ id: 'a', depends_on: 'b' }]));
  await lookedUp;
  await button('Start').click();
  await see(/phases\.yaml:\d+:\d+ .*"b"/, page.getByRole('alert'));
  expect(problems.splice(0)).toEqual([
    expect.stringContaining('422'),
    expect.stringContaining('422'),
  ]);
  await page.getByLabel('Project folder').fill(project);
  await button('Start').click();

  await seeNode('running', 'build');
  await seeNode('pending', 'ship');
  await see('compiling', region('Phases'));
  await button('Pause').click();
  await seeStatus('paused');
  await region('Graph').getByText('build').click();
  await see('compiling', region('Log'));
  first.release();
  await see('linking', region('Log'));
  expect(await region('Log').locator('.line').allTextContents()).toEqual(['compiling', 'linking']);

  await page.goBack();
  second.release();
  await seeNode('completed', 'build');
  await button('Resume').click();
  await seeNode('completed', 'ship');
  await seeStatus('completed');
  await link('Diff').click();
  await seeAdded('hello');
  await link('Workers').click();
  await see('gate-runner', page.getByRole('table'));
});

test('the keyboard alone rejects a result with a message, then approves the next', async () => {
  const agent = 'grep -o "Make it blue" > output/plan.md || echo red > output/plan.md';
  const phases = [{ id: 'design', prompt: 'Pick a colour.', requires_approval: true }];
  const id = await start(tempProject(phases, commandAgent(agent)));
  await page.goto((await helix.json(['ui'])).url);

  await tabTo(link(/^design needs approval/));
  await page.keyboard.press('Enter');
  await see('Attempt 1');
  await tabTo(page.getByLabel('Message'));
  await page.keyboard.type('Make it blue');
  await tabTo(button('Ask for changes'));
  await page.keyboard.press('Enter');

  await see('Attempt 2');
  await seeStatus('waiting');
  await tabTo(link('Files'));
  await page.keyboard.press('Enter');
  await see('Make it blue', region('plan.md'));
  await tabTo(button('Approve'));
  await page.locator(':focus[aria-disabled=false]').waitFor();
  await page.keyboard.press('Space');
  await seeStatus('completed');
  expect(phaseOf(await helix.waitForJob(id, 'completed'), 'design').attempts).toBe(2);

  await page.goto(`${helix.url}/ui/jobs/${id}/timeline`);
  for (const name of [/^working/, /^waiting, /]) {
    await region('Timeline').getByRole('img', { name }).nth(1).waitFor();
  }
});

test("a failed gate's evidence, the transcript and the prompt explain an attempt", async () => {
  const write = (content: string) =>
    inSteps(
      { write: 'output/app.js', content },
      { run: 'echo looked-around' },
      { text: 'It is ready.' },
    );
  const model = await scripted((request) =>
    (request.text.includes('Use the logger')
      ? afterSteps(2, write('log(1);\n'))
      : write('console.log(1);\n'))(request),
  );
  const gates = [{ type: 'grep_forbidden', patterns: ['console\\.log'] }];
  const id = await start(
    tempProject([{ id: 'code', prompt: 'Write the app.', gates }], {
      'project.yaml': {
        agents: { local: { kind: 'openai', base_url: `${model.url}/v1`, model: 'scripted' } },
        prices: { scripted: { input: 1000, output: 1000 } },
        config: { agent: 'local', max_retries: 0, escalation: ['human'], budget: { usd: 5 } },
      },
    }),
  );
  await open(`jobs/${id}/phases/code/gates`);
  await see('failed', region('Gate grep_forbidden'));
  await see('app.js', region('Gate grep_forbidden').locator('.evidence').first());

  await link('Transcript').click();
  await see('It is ready.', region('Transcript'));
  await region('Transcript').getByText('echo looked-around').click();
  await see('looked-around', region('Transcript').locator('pre'));
  await link('Prompt').click();
  await see('Write the app.');

  await page.getByLabel('Message').fill('Use the logger');
  await button('Retry').click();
  await seeStatus('completed');
  await link('Diff').click();
  await seeAdded('log(1);');
  await link(/^Attempt 1/).click();
  await seeAdded('console.log(1);');

  const { cost } = await helix.job(id);
  await link('Jobs').click();
  await see(`$${cost.usd.toFixed(2)} of $5.00`);
  await link('Spend').click();
  await see('scripted');
});

test('a spent budget is raised in place, and a consultation folds open under its phase', async () => {
  const agent = commandAgent('echo A long enough answer; exit 1', {
    max_retries: 0,
    escalation: ['consultant', 'human'],
    budget: { tokens: 1 },
  });
  const id = await start(tempProject([{ id: 'hard', prompt: 'Try.' }], agent));
  await open(`jobs/${id}`);
  await page.getByLabel('New total').fill('1000000');
  await page.getByLabel('Unit').selectOption('tokens');
  await button('Raise and resume').click();
  await region('hard needs help').waitFor();

  const child = region('Graph').locator('a[href*="hard%2F"]');
  await child.waitFor();
  await button('Phases of hard').click();
  await child.waitFor({ state: 'detached' });
  await button('Phases of hard').click();
  await child.click();
  await page.reload();
  await see('hard', page.getByRole('navigation', { name: 'Parents' }));
  await page.goBack();

  await button('Stop').click();
  await button('Stop the job').click();
  await seeStatus('cancelled');
});

test('an uploaded project folds open into its sub-project, meeting and panel', async () => {
  const lists = ['findings', 'requirements', 'constraints', 'recommendations', 'open_questions'];
  const analysis = JSON.stringify(Object.fromEntries(lists.map((name) => [name, ['One.']])));
  const agent = `echo '${analysis}' > output/analysis.json; printf 'VERDICT: PASS\\nMESSAGE: Fine.\\n'`;
  const project = tempProject(
    [
      { id: 'meet', type: 'consultant', prompt: 'Advise.', domain_experts: ['api'], gates: [] },
      { id: 'hal', type: 'sub-project' },
      { id: 'review', type: 'review', reviewers: ['qa'] },
    ],
    {
      ...commandAgent(agent),
      'request.md': 'A driver.',
      'sub-projects/hal/phases.yaml': { phases: [{ id: 'uart', run: 'echo 1 > output/uart.c' }] },
    },
  );
  const buffer = execFileSync('tar', ['-cz', '-C', project, '.']);
  await open('submit');
  await page
    .getByLabel('Or an archive')
    .setInputFiles({ name: 'driver.tar.gz', mimeType: 'application/gzip', buffer });
  await button('Start').click();
  await seeStatus('completed');
  await see('driver', page.locator('h1'));

  for (const view of ['Graph', 'Timeline']) {
    await link(view).click();
    for (const [parent, child] of Object.entries({
      meet: 'api-expert',
      hal: 'uart',
      review: 'qa',
    })) {
      await button(`Phases of ${parent}`).click();
      const shown = region(view).locator(`a[href$="${parent}%2F${child}"]`);
      await shown.waitFor();
      await button(`Phases of ${parent}`).click();
      await shown.waitFor({ state: 'detached' });
    }
  }
});

test('what a project or a command wrote stays text', async () => {
  const hostile = '<img src=x onerror=alert(1)>';
  const phase = '50% <b>?#&';
  const run = `echo '${hostile}' | tee 'output/<i>#.svg'; printf '\\033[31mred\\033[0m\\n'`;
  const gates = [{ type: 'command', command: `echo '${hostile}'; exit 1` }];
  const id = await start(
    tempProject(
      [
        { id: 'constructor', run: 'true' },
        { id: phase, name: hostile, run, gates },
      ],
      {
        'project.yaml': { project: { name: hostile } },
      },
    ),
  );
  await helix.waitForJob(id, 'failed');
  const expectText = async (within: Page | Locator) => {
    await see(hostile, within);
    expect(await page.locator('main :is(img, b, script)').count()).toBe(0);
  };

  await open('jobs');
  await expectText(page.getByRole('table'));
  await page.getByText(id).click();
  await expectText(region('Graph'));
  await region('Graph').getByText(hostile).click();
  await page.reload();
  await expectText(region('What the gates printed'));
  for (const [tab, name] of [
    ['Files', '<i>#.svg'],
    ['Diff', 'Diff'],
    ['Log', 'Log'],
  ]) {
    await link(tab).click();
    await expectText(region(name));
  }
  await see(/^red$/, region('Log'));
  const policy = (await helix.fetch('/ui')).headers.get('content-security-policy');
  expect(policy).toMatch(/^default-src 'none'; script-src 'self';/);
});

test('of 1,000 phases and 100,000 lines only what is in view is drawn, and only changes are sent', async () => {
  const [first, second] = [latch(), latch()];
  const fan = Array.from({ length: 999 }, (_, n) => ({
    id: `p${n}`,
    run: 'true',
    depends_on: 'root',
  }));
  const run = `seq -f 'line %g' 100000; ${first.wait}; echo the end; ${second.wait}`;
  const id = await start(tempProject([{ id: 'root', run }, ...fan]));
  const elements = () => page.locator('main *').count();
  await open(`jobs/${id}`);
  await seeNode('running', 'root');
  expect(await elements()).toBeLessThan(2000);
  await region('Graph').evaluate((graph) => graph.scrollTo(graph.scrollWidth, 0));
  await seeNode('pending', 'p998');

  await link('Timeline').click();
  await region('Timeline').press('End');
  await see('p998', region('Timeline'));
  expect(await elements()).toBeLessThan(1000);

  await page.getByLabel('Filter the phases').fill('running');
  await region('Timeline').getByText('root').click();
  await see('line 100000', region('Log'));
  expect(await elements()).toBeLessThan(500);

  const stream = (await helix.fetch(`/helix/jobs/${id}/live`)).text();
  first.release();
  await see('the end', region('Log'));
  await page.getByLabel('Filter: Log').fill('line 77777');
  await see('1 of 100,001 lines');
  await stop(id);
  const updates = (await stream).match(/(?<=^data: ).*/gm).map((text) => JSON.parse(text));
  expect(updates[0].phases).toHaveLength(1000);
  expect(updates.slice(1).filter(({ order }) => order)).toEqual([]);
  const mentions = updates.flatMap(({ phases }) => phases).filter((it) => it.phase_id === 'p5');
  expect(mentions.map(({ status }) => status)).toEqual(['pending', 'cancelled']);
});

test('a signed-out browser takes a token, and its pages outlast a restart of the services', async () => {
  const run = `echo at-work; ${latch().wait}`;
  const id = await start(
    tempProject([
      { id: 'first', run: 'true' },
      { id: 'slow', run, depends_on: 'first' },
      { id: 'each', for_each: ['x'], run, depends_on: 'first' },
      { id: 'sign-off', type: 'approval', depends_on: 'first' },
    ]),
  );
  expect((await page.goto(`${helix.url}/ui/jobs/${id}`)).status()).toBe(401);
  for (const token of ['wrong', helix.env.HELIX_TOKEN]) {
    await page.getByLabel('Token').fill(token);
    await button('Sign in').click();
    if (token === 'wrong') await see('token is wrong', page.getByRole('alert'));
  }
  await seeNode('running', 'slow');
  await helix.waitForJob(id, ({ phases }) =>
    phases.some(({ parent, status }) => parent === 'each' && status === 'running'),
  );
  await button('Pause').click();
  await seeStatus('paused');
  expect(phaseOf(await helix.job(id), 'each').status).toBe('running');
  const watcher = await page.context().newPage();
  await watcher.goto(`${helix.url}/ui/jobs/${id}/phases/slow`);
  const log = watcher.getByRole('region', { name: 'Log' });
  await see('at-work', log);

  await helix.down();
  await see('Reconnecting', watcher);
  // A tab that comes back into view starts all its requests anew.
  await watcher.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await button('Approve').click();
  await see('Cannot reach HELIX', page.getByRole('alert'));
  await seeNode('waiting', 'sign-off');
  expect(await log.textContent()).toBe('at-work');

  await helix.json(['up']);
  await page.getByText('Cannot reach HELIX').first().waitFor({ state: 'detached' });
  await seeNode('pending', 'slow');
  await see('The job is paused.', region('Phases'));
  expect(phaseOf(await helix.job(id), 'slow').status).toBe('pending');
  await helix.waitForJob(id, (job) => phaseOf(job, 'each').status === 'pending');
  await see('at-work', log);
  await button('Approve').click();
  await seeNode('completed', 'sign-off');
  await stop(id);

  // The browser itself reports each request that failed.
  expect(problems.splice(0).filter((text) => !/^Failed to load resource/.test(text))).toEqual([]);
});

test('Bull Board shows a delivery by name, with its log, and links back', async () => {
  const { wait, release } = latch();
  const files = { 'project.yaml': { project: { name: 'board' } } };
  const id = await start(tempProject([{ id: 'slow', run: `echo at-work; ${wait}` }], files));
  await open(`jobs/${id}`);
  await seeNode('running', 'slow');
  await link('Queues').click();
  await page
    .getByRole('link', { name: /^phase-runner/ })
    .first()
    .click();
  await see('board · slow · attempt 1 · work');
  await page.getByText('Logs', { exact: true }).first().click();
  await see('at-work');
  const href = await page.getByText('Open in the dashboard').first().getAttribute('href');
  await page.goto(helix.url + href);
  release();
  await seeStatus('completed');
  await see('at-work', region('Log'));
});
