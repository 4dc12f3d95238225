// No click does more than the person meant, or acts on something that they have not seen.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import type { Locator } from 'playwright-core';
import { commandAgent, phaseOf, statusesOf, tempProject, writeFiles } from '../support/index.ts';
import { gitIn, tempRepository } from '../support/repositories.ts';
import { helix } from './shared-helix.ts';
import {
  button,
  controlClock,
  dialog,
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

/** Writes the last thing that a person asked for, or else "red". */
const PAINTER = commandAgent(
  'grep -o "Make it [a-z]*" | tail -1 > output/colour.md; [ -s output/colour.md ] || echo red > output/colour.md',
);
const decide = (id: string, phase: string, json: object) =>
  helix.api(`/helix/jobs/${id}/phases/${phase}/decision`, { json });
const attemptsOf = (id: string, phase: string) =>
  helix.api(`/helix/jobs/${id}/phases/${phase}/attempts`);

/** Two clicks on one spot, the second as soon as the page has answered the first. */
async function clickTwice(target: Locator, answered: () => Promise<unknown>, clickCount: number) {
  await target.click({ trial: true });
  const { x, y, width, height } = await target.boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await answered();
  await page.mouse.down({ clickCount });
  await page.mouse.up({ clickCount });
}

/** Resolves to the requests that changed something, once the page has come to rest. */
function watchChanges() {
  const sent: string[] = [];
  page.on('request', (it) => it.method() === 'GET' || sent.push(it.url().split('/').at(-1)));
  return async () => {
    await page.locator('[aria-disabled=true]').first().waitFor({ state: 'detached' });
    return sent.splice(0);
  };
}

test('a double click approves one job, pauses once, and does not confirm a stop', async () => {
  const phases = [{ id: 'ship', type: 'approval' }];
  const [first, second] = [await start(tempProject(phases)), await start(tempProject(phases))];
  await helix.waitForJob(second, 'waiting');
  const changes = watchChanges();
  await open('inbox');
  const cards = region('ship needs approval');
  await cards.nth(1).waitFor();
  await see('2', link(/^Inbox/));
  // The page's own clock decides how long its buttons rest, so a slow machine can't end that early.
  await controlClock();
  await button('Approve').first().click({ trial: true });
  const spot = await button('Approve').first().boundingBox();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.mouse.click(spot.x + 5, spot.y + 5);
  await cards.nth(1).waitFor({ state: 'detached' });
  expect(await button('Approve').boundingBox()).toEqual(spot);
  await page.mouse.click(spot.x + 5, spot.y + 5);
  await page.clock.resume();
  expect(await changes()).toEqual(['decision']);
  await helix.waitForJob(first, 'completed');
  expect((await helix.job(second)).status).toBe('waiting');

  // A system that waits longer for the second click still says that it is the second.
  await open(`jobs/${second}`);
  await clickTwice(button('Pause'), () => button('Resume').click({ trial: true }), 2);
  expect(await changes()).toEqual(['pause']);
  await button('Stop').dblclick();
  await see('Stop this job?', dialog());
  expect(await changes()).toEqual([]);
  await button('Stop the job').dblclick();
  await seeStatus('cancelled');
  expect(await changes()).toEqual([second]);
  expect(await dialog().count()).toBe(0);
});

test('an attempt that replaces the one on show must be looked at before it can be approved', async () => {
  const phases = [{ id: 'design', prompt: 'Pick a colour.', requires_approval: true }];
  const id = await start(tempProject(phases, PAINTER));
  await open(`jobs/${id}/review`);
  const card = region('design needs approval');
  await see('attempt 1', card);
  await seeAdded('red');
  expect(await (await helix.fetch(`/helix/jobs/${id}/diff`)).text()).toContain('+red');
  await page.getByLabel('Message').fill('Half a thought');

  await decide(id, 'design', { action: 'reject', message: 'Make it blue' });
  await see('Attempt 2 has replaced the attempt 1 that you were looking at.');
  expect(await button('Approve').count()).toBe(0);
  await link('Show attempt 2').click();
  await seeAdded('Make it blue');

  // What was typed outlasts the new attempt, other pages and a reload.
  await link('Workers').click();
  await page.goBack();
  await page.reload();
  expect(await page.getByLabel('Message').inputValue()).toBe('Half a thought');

  await open(`jobs/${id}/phases/design?attempt=1`);
  await see('rejected', link(/^Attempt 1/));
  await see('Rejected by owner: Make it blue', link(/^Attempt 1/));
  await see('waiting', link(/^Attempt 2/));
  await link('Show attempt 2').click();
  await button('Approve').click();
  await seeStatus('completed');
  expect((await attemptsOf(id, 'design')).map(({ status }) => status)).toEqual([
    'rejected',
    'passed',
  ]);
});

test('a page that has not heard of the new work has its answer refused, also by a phase that only asks', async () => {
  const phases = [
    { id: 'design', prompt: 'Pick a colour.' },
    { id: 'sign-off', type: 'approval' },
  ];
  const id = await start(tempProject(phases, PAINTER));
  await helix.waitForJob(id, 'waiting');
  const old = await helix.api('/helix/questions');
  await page.route('**/helix/questions', (route) => route.fulfill({ json: old }));
  await open('inbox');
  await button('Ask for changes').click();
  await see('Say what to change first.');

  await decide(id, 'sign-off', { action: 'reject', message: 'Make it blue' });
  await helix.waitForJob(id, ({ question }) => question?.attempt === 2);
  await button('Approve').click();
  await see('now asks about attempt 2, not 1', page.getByRole('alert'));
  expect(problems.splice(0)).toEqual([expect.stringContaining('409')]);
  expect(statusesOf(await helix.job(id))['sign-off']).toBe('waiting');
  expect(await attemptsOf(id, 'design')).toMatchObject([
    { status: 'rejected', message: 'Rejected by owner: Make it blue' },
    { status: 'passed' },
  ]);
  await stop(id);
});

test('Skip names the phases that an approval guards, and a rejection that ends the job says so', async () => {
  const id = await start(
    tempProject([
      { id: 'build', run: 'true' },
      { id: 'sign-off', type: 'approval' },
      { id: 'deploy', run: 'true' },
      { id: 'announce', run: 'true' },
    ]),
  );
  await open(`jobs/${id}`);
  await button('Skip').click();
  await see('These phases then run without this approval: deploy, announce.', dialog());
  await button('Cancel').click();
  expect(statusesOf(await helix.job(id))).toMatchObject({
    'sign-off': 'waiting',
    deploy: 'pending',
  });

  expect(await button('Ask for changes').count()).toBe(0);
  await button('Reject').click();
  await see('so the phase fails', dialog());
  await button('Reject and fail').click();
  await seeStatus('failed');
});

test("candidates wait with their phase, and none passes for the job's change before it is picked", async () => {
  const phases = [
    { id: 'base', run: 'echo shared > base.txt' },
    { id: 'pick', run: 'echo by $HELIX_PHASE_ID > a.txt', candidates: 2, pick: 'person' },
  ];
  const id = await start(tempProject(phases), { repo: tempRepository({ 'a.txt': 'a\n' }) });
  await helix.waitForJob(id, 'waiting');
  await open(`jobs/${id}`);
  await seeNode('waiting', 'pick waiting');
  expect(statusesOf(await helix.job(id)).pick).toBe('waiting');
  await button('Skip', region('pick/1 needs approval')).click();
  await see('This candidate is dropped.', dialog());
  await button('Cancel').click();

  await link('Diff').click();
  await seeAdded('shared');
  for (const rival of ['pick/1', 'pick/2']) await see(`by ${rival}`, region(rival));
  expect(await (await helix.fetch(`/helix/jobs/${id}/diff`)).text()).not.toContain('by pick');
  expect((await helix.cli(['diff', id, '--phase', 'pick/2'])).stdout).toContain('+by pick/2');

  await region('pick/1').getByRole('link', { name: 'Review' }).click();
  await page.getByRole('navigation', { name: 'Results to review' }).getByText('pick/2').click();
  await seeAdded('by pick/2');
  await button('Approve').click();
  await seeStatus('completed');
  await link('Diff').click();
  await seeAdded('by pick/2');
  expect(await page.getByText('by pick/1').count()).toBe(0);
});

/** Presses Run again on a job that has ended, and resolves to the new job once that has too. */
async function runAgain(id: string, warning: string) {
  await helix.waitForJob(id, ({ completed_at }) => completed_at);
  await open(`jobs/${id}`);
  await button('Run again').click();
  await see(warning, dialog());
  await button('Start').click();
  await page.waitForURL((url) => !url.pathname.includes(id));
  return helix.waitForJob(page.url().split('/').at(-1), 'completed');
}

test('Run again keeps the phases, repository and model of the job, whatever its folder now says', async () => {
  const repo = tempRepository({ 'a.txt': 'a\n' });
  const phases = [
    { id: 'build', prompt: 'Build.' },
    { id: 'deploy', run: 'false' },
  ];
  const project = tempProject(phases, commandAgent('echo "$HELIX_MODEL" > model.txt'));
  const id = await start(project, { phase_filter: 'build', repo, model: 'chosen-model' });
  fs.writeFileSync(`${project}/script-agent.sh`, 'exit 1');

  const again = await runAgain(id, 'It runs build with');
  expect(statusesOf(again)).toEqual({ build: 'completed' });
  expect(phaseOf(again, 'build').reused).toBe(false);
  expect(gitIn(repo, 'show', `${again.branch}:model.txt`)).toBe('chosen-model');
});

test('Run again works for an upload with a fan-out', async () => {
  const project = tempProject([
    { id: 'each', for_each: ['x', 'y'], run: 'echo $HELIX_ITEM > output/item' },
    { id: 'deploy', run: 'false' },
  ]);
  const upload = await helix.api('/helix/execute?name=sent&phase_filter=each', {
    method: 'POST',
    headers: { 'content-type': 'application/gzip' },
    body: execFileSync('tar', ['-cz', '-C', project, '.']),
  });
  const again = await runAgain(upload.job_id, 'It runs each with');
  expect(again).toMatchObject({ project: 'sent', folder: null });
  expect(phaseOf(again, 'each').output_files).toEqual(['1/item', '2/item']);
});

describe('the branch of a task', () => {
  const repo = tempRepository({ 'a.txt': 'a\n' });
  const hold = latch();
  const command = `if grep -q another; then ${hold.wait}; fi; echo b >> b.txt`;
  const send = (route: string, json: object) => helix.api(`/helix/${route}`, { json });
  const refusal = async (route: string, json = {}) => {
    const response = await helix.fetch(`/helix/jobs/${route}`, { json });
    return `${response.status} ${(await response.json()).detail}`;
  };
  let task;

  beforeAll(async () => {
    writeFiles(helix.env.HELIX_HOME, {
      'config/agents.yaml': { agents: { script: { kind: 'command', command } } },
    });
    const flags = ['--agent', 'script', '--check', 'test -e b.txt', '--repo', repo];
    task = await helix.json(['do', 'Add b', ...flags]);
  });

  test('is made anew by Run again', async () => {
    const redone = await runAgain(task.job_id, `It runs ${task.phases[0].phase_id} with`);
    expect(redone.title).toBe('Add b');
    expect(gitIn(repo, 'show', `${redone.branch}:b.txt`)).toBe('b');
    gitIn(repo, 'branch', '-D', redone.branch);
  });

  test('is not delivered once it has moved, nor ready while a follow-up is at work', async () => {
    await controlClock();
    await open('inbox');
    await button('Land', region('Add b')).click();
    await button('Land it').click({ trial: true });
    // With its clock stopped, the page hears of nothing.
    await page.clock.pauseAt(Date.now() + 5000);
    const seen = { job_id: task.job_id, tip: gitIn(repo, 'rev-parse', task.branch) };

    // So many commits that a follow-up's review must reach back past the history that its base brings along.
    const empty = `commit refs/heads/${task.branch}\ncommitter A <a@example.com> 0 +0000\ndata 0\n`;
    execFileSync('git', ['-C', repo, 'fast-import', '--quiet'], {
      input: `${empty}from refs/heads/${task.branch}^0\n${empty.repeat(100)}`,
    });
    await button('Land it').dispatchEvent('click');
    await see(`${task.branch} has been moved to`, dialog());
    expect(problems.splice(0)).toEqual([expect.stringContaining('409')]);
    expect(await refusal(`${task.job_id}/pull-request`, { seen })).toMatch(/^409 .* been moved/);

    const followUp = await send('tasks', { task: 'Add another', from: task.job_id });
    await page.clock.resume();
    await region('Add b').waitFor({ state: 'detached' });
    await open(`jobs/${task.job_id}`);
    await link('Follow it there').waitFor();
    expect(await region('Ready to land').count()).toBe(0);
    expect(await refusal(`${task.job_id}/pull-request`)).toMatch(/^409 .* still at work/);

    await link('Follow it there').click();
    hold.release();
    await region('Ready to land').getByRole('link', { name: 'Review' }).click();
    await see('+2', region('Diff'));
    for (const action of ['land', 'pull-request']) {
      expect(await refusal(`${task.job_id}/${action}`, { seen })).toContain(
        `409 Job ${followUp.job_id} has gone on with`,
      );
    }
    expect(await button('Run again').count()).toBe(0);
    expect(await refusal(`${followUp.job_id}/rerun`)).toContain('It has delivered its work');
  });

  test('is landed by Run again after a landing that failed, and only once', async () => {
    fs.writeFileSync(`${repo}/b.txt`, 'in the way');
    const landing = await send(`jobs/${task.job_id}/land`, {});
    await helix.waitForJob(landing.job_id, 'failed');
    fs.rmSync(`${repo}/b.txt`);
    await runAgain(landing.job_id, 'it moves the branch main');
    expect(gitIn(repo, 'show', 'main:b.txt')).toBe('b\nb');
    expect(await refusal(`${landing.job_id}/rerun`)).toContain(`has landed ${task.branch} since`);
  });
});
