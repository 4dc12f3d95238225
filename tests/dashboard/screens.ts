// Each screen answers its question, and says nothing untrue.
import { addDays, calendarOf } from '../../packages/text/src/index.ts';
import {
  commandAgent,
  inSteps,
  readOutput,
  tempFolder,
  tempProject,
  tempRepository,
} from '../support/index.ts';
import { helix, scripted } from './shared-helix.ts';
import {
  button,
  expectToFitPhone,
  latch,
  link,
  open,
  page,
  region,
  see,
  seeAdded,
  seeStatus,
  start,
  stop,
} from './visitor.ts';

/** A project file whose agent is the built-in one, at a dollar for 1,000 tokens. */
const paidProject = (name: string, url: string, config = {}) => ({
  'project.yaml': {
    project: { name },
    agents: { local: { kind: 'openai', base_url: `${url}/v1`, model: 'scripted' } },
    prices: { scripted: { input: 1000, output: 1000 } },
    config: { agent: 'local', ...config },
  },
});
const fileOfDiff = (name: string) => region('Diff').locator('details', { hasText: name });

test("a review has the agent's summary, the proof, the changed tests and the diff by file", async () => {
  const testOf = (sum: number) =>
    `require('node:test')('adds', () => {\n  require('node:assert').equal(require('../add.js')(2, 2), ${sum});\n});\n`;
  const repo = tempRepository({
    'package.json': { scripts: { test: 'node --test' } },
    'add.js': 'module.exports = (a, b) => a - b;\n',
    'test/add.test.js': testOf(0),
  });
  const model = await scripted(
    inSteps(
      { write: 'add.js', content: 'module.exports = (a, b) => a + b;\n' },
      { write: 'test/add.test.js', content: testOf(4) },
      { text: 'It subtracted, and its test expected that.' },
    ),
  );
  const phases = [{ id: 'fix', prompt: 'Mend add.', gates: [{ type: 'tests_pass' }] }];
  const files = paidProject('sums', model.url, { max_retries: 0, escalation: ['human'] });
  const id = await start(tempProject(phases, { ...files, 'request.md': 'Mend the sum' }), { repo });
  await open('inbox');
  await see('Mend the sum', region('fix needs approval'));
  await expectToFitPhone();
  await region('fix needs approval').getByRole('link', { name: 'Review' }).click();

  await see('It subtracted, and its test expected that.', region('Summary'));
  await see(/Proved\. .*adds/s, region('Evidence'));
  await see('(2, 2), 0)', page.getByRole('table', { name: 'Changes to the tests' }));
  await see(/^test\/add.test.js$/, region('Changed tests'));
  await see('a + b', fileOfDiff('add.js').first().locator('.diff-code-insert'));
  await expectToFitPhone();
  await button('Approve').click();
  await seeStatus('completed');
  await see('(2, 2), 4)', page.getByRole('table', { name: 'Changes to the tests' }));
  await helix.waitForJob(id, 'completed');
});

test("a candidate's review has its own proof, and not its rival's", async () => {
  const check = `require('node:test')('is one', () => require('node:assert').equal(require('../n.js'), 1));`;
  const repo = tempRepository({
    'package.json': { scripts: { test: 'node --test' } },
    'n.js': 'module.exports = 0;\n',
    'test/old.test.js': `require('node:test')('loads', () => require('../n.js'));\n`,
  });
  const agent = commandAgent(`echo 'module.exports = 1;' > n.js
[ $HELIX_PHASE_ID = fix/2 ] || echo "${check}" > test/new.test.js`);
  const gates = [{ type: 'tests_pass', command: 'node --test' }];
  const phases = [{ id: 'fix', prompt: 'Mend it.', candidates: 2, pick: 'person', gates }];
  const id = await start(tempProject(phases, agent), { repo });
  expect((await helix.waitForJob(id, 'waiting')).proof).toBeNull();
  await open(`jobs/${id}/review`);
  await see(/Proved\. .*is one/s, region('Evidence'));
  await link('fix/2').click();
  await see('Unproved.', region('Evidence'));
  await stop(id);
});

test("an agent's question is answered in the inbox, and an agent at work is told something", async () => {
  const agent = commandAgent(`prompt=$(cat)
case $prompt in
  *"Leave the logo"*) echo blue, same logo > output/plan.md ;;
  *"Take blue"*) echo painting; ${latch().wait} ;;
  *) helix ask "Which colour?" ;;
esac`);
  const id = await start(tempProject([{ id: 'design', prompt: 'Pick a colour.' }], agent));
  await open('inbox');
  await see('Which colour?', region('design has a question'));
  await page.getByLabel('Message').fill('Take blue');
  await button('Answer').click();
  await page.getByText(id).last().click();
  await see('painting', region('Phases'));
  await page.getByLabel('Message to the agent').fill('Leave the logo');
  await expectToFitPhone();
  await button('Tell').click();
  await seeStatus('completed');
  await see('was told, by owner · Leave the logo', region('Activity'));
  await link('Diff').click();
  await seeAdded('blue, same logo');
});

