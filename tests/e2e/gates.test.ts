import fs from 'node:fs';
import {
  commandAgent,
  gitIn,
  helixForFile,
  phaseOf,
  readLines,
  readOutput,
  tempFolder,
  tempProject,
  tempRepository,
} from '../support/index.ts';

const helix = await helixForFile();
const RED =
  "import test from 'node:test';\ntest('old bug', () => { throw new Error('known'); });\n";
const GREEN = "import test from 'node:test';\ntest('fine', () => {});\n";

describe('helix gate', () => {
  test.concurrent('exits 0 for a pass and 1 for a failure, which it explains', async () => {
    const folder = tempFolder({ 'a.json': '{}', 'b.py': '\ndef f(:\n', 'node_modules/c.js': '(' });
    const only = await helix.json(['gate', 'syntax_check', folder, '--files', '*.json']);
    expect(only).toMatchObject({ gate: 'syntax_check', passed: true });
    const all = await helix.cli(['gate', 'syntax_check'], { cwd: folder });
    expect(all).toMatchObject({ code: 1, stdout: expect.stringMatching(/1 file:\n- b\.py:2/) });
  });

  test.concurrent('runs a command in a copy that has the installed dependencies', async () => {
    const folder = tempFolder({ kept: 'x', 'node_modules/a/index.js': '' });
    const options = JSON.stringify({ command: 'test -f node_modules/a/index.js && mv kept moved' });
    await helix.json(['gate', 'command', folder, '--options', options]);
    expect(fs.readdirSync(folder)).toEqual(['kept', 'node_modules']);
    expect(fs.readdirSync(`${folder}/node_modules/a`)).toEqual(['index.js']);
  });

  // Loading a library late works differently in the bundle than in a unit test.
  test.concurrent.each([
    [['syntax_check', '--files', 'a.*'], 'Parsed 3 files'],
    [['adr_valid', '--format', 'madr'], 'Valid: ADR-1.md'],
    [['json_schema', '--file', 'a.yaml', '--schema', 'date.json'], 'Fits the schema'],
    [['tests_pass', '--junit', 'r.xml', '--command', 'cp junit r.xml'], '1 test passed'],
  ])('%j has its parsers', async (args, said) => {
    const cwd = tempFolder({
      'a.ts': 'let a: 1;',
      'a.yaml': '"2024-01-01"',
      'a.jsonc': '{} // Empty.',
      'date.json': { format: 'date' },
      'ADR-1.md': '# Context and Problem Statement\n# Decision Outcome\n# Consequences\n',
      junit: '<testsuite><testcase name="a"/></testsuite>',
    });
    expect((await helix.json(['gate', ...args], { cwd })).message).toContain(said);
  });

  test.concurrent('compares with --base', async () => {
    const base = tempFolder({ 'a.test.mjs': GREEN, 'b.test.mjs': RED });
    const args = ['gate', 'tests_pass', tempFolder({ 'a.test.mjs': GREEN }), '--base', base];
    expect((await helix.json(args, { code: 1 })).details.lost_tests).toEqual(['old bug']);
  });

  test.concurrent.each([
    [[], 'name a gate'],
    [['syntax_chek'], 'syntax_check'],
    [['syntax_check', 'nowhere'], 'nowhere is not a folder'],
    [['syntax_check', '--min-tests', '2'], 'min_tests'],
    [['command', '--options', '{'], 'JSON object'],
    [['command', '--command', 'no-such-tool'], 'no-such-tool was not found'],
  ])('exits 2 for %j', async (args, said) => {
    const outcome = await helix.cli(['gate', ...args], { cwd: tempFolder() });
    expect(outcome).toMatchObject({ code: 2, stderr: expect.stringContaining(said) });
  });

  test.concurrent("inside an attempt it tries the phase's visible gates", async () => {
    const gates = [
      'syntax_check',
      { type: 'command', command: 'sh "$HELIX_PROJECT_DIR/key/check.sh"' },
    ];
    const script = `echo '(' > output/a.js; helix gate > output/first.txt; echo "exit $?" >> output/first.txt
      echo '1' > output/a.js; helix gate --json > second; mv second output/second.txt`;
    const project = tempProject([{ id: 'a', prompt: 'Write a.js.', gates }], {
      'key/check.sh': 'true',
      ...commandAgent(script, { hidden: ['key/**'] }),
    });
    await helix.run(project);
    expect(readOutput(project, 'a', 'first.txt')).toMatch(/a\.js:\d[^]*exit 1/);
    expect(JSON.parse(readOutput(project, 'a', 'second.txt'))).toMatchObject({
      passed: true,
      gates: [{ gate: 'syntax_check' }],
    });
  });
});

