import fs from 'node:fs';
import path from 'node:path';
import {
  builtHelix,
  commandAgent,
  createHelix,
  freePort,
  helixForFile,
  mustRun,
  phaseOf,
  readOutput,
  readText,
  runProgram,
  statusesOf,
  tempFolder,
  tempProject,
} from '../support/index.ts';

const helix = await helixForFile();

/** The environment of a user whose `claude` is this script. It talks to no model. */
function withScriptedClaude(script: string) {
  const result = {
    type: 'result',
    subtype: 'success',
    is_error: false,
    result: 'Done',
    total_cost_usd: 0.25,
    usage: { input_tokens: 70, output_tokens: 30 },
  };
  const bin = tempFolder({
    claude: `#!/bin/sh\nPROMPT=$(cat)\n${script}\necho '${JSON.stringify(result)}'\n`,
  });
  fs.chmodSync(`${bin}/claude`, 0o755);
  return { PATH: `${bin}:${helix.env.PATH}` };
}

/** The arguments of the first command in the text that starts with these words. */
function suggested(text: string, words: string) {
  return new RegExp(`helix (${words}.*)`).exec(text)[1].split(' ');
}

describe('without the services', () => {
  test('a new project validates and has a plan, and is never overwritten', async () => {
    const alone = await createHelix();
    const name = 'no: #1';
    const create = ['project', 'new', name, '--request', 'Count "words"', '--agent', 'codex'];
    const { path: folder } = await alone.json(create);
    expect(readText(folder, 'request.md')).toBe('Count "words"\n');
    expect(await alone.json(['validate', name])).toMatchObject({ project: name, problems: [] });

    const plan = await alone.json(['run', name, '--dry-run']);
    expect(plan.critical_path).toEqual(['consultant', 'development', 'review', 'documentation']);
    expect(plan.phases[0].gates).toEqual(['adr_valid', 'spec_complete']);
    expect((await alone.cli(['plan', name, '--format', 'mermaid'])).stdout).toMatch(/p0 ==> p1/);

    expect((await alone.json(create, { code: 2 })).detail).toMatch(/already exists/);
    expect(fs.existsSync(path.join(alone.env.HELIX_HOME, 'redis'))).toBe(false);
    expect((await helix.json(['run', folder], { code: 4 })).detail).toMatch(
      /"codex" is not usable/,
    );
  });

  test.each([
    [['stats'], /status/],
    [['resume', 'x', '--budget-usd', 'lots'], /number above 0/],
    [['run', 'nowhere'], /no project "nowhere"/],
    [['project', 'create', '../out'], /no slash/],
    [['project', 'create', 'a', '--type', 'simpel'], /Did you mean "simple"/],
    [['do', 'Anything', '--agent', 'codex'], /git repository/],
  ])('%j is bad usage, told as JSON', async (args, detail) => {
    expect((await helix.json(args, { code: 2 })).detail).toMatch(detail);
  });

  test('doctor tells usable agents from others, and fails for what stops every job', async () => {
    const alone = await createHelix(withScriptedClaude('exit 1'));
    const { agents } = await alone.json(['doctor']);
    expect(agents.filter(({ usable }) => usable).map(({ name }) => name)).toEqual(['claude-code']);

    const env = { HELIX_PORT: helix.env.HELIX_PORT, PATH: tempFolder() };
    const { checks } = await alone.json(['doctor'], { env, code: 4 });
    const statuses = Object.fromEntries(checks.map(({ name, status }) => [name, status]));
    expect(statuses).toMatchObject({ Node: 'ok', Redis: 'error', git: 'warning', port: 'error' });
  });
});

test("a failure ends with the gate's message, its log and a command that goes on", async () => {
  const trace = tempFolder();
  const command = `echo off by $((6*7)); test -e ${trace}/fixed`;
  const project = tempProject([
    { id: 'a', run: 'echo working; echo x > output/x', gates: [{ type: 'command', command }] },
  ]);
  const failed = await helix.cli(['run', project]);
  expect(failed.code).toBe(1);
  expect(failed.stdout).toMatch(/\[a\] working[^]*off by 42[^]*Phase a failed:[^]*helix logs/);
  expect(failed.stdout).toContain('[a] failed: see above');
  expect((await helix.cli(['plan', project])).stdout).toMatch(/gate|check/i);

  fs.writeFileSync(`${trace}/fixed`, '');
  const resumed = await helix.cli(suggested(failed.stdout, 'run'));
  expect(resumed.stdout).toContain(`${project}/phases/a/output  (x)`);
  expect((await helix.json(['plan', project])).phases[0].reuse).toBe(true);
  expect(phaseOf(await helix.run(project, { flags: ['--redo', 'a'] }), 'a').reused).toBe(false);
});

