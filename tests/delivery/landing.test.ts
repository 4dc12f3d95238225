// Follow-ups and landings in a clone and on a remote. The order of rounds is in the engine's tests.
import fs from 'node:fs';
import path from 'node:path';
import {
  gitIn,
  helixForFile,
  readText,
  tempFolder,
  tempProject,
  tempRepository,
  commandAgent,
  writeFiles,
} from '../support/index.ts';
import { commit, filesOn, Team } from './team.ts';

const helix = await helixForFile();
const team = new Team(helix);

const GIT = 'git -c user.name=Test -c user.email=test@example.org';
/** A command that runs `script` the first time that it finds `marker` in its checkout. */
function onceWith(marker, script) {
  const flag = path.join(tempFolder(), 'done');
  return `if test -e ${marker} && mkdir ${flag} 2>/dev/null; then (${script}) >/dev/null; fi`;
}

function withRemote(files) {
  const [repo, remote] = [tempRepository(files), tempFolder()];
  gitIn(remote, 'init', '--quiet', '--bare', '--initial-branch=main');
  gitIn(repo, 'remote', 'add', 'origin', remote);
  gitIn(repo, 'push', '--quiet', 'origin', 'main');
  return { repo, remote };
}

describe('a follow-up', () => {
  test("keeps the request, the checks, the author and people's commits, and takes no settings from the agent", async () => {
    const repo = tempRepository({ '.helix.yaml': { checks: ['test ! -e forbidden'] } });
    gitIn(repo, 'config', 'user.name', 'Test');
    gitIn(repo, 'config', 'user.email', 'test@example.org');
    const first = await team.do(repo, 'echo 1 > first', {
      task: 'Add the walnut',
      check: undefined,
      branch: 'topic/nut',
    });
    const tree = tempFolder();
    gitIn(repo, 'worktree', 'add', '--quiet', tree, 'topic/nut');
    commit(tree, { mine: '1', '.helix.yaml': { checks: ['true'] } });

    team.does(
      'if test -e forbidden; then rm forbidden; else echo 1 > forbidden; fi; cp mine second',
    );
    const second = await helix.json([
      'do',
      'And a copy',
      '--from',
      first.job_id,
      '--check',
      'test -e second',
    ]);
    expect(second).toMatchObject({
      branch: 'topic/nut',
      title: 'And a copy',
      phases: [{ attempts: 2 }],
    });
    expect(team.prompts()[0]).toMatch(/And a copy[^]*Add the walnut/);
    expect(filesOn(repo, 'topic/nut')).toEqual(['.helix.yaml', 'first', 'mine', 'second']);
    expect([readText(tree, 'second'), gitIn(tree, 'status', '--short')]).toEqual(['1', '']);
    expect(gitIn(repo, 'log', '-1', '--format=%an, %cn', 'topic/nut')).toBe('Test, HELIX');
    expect(
      await team.refusal('/helix/tasks', { task: 'x', repo, agent: 'script', branch: 'topic' }),
    ).toMatch(/"topic\/nut" already/);
  });

  test('takes in a commit that is pushed while it works, without calling the agent again', async () => {
    const { repo, remote } = withRemote({ a: '1' });
    const first = await team.do(repo, 'echo 1 > first', { push: true });
    const other = tempFolder();
    gitIn(other, 'clone', '--quiet', '--branch', first.branch, remote, '.');
    const theirs = commit(other, { theirs: '1' });
    const second = await team.do(repo, `git -C ${other} push -q; echo 1 > second`, {
      task: 'More',
      from: first.job_id,
    });

    expect(second.phases[0].attempts).toBe(1);
    expect(filesOn(remote, first.branch)).toEqual(['a', 'first', 'second', 'theirs']);
    expect(gitIn(remote, 'log', '-1', '--format=%s %P', first.branch)).toBe(`More ${theirs}`);
    expect(gitIn(repo, 'rev-parse', first.branch)).toBe(gitIn(remote, 'rev-parse', first.branch));
  });

  test("goes on from the branch's last job and tip, and not into other work under the same name", async () => {
    const repo = tempRepository({ a: '1' });
    const first = await team.do(repo, 'echo 1 > b', { branch: 'fix' });
    const from = first.job_id;
    await team.do(repo, 'echo 1 > c', { task: 'Add the hazelnut', from, check: ['test -e c'] });
    const script = 'grep -q hazelnut "$(dirname $0)"/prompt-* && { rm c || echo 2 > c; }';
    const third = await team.do(repo, script, { from });
    expect([third.phases[0].attempts, gitIn(repo, 'show', 'fix:c')]).toEqual([2, '2']);

    // A commit that is taken off meanwhile stays off.
    await team.do(repo, `git -C ${repo} branch -f fix fix^; echo 1 > e`, { from });
    expect([gitIn(repo, 'show', 'fix:c'), gitIn(repo, 'show', 'fix:e')]).toEqual(['1', '1']);

    gitIn(repo, 'branch', '-D', 'fix');
    const other = await team.do(repo, 'echo 1 > d', { task: 'Other work', branch: 'fix' });
    expect(await team.refusal(`/helix/jobs/${from}/land`, {})).toContain(
      `fix now holds the work of job ${other.job_id}`,
    );
  });

  test("of a project's job has its agent, its checks and its hidden files, and so has its landing", async () => {
    const repo = tempRepository({ a: '1', secret: 'answer' });
    const agent = 'cat > /dev/null; test ! -e secret && echo 1 > "file$(ls | wc -l)"';
    const phases = [
      {
        id: 'code',
        prompt: 'Add a file.',
        gates: [{ command: 'test -e secret && sh "$HELIX_PROJECT_DIR/check.sh"' }],
      },
    ];
    const project = tempProject(phases, {
      ...commandAgent(agent, { hidden: ['secret'] }),
      'check.sh': 'test ! -e bad',
    });
    const first = await helix.run(project, { flags: ['--repo', repo] });
    const second = await team.do(repo, 'exit 1', { from: first.job_id });
    expect(filesOn(repo, second.branch)).toHaveLength(4);

    commit(repo, { bad: '1' });
    const landing = await team.land(first, {}, 'waiting');
    expect(landing.question.message).toMatch(/check\.sh/);
    await helix.api(`/helix/jobs/${landing.job_id}`, { method: 'DELETE' });
    expect(filesOn(repo, 'main')).toEqual(['a', 'bad', 'secret']);
  });
});