describe('in a repository', () => {
  const inRepository = (files, phases, settings = {}) =>
    tempProject(phases, { 'project.yaml': { repo: { path: tempRepository(files) }, ...settings } });

  test.concurrent('names match in the checkout, and only changed files are read', async () => {
    const gates = ['syntax_check', { type: 'grep_forbidden', patterns: ['FIXME'] }];
    const job = await helix.run(
      inRepository({ 'old.js': '( // FIXME' }, [
        {
          id: 'good',
          run: 'echo 1 > new.js; echo x > output/note',
          output: ['new.js', 'note'],
          gates,
        },
        { id: 'bad', run: 'echo >> old.js', gates },
      ]),
      { code: 1 },
    );
    expect(phaseOf(job, 'good').status).toBe('completed');
    expect(phaseOf(job, 'bad').gates[0].message).toContain('old.js:');
  });

  test.concurrent("a gate that checked nothing is left out of the commit's trailer", async () => {
    const repo = tempRepository({ a: 'x' });
    const phases = [
      { id: 'a', run: 'echo x > a.md', gates: ['files_exist', 'syntax_check'] },
      { id: 'b', run: 'echo 1 > b.js', gates: ['files_exist', 'syntax_check'] },
      { id: 'c', run: 'echo x > c.md', gates: ['syntax_check'] },
    ];
    const job = await helix.run(tempProject(phases, { 'project.yaml': { repo: { path: repo } } }));
    const format = '--format=%(trailers:key=Helix-Gates,valueonly)';
    expect(gitIn(repo, 'log', '--reverse', format, job.branch).trim().split(/\n+/)).toEqual([
      'files_exist',
      'files_exist, syntax_check',
      'none',
    ]);
  });

  test.concurrent('tests that are red on the base are reported, and can be tolerated', async () => {
    const phases = [
      { id: 'a', run: 'echo x > x', gates: [{ type: 'tests_pass', allow_failing: 'base' }] },
    ];
    const job = await helix.run(inRepository({ 'a.test.mjs': GREEN, 'b.test.mjs': RED }, phases));
    expect(job.warnings).toEqual([expect.stringContaining('old bug')]);
  });

  test.concurrent('a broken set-up makes the job wait before any work', async () => {
    const trace = tempFolder();
    const setup = { run: 'echo no such version; exit 1' };
    const project = inRepository({ a: 'x' }, [{ id: 'a', run: `echo ran > ${trace}/ran` }], {
      setup,
    });
    expect((await helix.run(project, { code: 3 })).question.message).toContain("can't be set up");
    expect(readLines(trace, 'ran')).toEqual([]);
  });

  test.concurrent('branches that pass alone are checked again together', async () => {
    const gates = [{ type: 'command', command: 'test ! -f left || test ! -f right' }];
    const phases = ['left', 'right'].map((id) => ({
      id,
      depends_on: [],
      run: `echo x > ${id}`,
      gates,
    }));
    const job = await helix.run(inRepository({ a: 'x' }, phases), { code: 1 });
    expect([phaseOf(job, 'left').status, phaseOf(job, 'right').status]).toEqual([
      'completed',
      'completed',
    ]);
    expect(job.error).toContain('exited with code 1');
  });
});

test.concurrent('in a sandbox, tests run and can write only to their copy', async () => {
  const outside = tempFolder();
  const writes = `import fs from 'node:fs';\n${GREEN}try { fs.writeFileSync('${outside}/x', ''); } catch {}`;
  const project = tempProject([{ id: 'a', run: 'true', gates: ['tests_pass'] }], {
    'a.test.mjs': writes,
    'project.yaml': { config: { sandbox: true } },
  });
  expect(phaseOf(await helix.run(project), 'a').gates[0].message).toBe('1 test passed.');
  expect(fs.readdirSync(outside)).toEqual([]);
});

test('a job warns once of a path that parallel phases wrote differently', async () => {
  const writer = (id) => ({ id, depends_on: [], run: `echo ${id} >output/pins` });
  const user = (id) => ({
    id,
    type: 'integration',
    depends_on: ['a', 'b'],
    run: 'true',
    gates: [],
  });
  const job = await helix.run(tempProject([writer('a'), writer('b'), user('c'), user('d')]));
  expect(job.warnings).toEqual([expect.stringMatching(/^Parallel phases .*: pins \(a, b\)$/)]);
});

test('an attempt that failed hands no file on, since its container may still be writing', async () => {
  const mark = `${tempFolder()}/mark`;
  const run = `if test -e ${mark}; then find ../../shared -newer ${mark} | grep .
    else touch ${mark}; sleep 0.05; false; fi`;
  const job = await helix.run(tempProject([{ id: 'a', run, max_retries: 1 }], { shared: '' }));
  expect(phaseOf(job, 'a').status).toBe('completed');
});