test('a waiting job names its answers, and a result fixed by hand faces the gates', async () => {
  const gates = [{ type: 'command', command: 'grep -q right output/x' }];
  const project = tempProject(
    [{ id: 'a', prompt: 'Work.', gates }],
    commandAgent('echo wrong > output/x', { max_retries: 0, escalation: ['human'] }),
  );
  const { code, stdout } = await helix.cli(['run', project]);
  expect(code).toBe(3);
  expect(stdout).toMatch(/needs your help:\n +`grep -q right output\/x` exited with code 1/);
  const [, id] = suggested(stdout, 'skip');
  await helix.json(['approve', id, 'a'], { code: 2 });

  await helix.json(['retry', id, 'a', '--from', tempFolder({ x: 'still wrong' })]);
  await helix.json(['wait', id], { code: 3 });
  await helix.json(['retry', id, 'a', '--from', tempFolder({ x: 'right' })]);
  await helix.json(['wait', id.slice(0, -1)]);
  expect(readOutput(project, 'a', 'x')).toBe('right');
});

test('`new` is `project create`', async () => {
  const { path: folder } = await helix.json(['new', 'short'], { cwd: tempFolder() });
  expect(fs.readdirSync(folder)).toContain('phases.yaml');
});

test('`resume` brings a secret that was missing', async () => {
  const project = tempProject([{ id: 'a', secrets: ['LATE'], run: 'test "$LATE" = quince-1234' }]);
  const { job_id } = await helix.run(project, { code: 3 });
  await helix.json(['resume', job_id], { env: { LATE: 'quince-1234' } });
  expect(statusesOf(await helix.json(['wait', job_id]))).toEqual({ a: 'completed' });
});

test('`do` goes from a sentence to a branch, within a budget that can be raised', async () => {
  const repo = tempFolder({ 'answer.txt': '0\n' });
  const git = (...args: string[]) =>
    mustRun(['git', '-c', 'user.name=T', '-c', 'user.email=t@example.org', ...args], {
      cwd: repo,
      env: helix.env,
    });
  for (const step of [['init'], ['add', '.'], ['commit', '-m', 'Start']]) await git(...step);
  const env = withScriptedClaude(
    'printf %s "$PROMPT" | grep -q "Count to two" && echo $HELIX_ATTEMPT > answer.txt',
  );
  const flags = ['--agent', 'claude-code', '--check', 'grep -q 2 answer.txt'];

  const waiting = await helix.cli(['do', 'Count to two', ...flags, '--budget-tokens', '100'], {
    cwd: repo,
    env,
  });
  expect(waiting.code).toBe(3);
  const [, id, flag] = suggested(waiting.stdout, 'resume');
  await helix.json(['resume', id, flag, '1000'], { env });
  expect((await helix.cli(['wait', id])).stdout).toContain(`branch helix/${id}`);

  expect(await git('show', `helix/${id}:answer.txt`)).toBe('2\n');
  expect(await git('status', '--porcelain', '--ignored')).toBe('');
  expect((await helix.cli(['diff', id])).stdout).toMatch(/^-0\n\+2$/m);
  expect((await helix.json(['report', id])).markdown).toContain('Count to two');
  expect((await helix.cli(['costs', id])).stdout).toContain('Total: $0.50, 200 tokens');
});

describe('with HELIX_URL', () => {
  test('a project is uploaded without ignored files or variables, and pulled back', async () => {
    const remote = await createHelix({
      HELIX_URL: helix.url,
      HELIX_TOKEN: helix.env.HELIX_TOKEN,
      LANG: 'mine',
    });
    const run = 'cat input/own.log > output/x; echo " $LANG" >> output/x';
    const project = tempProject([{ id: 'a', run }], {
      '.gitignore': '*.log\n',
      'kept.txt': 'kept',
      'private.log': 'ignored',
      'phases/a/input/own.log': 'input',
    });
    const { job_id, folder } = await remote.run(project);
    expect([folder, fs.readdirSync(remote.env.HELIX_HOME)]).toEqual([null, []]);
    expect((await remote.json(['status', project])).job_id).toBe(job_id);

    await remote.json(['pull', job_id, '--to', project]);
    expect(readOutput(project, 'a', 'x')).toBe('input C.UTF-8\n');
    const { files } = await remote.json(['pull', job_id, '--tree', tempFolder()]);
    expect(files.sort()).toEqual(['.gitignore', 'kept.txt', 'x']);
    expect(phaseOf(await remote.run(project, { flags: ['--resume'] }), 'a').reused).toBe(true);
  });

  test("an API that is away or refuses the token is the environment's fault", async () => {
    const away = { HELIX_URL: `http://127.0.0.1:${await freePort()}` };
    expect((await helix.json(['jobs'], { env: away, code: 4 })).detail).toMatch(/Cannot reach/);
    const wrong = { HELIX_URL: helix.url, HELIX_TOKEN: 'not-the-token-0123456789' };
    expect((await helix.json(['jobs'], { env: wrong, code: 4 })).detail).toMatch(/HELIX_TOKEN/);
  });
});

test('a reader that leaves early does not turn a failure into a success', async () => {
  const project = tempProject([{ id: 'a', run: 'echo late; exit 1' }]);
  const pipeline = '{ "$@"; echo "exit=$?" >&2; } | true';
  const argv = ['sh', '-c', pipeline, 'sh', ...builtHelix, 'run', project];
  expect((await runProgram(argv, { env: helix.env })).stderr).toBe('exit=1\n');
});
