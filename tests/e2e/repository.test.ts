import { execFileSync } from 'node:child_process';
import path from 'node:path';
import {
  builtHelix,
  checkout,
  commandAgent,
  gitIn,
  helixForFile,
  phaseOf,
  readOutput,
  readText,
  startCluster,
  tempFolder,
  tempProject,
  tempRepository,
  writeFiles,
} from '../support/index.ts';

const helix = await helixForFile();

const suite = (name: string, body = '') =>
  `import test from 'node:test'; test('${name}', async () => { ${body} });`;
const command = (line: string) => ({ type: 'command', command: line });
const onBranch = (repo: string, job, file: string) =>
  gitIn(repo, 'show', `helix/${job.job_id}:${file}`);
const CLASH = [
  { id: 'left', depends_on: [], run: 'echo left > pins.h' },
  { id: 'right', depends_on: [], run: 'echo right > pins.h' },
  { id: 'join', depends_on: ['left', 'right'], prompt: 'Join them.' },
];

function project(repo: string, phases: object[], { agent = 'true', config = {}, ...keys } = {}) {
  const files = commandAgent(agent, config);
  Object.assign(files['project.yaml'], { repo: { path: repo }, ...keys });
  return tempProject(phases, files);
}

test('helix diff gives a patch that applies, with binary files and text that is not UTF-8', async () => {
  const repo = tempRepository({ 'old.c': Buffer.from('/* Größe */\n', 'latin1') });
  const run = String.raw`echo 'int n;' >> old.c; printf '\0\1' > logo.bin`;
  const job = await helix.run(project(repo, [{ id: 'a', run }]));
  const [node, program] = builtHelix;
  const input = execFileSync(node, [program, 'diff', job.job_id], { env: helix.env });
  execFileSync('git', ['-C', repo, 'apply', '--index'], { input });
  expect(gitIn(repo, 'write-tree')).toBe(gitIn(repo, 'rev-parse', `${job.branch}^{tree}`));
});

test('Helix-Gates leaves out a gate that checked nothing, and later work follows that commit', async () => {
  const repo = tempRepository({ base: '' });
  const gates = [{ type: 'syntax_check' }, command('true')];
  const phases = [
    { id: 'a', name: 'Helix-Gates: prose', run: 'echo text > notes.md', gates },
    { id: 'b', depends_on: 'a', run: 'echo more >> notes.md', gates: gates.slice(0, 1) },
    { id: 'c', depends_on: 'b', run: 'echo {} > data.json', gates },
  ];
  const job = await helix.run(project(repo, phases));
  const format = '--format=%s = %(trailers:key=Helix-Gates,valueonly,separator=)';
  expect(gitIn(repo, 'log', '--reverse', format, `main..${job.branch}`).split('\n')).toEqual([
    'Helix-Gates: prose = command',
    'b = none',
    'c = syntax_check, command',
  ]);
  expect(gitIn(repo, 'fsck', '--no-dangling')).toBe('');
});

