// From labelled issues on a real Gitea to its main branch.
import { afterAll } from '@jest/globals';
import { startGitea } from '../support/forges/gitea.ts';
import {
  createHelix,
  FAST_CLOCKS,
  gitIn,
  isAlive,
  readLines,
  readText,
  runProgram,
  tempFolder,
  waitFor,
  writeFiles,
} from '../support/index.ts';

/** Each item that wants to be is in the list, which holds nothing else. */
const CHECK = `
  for item in $(grep -rl listed items); do grep -qx "$item" list || exit 1; done
  for item in $(cat list); do test -e "$item" || exit 1; done`;

/** Ten jobs take their turns, on a machine that other tests keep busy. */
const PATIENCE_MS = 300_000;

const trace = tempFolder();
const AGENT = `
  prompt=$(cat)
  item=items/$(echo "$prompt" | grep -o 'Add item [0-9]*' | head -n 1 | tr -dc 0-9)
  printf '%s\\n' "$prompt" >> ${trace}/prompts
  note() { echo "$1 $item" >> ${trace}/work; }
  if grep -q '^<<<<<<<' list; then
    note conflict; kept=$(grep '^items/' list | sort -u); echo "$kept" > list; exit
  fi
  case $prompt in
    *'Say please'*) note review; echo please >> $item ;;
    *'It needs a licence'*) note check; echo licence >> $item ;;
    *'Make it teal'*) note answer; echo teal > $item ;;
    *'Ask for its colour'*) helix ask 'Which colour?' ;;
    *'Put it on the list'*) echo listed > $item; echo $item >> list ;;
    *'Leave the list alone'*) note advice; echo plain > $item ;;
    *'Be stubborn'*) echo listed > $item ;;
    *'Take your time'*) note slow; test -e ${trace}/killed || sleep 600; echo plain > $item ;;
    *) echo plain > $item ;;
  esac`;

const gitea = await startGitea();
const helix = await createHelix({ ...gitea.env, ...FAST_CLOCKS });
writeFiles(helix.env.HELIX_HOME, {
  'helix.yaml': { forges: [{ kind: 'gitea', url: gitea.url, token_env: 'GITEA_TOKEN' }] },
  'config/agents.yaml': {
    agents: { script: { kind: 'command', command: `sh ${trace}/agent.sh` } },
  },
});
writeFiles(trace, { 'agent.sh': AGENT });
afterAll(() => helix.down().finally(() => gitea.stop()));

