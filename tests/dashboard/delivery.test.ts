// From a typed task to main, and triggers, with a real Gitea.
import { startGitea } from '../support/forges/gitea.ts';
import { createHelix, gitIn, tempFolder, writeFiles } from '../support/index.ts';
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
  seeAdded,
  seeStatus,
} from './visitor.ts';

const gitea = await startGitea();
const helix = await createHelix(gitea.env);
const command = 'if grep -q "Add the second"; then echo two > second; else echo one > first; fi';
writeFiles(helix.env.HELIX_HOME, {
  'helix.yaml': { forges: [{ kind: 'gitea', url: gitea.url, token_env: 'GITEA_TOKEN' }] },
  'config/agents.yaml': { agents: { script: { kind: 'command', command } } },
});
beforeAll(() => helix.up());
browse(helix);
afterAll(() => Promise.all([helix.down(), gitea.stop()]));

async function cloned() {
  const [site, repo] = [await gitea.repository(), tempFolder()];
  gitIn(repo, 'clone', '--quiet', site.remote, '.');
  return { site, repo };
}

/** Presses a button that starts a job, and waits on that job's page for its end. */
async function startWith(label: string) {
  const before = page.url();
  await button(label).click();
  await page.waitForURL((url) => url.href !== before);
  await seeStatus('completed');
  return page.url().split('/').at(-1);
}

test('a typed task is reviewed, changed, given a pull request and landed', async () => {
  const { site, repo } = await cloned();
  await open('inbox');
  await page.getByLabel('Task', { exact: true }).fill('Add the first file');
  await page.getByLabel('Repository').fill(repo);
  const baseline = latch();
  const setUp = `${tempFolder()}/set-up`;
  await page.getByLabel('Set-up').fill(`touch ${setUp}`);
  await page.getByLabel('Check').fill(`${baseline.wait}; test -e first -a -e ${setUp}`);
  await page.getByLabel('Agent').fill('script');
  await expectToFitPhone();
  await button('Start').click();
  await see('setup and checks on the unchanged code', region('Phases'));
  await link('Workers').click();
  await link(/\.baseline/).click();
  await region('Graph').waitFor();
  baseline.release();
  await seeStatus('completed');
  const first = page.url().split('/').at(-1);

  await link(/^Inbox/).click();
  await see(`helix/${first} → main`, region('Add the first file'));
  await expectToFitPhone();
  await link('Review').click();
  await seeAdded('one');
  await page.getByLabel('What to change').fill('Add the second too');
  await startWith('Ask for changes');

  // The earlier job's page offers nothing that would land work which it does not show.
  await open(`jobs/${first}/review`);
  await link('Review it there').waitFor();
  expect(await button('Land').count()).toBe(0);
  await link('Review it there').click();
  await seeAdded('two');
  await seeAdded('one');

  await button('Open pull request').click();
  await startWith('Push and open');
  expect(await button('Run again').count()).toBe(0);
  const [pull] = await gitea.api('owner', `${site.route}/pulls`);
  const pullLink = region('Ready to land').getByRole('link', {
    name: `Pull request #${pull.number}`,
  });
  expect(await pullLink.getAttribute('href')).toBe(pull.html_url);

  await button('Land').click();
  await see(`Land helix/${first} on main?`, dialog());
  await startWith('Land it');
  await see(`helix/${first} on main`);
  expect(gitIn(repo, 'show', `${await site.tip('main')}:second`)).toBe('two');
  await link(/^Inbox/).click();
  await see('Nothing needs a person');
});

test('triggers are added, show their next and last runs, and are removed', async () => {
  const { repo } = await cloned();
  await open('jobs');
  await link('Triggers').click();
  await button('New trigger').click();
  await page.getByLabel('Schedule').fill('*/2 * * * * *');
  const phases = [{ id: 'nightly', run: 'echo on $HELIX_PARAM_BOARD' }];
  const project = tempFolder({ 'phases.yaml': { params: { board: 'f4' }, phases } });
  await page.getByLabel('Project folder').fill(project);
  await page.getByLabel(/^board/).fill('f7');
  await button('Add').click();
  const schedule = page.getByRole('row', { name: '*/2' });
  await see(/\d{4}, \d\d:\d\d/, schedule.getByRole('cell').nth(1));

  await button('New trigger').click();
  await page.getByLabel('Kind').selectOption('label');
  await page.getByLabel('Label', { exact: true }).fill('helix');
  await page.getByLabel('Repository').fill(repo);
  await page.getByLabel('Agent').fill('script');
  await button('Add').click();
  await see('every 1m00s', page.getByRole('row', { name: 'label “helix”' }));
  const lastRun = await schedule.getByRole('link').getAttribute('href');
  await expectToFitPhone();

  await button('Remove', schedule).click();
  await button('Remove it').click();
  await schedule.waitFor({ state: 'detached' });
  expect(await helix.api('/helix/triggers')).toMatchObject([{ kind: 'label' }]);
  await page.goto(helix.url + lastRun);
  await region('Phases').getByText('nightly').click();
  await see('on f7', region('Log'));
});