describe('merging', () => {
  test('an agent settles a conflict, and is rejected while markers are left', async () => {
    const repo = tempRepository({ 'pins.h': '0\n' });
    const agent = 'grep -q "markers are left in pins.h" && echo both > pins.h; true';
    const job = await helix.run(project(repo, CLASH, { agent }));
    expect([phaseOf(job, 'join').attempts, onBranch(repo, job, 'pins.h')]).toEqual([2, 'both']);
    expect(gitIn(repo, 'log', '--patch', `helix/${job.job_id}`)).not.toContain('<<<<<<<');
    expect((await helix.cli(['diff', job.job_id])).stdout).toContain('-0\n+both\n');
    expect((await helix.cli(['report', job.job_id])).stdout).toMatch(/Join them[^]*`pins.h`/);
  });

  test('a checkout can be pulled and fixed by hand, which makes the commit', async () => {
    const repo = tempRepository({ 'pins.h': '0\n', '.gitignore': '*.o\n' });
    const options = { agent: 'touch half', config: { max_retries: 0, escalation: ['human'] } };
    const { job_id: id } = await helix.run(project(repo, CLASH, options), { code: 3 });
    const pulled = tempFolder();
    await helix.json(['pull', id, '--phase', 'join', '--to', pulled]);
    expect(readText(pulled, 'pins.h')).toContain('<<<<<<<');
    const refusal = await helix.json(['retry', id, 'join', '--from', pulled], { code: 2 });
    expect(refusal.detail).toContain('markers are left in pins.h');

    const fix = tempFolder({ 'pins.h': 'both\n', 'pins.o': '', 'output/notes': 'Mine.' });
    await helix.json(['retry', id, 'join', '--from', fix]);
    const job = await helix.waitForJob(id, 'completed');
    expect(gitIn(repo, 'diff', '--name-only', 'main', `helix/${id}`)).toBe('half\npins.h');
    expect(gitIn(repo, 'log', '--merges', '--format=%s', `helix/${id}`)).toBe('join');
    expect(onBranch(repo, job, 'pins.h')).toBe('both');
    expect(phaseOf(job, 'join').output_files).toEqual(['notes']);
  });

  test('the last merge faces the gates again, with the outputs that they read', async () => {
    const repo = tempRepository({ base: '' });
    const phases = (gate: string) => [
      { id: 'left', depends_on: [], run: 'touch left output/log', gates: [command(gate)] },
      { id: 'right', depends_on: [], run: 'touch right' },
    ];
    const failed = await helix.run(project(repo, phases('test ! -e right')), { code: 1 });
    expect([failed.error, gitIn(repo, 'branch')]).toEqual([
      expect.stringContaining('test ! -e right'),
      '* main',
    ]);
    await helix.run(project(repo, phases('test -e output/log')));
  });

  test('work that is reused still merges with work that is redone', async () => {
    const repo = tempRepository({ base: '' });
    const phases = (value: number) => [
      { id: 'a', run: `echo 0 > file # ${value}` },
      { id: 'b', depends_on: 'a', run: 'touch other' },
      { id: 'c', depends_on: 'a', run: `echo ${value} > file` },
    ];
    const folder = project(repo, phases(1));
    await helix.run(folder);
    writeFiles(folder, { 'phases.yaml': { phases: phases(2) } });
    const job = await helix.run(folder, { flags: ['--resume'] });
    expect([phaseOf(job, 'b').reused, onBranch(repo, job, 'file')]).toEqual([true, '2']);
  });
});

describe('the base', () => {
  test('helix do starts from the working tree or from another commit, and touches neither', async () => {
    const agents = { copy: { kind: 'command', command: 'cat > /dev/null; cp value seen' } };
    writeFiles(helix.env.HELIX_HOME, { 'config/agents.yaml': { agents } });
    const repo = tempRepository({ value: 'first' });
    gitIn(writeFiles(repo, { value: 'second' }), 'commit', '--all', '--message=Second');
    writeFiles(repo, { value: 'unsaved', untracked: '' });
    const seen = async (...flags: string[]) => {
      const args = ['do', 'Copy it.', '--agent', 'copy', '--check', 'cmp value seen', ...flags];
      const job = await helix.json(args, { cwd: repo });
      return [onBranch(repo, job, 'seen'), gitIn(repo, 'log', '--format=%s', job.branch)];
    };
    const status = gitIn(repo, 'status', '--short');

    expect(await seen('--base', 'main~1')).toEqual(['first', 'Copy it.\nStart']);
    expect(await seen('--dirty')).toEqual([
      'unsaved',
      'Copy it.\nUncommitted changes\nSecond\nStart',
    ]);
    expect([gitIn(repo, 'status', '--short'), readText(repo, 'value')]).toEqual([
      status,
      'unsaved',
    ]);
  });

  test('a broken set-up makes the job wait before an agent is paid', async () => {
    const phases = [{ id: 'a', prompt: 'Work.' }];
    const folder = project(tempRepository({ base: '' }), phases, { setup: { run: 'exit 3' } });
    const job = await helix.run(folder, { code: 3 });
    expect(job.question).toMatchObject({
      kind: 'obstacle',
      message: expect.stringContaining('exit 3'),
    });
    expect(job.cost.tokens).toBe(0);
  });

  test('tests that are red already are reported, and can be tolerated', async () => {
    const repo = tempRepository({ 'a.test.mjs': suite('fine'), 'b.test.mjs': suite('old', 'x') });
    const gates = [{ type: 'tests_pass', command: 'node --test', allow_failing: 'base' }];
    const job = await helix.run(project(repo, [{ id: 'a', run: 'touch new', gates }]));
    expect(job.warnings.join()).toContain('Failing on the base already: 1 test (old)');
  });

  test('an attempt has the history, but not the hidden files, which gates have', async () => {
    const look = 'git log -p --format=%s > output/log; find . -name "*.key" > output/found';
    const meddle = 'git status --short > output/status; echo no > exam/a.key';
    const gates = [command('grep yes exam/a.key && grep yes plan/exam/b.key')];
    const repo = tempRepository({
      'exam/a.key': 'yes',
      'plan/exam/b.key': 'yes',
      'plan/project.yaml': { repo: { path: '..' }, config: { hidden: ['exam/**'] } },
    });
    gitIn(repo, 'commit', '--allow-empty', '--message=Later');
    const folder = writeFiles(`${repo}/plan`, {
      'phases.yaml': { phases: [{ id: 'a', run: `${look}; ${meddle}`, gates }] },
    });
    const job = await helix.run(folder);
    const seen = ['log', 'found', 'status'].map((file) => readOutput(folder, 'a', file));
    expect([...seen, job.warnings]).toEqual([expect.stringMatching(/^Later\nStart\n/), '', '', []]);
    expect(seen[0]).not.toContain('yes');
  });
});