test("an unfinished job's diff has every accepted phase, shows hidden characters, and names a binary file", async () => {
  const repo = tempRepository({
    'lines.txt': 'one\ntwo\n',
    'long.txt': 'x\n'.repeat(9000),
    'old name.txt': 'kept as it is\n',
  });
  const project = tempProject([
    {
      id: 'text',
      run: String.raw`printf 'one\r\ntwo\033[2K\342\200\256\n' > lines.txt; printf 'end\r\n' >> long.txt`,
    },
    { id: 'blob', depends_on: [], run: 'head -c 300000 /dev/urandom > größe.bin' },
    { id: 'move', depends_on: [], run: "mv 'old name.txt' 'new name.txt'" },
    { id: 'slow', depends_on: [], run: latch().wait },
  ]);
  const id = await start(project, { repo });
  await helix.waitForJob(id, ({ progress }) => progress.completed === 3);
  await open(`jobs/${id}/diff`);
  await see('4 files', region('Diff'));
  expect(await region('Diff').locator('.diff-code-insert').allTextContents()).toEqual([
    'oneCR',
    'twoESC[2KU+202E',
    'endCR',
  ]);
  await see('renamed · was old name.txt', fileOfDiff('new name.txt'));
  await see('added · binary', fileOfDiff('größe.bin'));
  expect(await region('Diff').locator('tr').count()).toBeLessThan(20);
  await stop(id);
});