test(
  'ten labelled issues reach main, through two conflicts, a review, a failed check, a question and a kill',
  async () => {
    const repo = await gitea.repository();
    const clone = tempFolder();
    gitIn(clone, 'clone', '--quiet', repo.remote, '.');
    // The clone stays behind: an issue's job starts from the forge's main.
    const files = {
      'check.sh': CHECK,
      list: 'items/0\n',
      'items/0': 'listed',
      '.helix.yaml': 'checks: [sh check.sh]',
    };
    for (const [name, text] of Object.entries(files)) await repo.commit('main', name, text);
    const start = await repo.tip('main');
    const listed = 'Put it on the list.';
    const bodies = [
      listed,
      listed,
      listed,
      'Ask for its colour.',
      '',
      '',
      'Take your time.',
      '',
      '',
      '',
    ];
    for (const [index, body] of bodies.entries()) {
      await repo.label(
        'owner',
        await repo.openIssue('owner', `Add item ${index + 1}`, body),
        'helix',
      );
    }
    await repo.comment('stranger', 5, 'Harmful words.');

    const add = [
      'trigger',
      'add',
      '--label',
      'helix',
      '--every',
      '1s',
      '--agent',
      'script',
      '--max-jobs',
      '3',
    ];
    await helix.json(add, { cwd: clone });
    expect(await helix.cli(add, { cwd: clone })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('already'),
    });
    const issues = async () => (await helix.api('/helix/triggers'))[0].issues;

    await waitFor(
      'the slow agent',
      () => readLines(trace, 'work').includes('slow items/7'),
      PATIENCE_MS,
    );
    const { pid } = await helix.json(['up']);
    process.kill(pid, 'SIGKILL');
    await waitFor('HELIX to die', () => !isAlive(pid));
    writeFiles(trace, { killed: '' });
    await helix.up();

    const asked = () => gitea.api('owner', `${repo.route}/issues/4/comments`);
    await waitFor('the question', async () => (await asked()).length, PATIENCE_MS);
    await repo.comment('reader', 4, 'Harmful words.');
    await repo.comment('owner', 4, 'Make it teal.');
    const inReview = async (holds = (_all) => true) => {
      const all = await issues();
      const failed = all.find(({ stage }) => stage === 'failed');
      if (failed)
        throw new Error(JSON.stringify(await gitea.api('owner', `${repo.route}/issues/comments`)));
      return (
        all.length === 10 && all.every(({ stage }) => stage === 'in_review') && holds(all) && all
      );
    };
    const first = await waitFor('ten pull requests', () => inReview(), PATIENCE_MS);

    const [reviewed, red] = [first[4], first[5]];
    const lines = [{ path: 'items/5', line: 1, body: 'Say please.' }];
    await repo.review('reader', reviewed.pull_request, {
      event: 'REQUEST_CHANGES',
      body: 'Harmful words.',
    });
    await repo.review('owner', reviewed.pull_request, {
      event: 'REQUEST_CHANGES',
      body: 'Nearly.',
      lines,
    });
    const { head } = await gitea.api('owner', `${repo.route}/pulls/${red.pull_request}`);
    await repo.status(head.sha, 'ci', 'failure', 'It needs a licence.');
    const haveMoved = (all) => all[4].job_id !== reviewed.job_id && all[5].job_id !== red.job_id;
    const ready = await waitFor('two follow-ups', () => inReview(haveMoved), PATIENCE_MS);

    await helix.json(['land', ...ready.map(({ job_id }) => job_id)], { timeoutMs: PATIENCE_MS });
    await waitFor('the trigger to be done', async () => (await issues()).length === 0);

    const all = [];
    for (const page of [1, 2, 3])
      all.push(...(await gitea.api('owner', `${repo.route}/pulls?state=all&page=${page}`)));
    expect(all.map(({ title, merged }) => `${title} ${merged}`).sort()).toEqual(
      bodies.map((_, index) => `Add item ${index + 1} true`).sort(),
    );
    await waitFor(
      'the issues to close',
      async () => (await gitea.api('owner', `${repo.route}/issues`)).length === 0,
    );
    const work = readLines(trace, 'work').map((line) => line.split(' ')[0]);
    expect(work.sort()).toEqual([
      'answer',
      'check',
      'conflict',
      'conflict',
      'review',
      'slow',
      'slow',
    ]);
    expect(readText(trace, 'prompts')).not.toContain('Harmful');
    expect((await asked()).filter(({ user }) => user.login === 'bot')).toHaveLength(1);

    const fresh = tempFolder();
    gitIn(fresh, 'clone', '--quiet', repo.remote, '.');
    expect(['4', '5', '6'].map((item) => readText(fresh, 'items', item))).toEqual([
      'teal\n',
      'plain\nplease\n',
      'plain\nlicence\n',
    ]);
    expect(readLines(fresh, 'list')).toHaveLength(4);
    const landings = gitIn(fresh, 'rev-list', '--first-parent', `${start}..main`).split('\n');
    expect(landings).toHaveLength(10);
    for (const commit of landings) {
      gitIn(fresh, 'checkout', '--quiet', commit);
      expect(await runProgram(['sh', 'check.sh'], { cwd: fresh })).toMatchObject({ code: 0 });
    }
  },
  3 * PATIENCE_MS,
);

test('a reply gets a stuck agent going, and a refused push is repeated with no agent', async () => {
  const repo = await gitea.repository();
  for (const [name, text] of Object.entries({
    'check.sh': CHECK,
    list: 'items/0\n',
    'items/0': 'listed',
  }))
    await repo.commit('main', name, text);
  const clone = tempFolder();
  gitIn(clone, 'clone', '--quiet', repo.remote, '.');
  await gitea.api('owner', `${repo.route}/branch_protections`, { rule_name: 'helix/*' });
  await repo.label('owner', await repo.openIssue('owner', 'Add item 11', 'Be stubborn.'), 'helix');
  const flags = [
    '--every',
    '1s',
    '--agent',
    'script',
    '--check',
    'sh check.sh',
    '--daily-usd',
    '8',
  ];
  const { id } = await helix.json([
    'trigger',
    'add',
    '--label',
    'helix',
    '--repo',
    clone,
    ...flags,
  ]);
  const issue = async () =>
    (await helix.api('/helix/triggers')).find((it) => it.id === id).issues[0];

  const comment = await waitFor(
    'a comment',
    async () => (await gitea.api('owner', `${repo.route}/issues/1/comments`))[0],
  );
  expect(comment.body).toContain('The agent is stuck');
  await repo.comment('owner', 1, 'Leave the list alone.');
  await waitFor('a refused push', async () =>
    (await helix.api('/helix/jobs?status=failed&q=item%2011')).find((it) =>
      /deliver/.test(it.error),
    ),
  );
  await gitea.api('owner', `${repo.route}/branch_protections/helix%2F*`, undefined, 'DELETE');
  const { job_id } = await waitFor(
    'the pull request',
    async () => (await issue()).pull_request && issue(),
  );
  expect((await helix.cli(['trigger', 'list'])).stdout).toMatch(`#1     in review  ${job_id}  #2`);
  expect(await helix.job(job_id)).toMatchObject({ status: 'completed', budget: { usd: 4 } });
  expect(JSON.stringify(await helix.events(job_id))).toMatch(/budget[^"]*\$4,/);
  expect(readLines(trace, 'work').filter((line) => line.endsWith('/11'))).toEqual([
    'advice items/11',
  ]);
});