test("in a pnpm workspace, links lead into each attempt's and each gate's own checkout", async () => {
  const manifest = (name: string, more = {}) => ({
    name,
    version: '1.0.0',
    type: 'module',
    ...more,
  });
  const repo = tempRepository({
    'package.json': manifest('root'),
    'pnpm-workspace.yaml': 'packages: [lib, app]\noffline: true\n',
    'lib/package.json': manifest('lib', { main: 'index.js' }),
    'lib/index.js': 'export const bits = 12;',
    'app/package.json': manifest('app', { dependencies: { lib: 'workspace:*' } }),
    'app/a.test.js': suite('bits', "if ((await import('lib')).bits !== 16) throw new Error('no');"),
  });
  const tools = path.join(checkout, 'packages/workspace/node_modules/.bin');
  const phase = {
    id: 'a',
    run: 'echo "export const bits = 16;" > lib/index.js; grep 16 app/node_modules/lib/index.js',
    env: { PATH: `${tools}:${helix.env.PATH}` },
    gates: [{ type: 'tests_pass', command: 'node --test app/a.test.js' }],
  };
  const job = await helix.run(project(repo, [phase]));
  expect(job.warnings.join()).toContain('Failing on the base already');
  expect(gitIn(repo, 'diff', '--name-only', 'main', `helix/${job.job_id}`)).toBe('lib/index.js');
});

test('workers on other machines do a repository given by URL, pushed only if asked', async () => {
  const origin = tempFolder();
  gitIn(origin, 'clone', '--quiet', '--bare', tempRepository({ base: '' }), '.');
  const phases = [{ id: 'a', run: 'git log --format=%s > log', gates: [command('test -s log')] }];
  const cluster = await startCluster();
  const run = async (more = {}) => {
    const folder = tempProject(phases, {
      'project.yaml': { repo: { url: `file://${origin}`, ...more } },
    });
    const { job_id: id } = await cluster.helix.api('/helix/execute', {
      json: { project_path: folder },
    });
    return cluster.helix.waitForJob(id, 'completed');
  };
  try {
    const [, pushed] = await Promise.all([run(), run({ push: true })]);
    expect(gitIn(origin, 'branch')).toBe(`  helix/${pushed.job_id}\n* main`);
    expect(onBranch(origin, pushed, 'log')).toBe('Start');
  } finally {
    await cluster.stop();
  }
});

test('an edited output is announced by plan, adopted and passed on', async () => {
  const repo = tempRepository({ base: '' });
  const folder = project(repo, [
    { id: 'spec', run: 'echo 12 > output/bits', output: ['bits'] },
    { id: 'code', run: 'cp input/spec/bits .' },
  ]);
  await helix.run(folder);
  writeFiles(folder, { 'phases/spec/output/bits': '16' });
  expect((await helix.cli(['plan', folder])).stdout).toContain('reuse: its edited output');
  expect(onBranch(repo, await helix.run(folder, { flags: ['--resume'] }), 'bits')).toBe('16');
});
