import { changed, JS, mend } from '../../packages/gates/src/testing/changes.ts';
import {
  gitIn,
  helixForFile,
  readLines,
  tempFolder,
  tempRepository,
  writeFiles,
} from '../support/index.ts';

const helix = await helixForFile();
const MEND = "sed -i.bak 's/days;/days * 3;/' fee.mjs && rm fee.mjs.bak";
const BEND = "sed -i.bak 's/42/14/' fee.test.mjs && rm fee.test.mjs.bak";

/** Runs `helix do` with an agent that is this shell line. */
function doWith(line: string, repo: string, ...flags: string[]) {
  const shell = { kind: 'command', command: `cat > /dev/null; ${line}` };
  writeFiles(helix.env.HELIX_HOME, { 'config/agents.yaml': { agents: { shell } } });
  return helix.cli(['do', 'Mend the fee.', '--agent', 'shell', '--repo', repo, ...flags]);
}

const lastJob = async () => helix.job((await helix.json(['jobs']))[0].job_id);
const trailers = (repo, job) => gitIn(repo, 'log', '-1', '--format=%(trailers)', job.branch);

test('the last line, the trailers and the report say what proves a change', async () => {
  const repo = tempRepository(JS);
  const { stdout } = await doWith(MEND, repo);
  const proved = 'Proved by 1 test that fails without the change: grows by the day.';
  expect(stdout.trim().split('\n').at(-1)).toBe(proved);
  const job = await lastJob();
  expect(job.proof).toEqual({ status: 'proved', tests: ['grows by the day'] });
  expect(trailers(repo, job)).toMatch(/tests_pass\nHelix-Proof: proved by grows by the day$/);
  expect((await helix.cli(['report', job.job_id])).stdout).toContain(proved);
});

test('a bent test goes back once, and then to a person who sees it beside the old one', async () => {
  const repo = tempRepository(JS);
  const { code, stdout } = await doWith(BEND, repo);
  expect(code).toBe(3);
  expect(stdout).toMatch(/fee\.test\.mjs:5\n +Before +\| After\n.*\| test\('grows/);
  const { job_id: id, question } = await lastJob();
  expect(question).toMatchObject({ kind: 'approval', attempt: 2 });
  expect((await helix.cli(['diff', id])).stdout).toContain('fee(14), 14');

  await helix.json(['approve', id, 'work']);
  const job = await helix.json(['wait', id]);
  expect(trailers(repo, job)).toMatch(
    /syntax_check\nHelix-Approved: tests_pass\nHelix-Proof: unproved$/,
  );
  expect((await helix.cli(['report', id])).stdout).toMatch(
    /\| `fee.test.mjs:5` \| .*42.* \| .*14\), 14/,
  );
});

test('--prove rejects what no test proves, and a skipped job has no branch', async () => {
  const repo = tempRepository({
    ...changed(JS, mend(JS)),
    '.helix.yaml': { config: { max_retries: 0 } },
  });
  await doWith('echo a > notes.txt', repo, '--prove');
  const { job_id: id, question } = await lastJob();
  expect(question.message).toContain('unproved');
  await helix.json(['skip', id, 'work']);
  expect(await helix.json(['wait', id], { code: 1 })).toMatchObject({
    status: 'cancelled',
    branch: null,
    proof: null,
  });
  expect(gitIn(repo, 'branch', '--list', 'helix/*')).toBe('');
});

test('the base is tested once for all jobs with the same variables', async () => {
  const trace = tempFolder();
  const repo = tempRepository(changed(JS, mend(JS)));
  const check = [
    '--check',
    `ls notes.txt >/dev/null 2>&1 || echo "base $ZONE" >> ${trace}/runs; npm test`,
  ];
  for (const zone of ['a', 'a', 'b']) {
    await doWith('echo a > notes.txt', repo, ...check, '--env', `ZONE=${zone}`);
  }
  expect(readLines(trace, 'runs')).toEqual(['base a', 'base b']);
});