test('jobs are found by words, status and project, which the address keeps', async () => {
  const job = async (name: string, title: string, run: string, status: string) => {
    const files = { 'project.yaml': { project: { name } }, 'request.md': title };
    const id = await start(tempProject([{ id: 'a', run }], files));
    await helix.waitForJob(id, status);
    return id;
  };
  const [parser, , docs] = await Promise.all([
    job('Gateway', 'Speed up the Parser', 'true', 'completed'),
    job('Gateway', 'Rename the timer', 'true', 'completed'),
    job('manual', 'Explain the parser', 'false', 'failed'),
  ]);
  const titles = page.locator('td:first-child strong');
  const seeOnly = async (...expected: string[]) => {
    await titles.nth(expected.length).waitFor({ state: 'detached' });
    for (const title of expected) await see(title, titles);
  };
  await open('jobs');
  await page.getByLabel('Search').pressSequentially('PARSER the');
  await seeOnly('Speed up the Parser', 'Explain the parser');
  await page.getByLabel('Status').selectOption('failed');
  await page.reload();
  await seeOnly('Explain the parser');
  expect(new URL(page.url()).search).toBe('?q=PARSER+the&status=failed');
  await see(/\d{4}, \d\d:\d\d/, page.getByRole('row').last());
  await page.getByLabel('Project').selectOption('Gateway');
  await see('No job matches');

  const listed = async (...flags: string[]) =>
    (await helix.json(['jobs', ...flags])).map(({ job_id }) => job_id);
  expect(await listed('--project', 'gateway', '--search', 'parser')).toEqual([parser]);
  expect(await listed('--status', 'FAILED', '--search', docs.slice(0, 8))).toEqual([docs]);
  expect(await helix.cli(['jobs', '--status', 'done'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"completed"'),
  });
});

test("spend is summed over a period as `helix costs` does, and a resumed job's own is told apart", async () => {
  const model = await scripted(inSteps({ write: 'output/a', content: 'a' }));
  const phases = [
    { id: 'write', prompt: 'Write.' },
    { id: 'break', run: 'false' },
  ];
  const first = await start(tempProject(phases, paidProject('ledger', model.url)));
  const { cost } = await helix.waitForJob(first, 'failed');
  const dollars = `$${cost.usd.toFixed(2)}`;
  await open(`jobs/${first}`);
  await button('Run again').click();
  await button('Start').click();
  await see(`and ${dollars} in earlier jobs`);
  await see('$0.00 of $50.00');

  await link('Spend').first().click();
  await page.getByLabel('Period').selectOption('Last 7 days');
  const sums = await helix.json(['costs', '--days', '7']);
  const bars = page.getByRole('figure', { name: 'Chart of the spend by day' }).getByRole('img');
  await bars.nth(7).waitFor({ state: 'detached' });
  const lastDay = `$${sums.days.at(-1).cost.usd.toFixed(2)}`;
  await bars.and(page.getByLabel(lastDay)).waitFor();
  expect(await bars.count()).toBe(7);
  const rowOf = (by: string, name: string) =>
    page.getByRole('table', { name: `Spend by ${by}` }).getByRole('row', { name });
  await see(dollars, rowOf('project', 'ledger'));
  await see(dollars, rowOf('job', first));
  await see(`$${sums.total.usd.toFixed(2)}`, rowOf('model', 'scripted'));
  await expectToFitPhone();

  const before = addDays(sums.days[0].day, -1);
  await page.getByLabel('To', { exact: true }).fill(before);
  await see('Nothing was spent');
  expect(page.url()).toContain(`until=${before}`);
  expect((await helix.json(['costs', '--until', before])).attempts).toEqual([]);
  // These two zones are never on the same day.
  for (const TZ of ['Pacific/Kiritimati', 'Pacific/Pago_Pago']) {
    const { days, attempts } = await helix.json(['costs', first], { env: { TZ } });
    expect(days).toEqual([{ day: calendarOf(TZ)(Date.parse(attempts[0].started_at)), cost }]);
  }
});

test('a picture can be downloaded, Markdown wraps, and every page of a job fits a phone, in the dark too', async () => {
  const gif = 'R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=';
  const name = 'a-long-name-'.repeat(6);
  const run = `seq -s ' ' 500 | tee output/${name}.md; echo ${gif} | base64 -d > output/dot.gif`;
  const id = await start(tempProject([{ id: name, run, gates: [{ type: 'files_exist' }] }]));
  await helix.waitForJob(id, 'completed');
  await open(`jobs/${id}/phases/${name}/files`);
  await see('499 500', region(`${name}.md`));
  expect(await region(`${name}.md`).evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  await expectToFitPhone();
  await page.getByRole('link', { name: 'dot.gif' }).click();
  await page.getByRole('img', { name: 'dot.gif' }).waitFor();
  const [download] = await Promise.all([page.waitForEvent('download'), link('Download').click()]);
  expect(download.suggestedFilename()).toBe('dot.gif');

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await background()).not.toBe(light);
  await button('Theme: system').click();
  expect(await background()).toBe(light);

  const tabs = ['gates', 'log', 'activity'].map((tab) => `phases/${name}/${tab}`);
  const ofJob = ['graph', 'timeline', 'diff', ...tabs].map((view) => `jobs/${id}/${view}`);
  for (const view of ['jobs', 'submit', ...ofJob]) {
    await page.goto(`${helix.url}/ui/${view}`);
    await expectToFitPhone();
  }
});

test('a form gives the parameters, the graph shows a condition, and candidates are compared', async () => {
  const project = tempFolder({
    'phases.yaml': {
      params: {
        board: { choices: ['f4', 'f7'], description: 'The <b>target</b>' },
        speed: 8,
        pins: ['tx', 'rx'],
        release: true,
      },
      phases: [
        {
          id: 'port',
          run: 'n=$(basename $HELIX_PHASE_ID); echo "$HELIX_PARAM_BOARD $HELIX_PARAM_SPEED $HELIX_PARAM_PINS by $n" > output/notes; echo $n > output/n',
          candidates: 3,
          pick: { command: 'cat output/n' },
          gates: [{ command: 'test $(cat output/n) != 3' }],
        },
        { id: 'ship', when: 'test $HELIX_PARAM_RELEASE = true', run: 'true' },
      ],
    },
  });
  await open('submit');
  await page.getByLabel('Project folder').fill(project);
  await see('The <b>target</b>');
  await page.getByLabel(/^board/).selectOption('f7');
  await page.getByLabel(/^speed/).fill('16');
  await page.getByLabel(/^release/).selectOption('false');
  await button('Start').click();

  await seeStatus('completed');
  expect(readOutput(project, 'port', 'notes')).toBe('f7 16 ["tx","rx"] by 2\n');
  await see('board = f7');
  await see('skipped · when test $HELIX_PARAM_RELEASE = true', region('Graph'));

  await region('Graph')
    .getByRole('link', { name: /^completed port/ })
    .first()
    .click();
  await see('Winner', region('port/2'));
  await see(/^score 1/, region('port/1'));
  await see('by 1', region('port/1'));
  await see('exited with code 1', region('port/3'));
  await see('by 3', region('port/3'));
  expect(await page.getByText('Winner', { exact: true }).count()).toBe(1);
  await expectToFitPhone();

  // The review is of the winner's work alone.
  await page.goBack();
  await link('Review').click();
  await region('Evidence').locator('a[href*="port%2F2"]').waitFor();
  expect(await region('Evidence').locator('a[href*="port%2F1"]').count()).toBe(0);
});