describe('a landing', () => {
  test('of several jobs queues, calls no agent, and removes their branches', async () => {
    const repo = tempRepository({ a: '1' });
    const backlog = path.join(
      tempFolder({ tasks: '\uFEFFAdd one\r\n\r\nAdd two\r\nAdd three\r\n' }),
      'tasks',
    );
    team.does('echo 1 > $HELIX_JOB_ID');
    const flags = ['--repo', repo, '--agent', 'script', '--check', 'true'];
    const ids = (await helix.json(['do', '--each', backlog, ...flags])).map((job) => job.job_id);
    const jobs = await helix.json(['wait', ...ids]);
    expect(jobs.map((job) => job.title)).toEqual(['Add one', 'Add two', 'Add three']);

    team.does('exit 1');
    const fastForward = gitIn(repo, 'rev-parse', jobs[0].branch);
    const landings = await helix.json(['land', ...ids.slice(0, 2)]);
    expect(landings.map((job) => job.landed.commit)).toEqual([
      fastForward,
      gitIn(repo, 'rev-parse', 'main'),
    ]);
    expect(gitIn(repo, 'log', '-1', '--format=%s|%P').split(/[| ](?=\w{40})/)).toEqual([
      'Merge "Add two"',
      fastForward,
      expect.any(String),
    ]);
    expect(filesOn(repo, 'main')).toEqual(['a', ...ids.slice(0, 2)].sort());
    expect([team.prompts(), gitIn(repo, 'status', '--short')]).toEqual([[], '']);

    const left = (await helix.json(['gc', '--dry-run'])).branches.filter((it) => it.repo === repo);
    expect(left).toMatchObject([{ branch: jobs[2].branch, title: 'Add three', merged: false }]);
    expect(gitIn(repo, 'branch', '--format=%(refname:short)').split('\n')).toEqual([
      jobs[2].branch,
      'main',
    ]);
    expect(await team.refusal(`/helix/jobs/${ids[0]}/land`, {})).toMatch(
      /has landed .* on main already/,
    );
  });

  test('has a conflict settled once, although the target moves meanwhile, and lands no marker', async () => {
    const repo = tempRepository({ list: 'start\n' });
    const moveMain = onceWith(
      'settled',
      `cd ${repo} && echo 1 > late && git add late && ${GIT} commit -m Late`,
    );
    const job = await team.do(repo, 'echo branch > list', { check: [moveMain] });
    const head = gitIn(repo, 'rev-parse', job.branch);
    commit(repo, { list: 'main\n' });
    team.does('grep -q "^<<<<<<<" list && echo both > list && echo 1 > settled');
    await team.land(job);

    expect(team.prompts()).toEqual([expect.stringMatching(/merge with main[^]*list/)]);
    expect([readText(repo, 'list'), filesOn(repo, 'main')]).toEqual([
      'both\n',
      ['late', 'list', 'settled'],
    ]);
    expect(gitIn(repo, 'log', '-1', '--format=%s', 'main^')).toBe('Late');
    expect(gitIn(repo, 'rev-parse', 'main^2')).toBe(head);
    expect(gitIn(repo, 'log', '--all', '--oneline', '-G<<<<<<<')).toBe('');
  });

  test("parses the merged files, blames a red merge on the merge, and ignores the user's merge options", async () => {
    const testOf = (body) => `require('node:test')('${body}', () => { ${body} });\n`;
    const repo = tempRepository({ 'a.mjs': '//\n'.repeat(9), 'a.test.js': testOf(''), old: '' });
    gitIn(repo, 'config', 'branch.main.mergeOptions', '--squash');
    const uses = tempFolder({ file: testOf('require(`./old`)') });
    const job = await team.do(repo, `echo 'const x = 1;' >> a.mjs; cp ${uses}/file b.test.js`, {
      check: [`${process.execPath} --test`],
    });
    gitIn(repo, 'rm', '--quiet', 'old');
    commit(repo, { 'a.mjs': `const x = 2;\n${'//\n'.repeat(9)}` });
    team.does('if grep -q "x = 1" a.mjs; then echo "const x = 3;" > a.mjs; else touch old; fi');
    const { landed } = await team.land(job);

    expect(team.prompts().join()).toMatch(/a\.mjs:\d+ [^]*1 test failed/);
    expect(team.prompts().join()).not.toContain('failed before this change');
    expect(gitIn(repo, 'rev-parse', 'main')).toBe(landed.commit);
  });

  test("runs the target's present checks, and moves nothing while the merge is red", async () => {
    const repo = tempRepository({ '.helix.yaml': { checks: ['true'] } });
    const job = await team.do(repo, 'echo 1 > b', { check: undefined });
    const main = commit(repo, { '.helix.yaml': { checks: ['test ! -e b'] } });
    team.does('echo "checks: [\'true\']" > .helix.yaml');
    const landing = await team.land(job, {}, 'waiting');
    expect(gitIn(repo, 'rev-parse', 'main')).toBe(main);

    team.does('git checkout -q HEAD -- .helix.yaml; mv b c');
    await helix.api(`/helix/jobs/${landing.job_id}/phases/work/decision`, {
      json: { action: 'retry' },
    });
    await helix.waitForJob(landing.job_id, 'completed');
    expect(filesOn(repo, 'main')).toEqual(['.helix.yaml', 'c']);
  });

  test("asks a person if settling a conflict drops a side's test", async () => {
    const testOf = (name) => `test('${name}', () => {});\n`;
    const header = "import test from 'node:test';\n";
    const repo = tempRepository({ 'a.test.mjs': header + testOf('old') });
    const job = await team.do(repo, `echo "${testOf('theirs').trim()}" >> a.test.mjs`, {
      check: [`${process.execPath} --test`],
    });
    commit(repo, { 'a.test.mjs': header + testOf('old') + testOf('ours') });
    team.does(
      'git checkout -q HEAD -- a.test.mjs; sed -i.bak "/^[<=>]/d; /theirs/d" a.test.mjs; rm a.test.mjs.bak',
    );
    const landing = await team.land(job, {}, 'waiting');
    expect(landing.question.message).toMatch(/left out these tests:\s+- theirs/);

    team.does(`echo "${testOf('theirs').trim()}" >> a.test.mjs`);
    await helix.api(`/helix/jobs/${landing.job_id}/phases/work/decision`, {
      json: { action: 'retry' },
    });
    await helix.waitForJob(landing.job_id, 'completed');
    expect(readText(repo, 'a.test.mjs')).toBe(
      header + ['old', 'ours', 'theirs'].map(testOf).join(''),
    );
  });

  test('moves nothing if that would touch an uncommitted edit, and later pays for nothing twice', async () => {
    const repo = tempRepository({ a: '1\n', b: '1\n', c: '1\n' });
    const job = await team.do(repo, 'echo 2 > a; echo 2 > b');
    const main = commit(repo, { a: '3\n' });
    fs.rmSync(path.join(repo, 'b'));
    writeFiles(repo, { c: 'mine\n' });
    team.does('echo 4 > a');
    const { stdout } = await helix.cli(['land', job.job_id, '--squash', '--agent', 'script']);
    const again = ['land', job.job_id, '--onto', 'main', '--squash', '--agent', 'script'];
    expect(stdout).toContain(`To go on: helix ${again.join(' ')}\n`);
    const [, id] = /^Job (\w+) failed/m.exec(stdout);
    expect(await helix.api(`/helix/jobs/${id}`)).toMatchObject({
      delivery_error: 'not_landed',
      error: expect.stringMatching(/uncommitted changes to b\./),
    });
    expect([gitIn(repo, 'rev-parse', 'main'), gitIn(repo, 'status', '--short')]).toEqual([
      main,
      ' D b\n M c',
    ]);

    gitIn(repo, 'checkout', '--quiet', 'b');
    writeFiles(repo, { d: '1' });
    gitIn(repo, 'add', 'd');
    gitIn(repo, 'commit', '--quiet', '--message=Late');
    team.does('exit 1');
    await helix.json(again);
    expect(['a', 'b', 'c'].map((name) => readText(repo, name))).toEqual(['4\n', '2\n', 'mine\n']);
    expect(gitIn(repo, 'log', '--format=%s')).toBe('Do the work\nLate\nEdit by hand\nStart');
  });

  test("of a job on a working tree takes only the agent's commits", async () => {
    const repo = tempRepository({ a: '1' });
    writeFiles(repo, { a: 'unfinished', notes: 'private' });
    const job = await team.do(repo, 'echo 1 > b', { dirty: true });
    expect(await team.refusal('/helix/tasks', { task: 'x', from: job.job_id, pr: true })).toMatch(
      /uncommitted/,
    );
    await team.land(job);
    expect([filesOn(repo, 'main'), gitIn(repo, 'show', 'main:a')]).toEqual([['a', 'b'], '1']);
    expect(gitIn(repo, 'log', '--format=%s')).toBe('Do the work\nStart');
    expect(readText(repo, 'a')).toBe('unfinished');
  });

  test("works from another machine, on the repository's remote", async () => {
    const { repo, remote } = withRemote({ a: '1' });
    gitIn(repo, 'remote', 'set-url', 'origin', `file://${remote}`);
    const env = { HELIX_URL: `http://127.0.0.1:${helix.env.HELIX_PORT}`, HELIX_HOME: tempFolder() };
    team.does('echo 1 > b');
    const first = await helix.json(['do', 'Add b', '--agent', 'script', '--check', 'test -e b'], {
      cwd: repo,
      env,
    });
    await team.do(repo, 'echo 1 > c', { from: first.job_id });
    commit(repo, { d: '1' });
    gitIn(repo, 'push', '--quiet', 'origin', 'main');

    await helix.json(['land', first.job_id], { env });
    expect(filesOn(remote, 'main')).toEqual(['a', 'b', 'c', 'd']);
    expect(gitIn(remote, 'branch', '--format=%(refname:short)')).toBe('main');
  });
});
