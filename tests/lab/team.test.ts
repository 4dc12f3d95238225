// What a team does with its lab. Each board is a pty whose "image" is the text that it says after a reset.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { readJunit } from '../../packages/gates/src/reports/junit.ts';
import {
  builtHelix,
  commandAgent,
  Daemon,
  helixForFile,
  phaseOf,
  readOutput,
} from '../support/index.ts';
import {
  readLines,
  readText,
  tempFolder,
  tempProject,
  waitFor,
  writeFiles,
} from '../support/index.ts';
import { benchStatuses, inventory } from './benches.ts';

const PASS = 't.c:1:a:PASS\n1 Tests 0 Failures 0 Ignored\n';
const FLASH = { flash: { file: 'input/fw.bin', address: 0 } };
const marks = tempFolder();
const wires = [];

async function board(name) {
  const [host, far, image] = ['host', 'board', 'image'].map((file) => `${marks}/${name}-${file}`);
  const wire = new Daemon(
    ['socat', `pty,raw,echo=0,link=${host}`, `pty,raw,echo=0,link=${far}`],
    process.env,
  );
  wires.push(wire);
  await wire.start(() => fs.existsSync(host) && fs.existsSync(far));
  return {
    name,
    serial: { console: { path: host, settle: 0 } },
    probe: {
      driver: 'command',
      flash: `test ! -e ${marks}/${name}-worn && cp "$HELIX_FIRMWARE" ${image}`,
      reset: `cat ${image} > ${far}`,
    },
    teardown: `echo down >> ${marks}/${name}-teardowns`,
  };
}

const benches = await Promise.all(['left', 'right'].map(board));
const lab = inventory(benches);
const helix = await helixForFile({ HELIX_LAB: lab, USER: 'me' });
afterAll(() => Promise.all(wires.map((wire) => wire.stop())));

const projectOf = (image, phase, files = {}) =>
  tempProject([{ id: 'a', type: 'hardware-test', input: ['fw.bin'], ...phase }], {
    'fw.bin': image,
    ...files,
  });

test('a crash that no step notices fails a phase that has no gate, unless it is allowed', async () => {
  const phase = {
    bench: 'left',
    gates: [],
    fatal: ['^E\\d+'],
    allow_fatal: ['E41'],
    steps: [FLASH, { serial: { expect: 'boot' } }],
  };
  const job = await helix.run(projectOf('boot\nE41\nE42\n', phase), { code: 1 });
  expect(phaseOf(job, 'a').error).toMatch(/reported a crash: "E42"/);
});

test('repeat gives a pass rate, keeps the logs of the runs that failed, and is reported as JUnit', async () => {
  const secondFails = (counter) =>
    `echo >> ${counter}; [ $(wc -l < ${counter}) = 2 ] && result='<failure/>'
    echo "<testsuite><testcase name='host &lt;1>'>$result</testcase></testsuite>" > output/r.xml`;
  const flaky = (more) =>
    projectOf(PASS, {
      bench: 'left',
      repeat: 3,
      steps: [FLASH, { run: secondFails(`${tempFolder()}/n`) }],
      ...more,
    });
  const report = async ({ job_id }) =>
    readJunit((await helix.cli(['report', job_id, '--format', 'junit'])).stdout);

  // Nothing waits for the tests, and the board is silent in the first run.
  const once = `${tempFolder()}/n`;
  const silentAtFirst = `[ -e ${once} ] && helix lab flash input/fw.bin --address 0; touch ${once}`;
  const project = flaky({ min_passes: 2 });
  const [strict, lenient, silent] = await Promise.all([
    helix.run(flaky({ repeat: 2, bench: 'right' }), { code: 1 }),
    helix.run(project),
    helix.run(flaky({ repeat: 2, bench: 'right', steps: [{ run: silentAtFirst }] }), { code: 1 }),
  ]);

  expect(phaseOf(silent, 'a').error).toMatch(/No test passed in this run/);
  expect(phaseOf(strict, 'a').error).toMatch(/1 of 2 runs passed \(50%\), but 2 must/);
  expect(phaseOf(lenient, 'a').gates[0].message).toMatch(/2 of 3 runs passed \(66%\)\. .* run-2/);
  expect(readOutput(project, 'a', 'bench-logs/left/run-2/serial-console.log')).toContain('a:PASS');
  expect(
    (await report(strict)).tests
      .filter(({ status }) => status === 'failed')
      .map(({ name }) => name),
  ).toEqual(
    expect.arrayContaining([
      expect.stringContaining('hil_passed'),
      expect.stringContaining('host <1>'),
      expect.stringContaining('run 2'),
    ]),
  );
  const { counts, tests } = await report(lenient);
  expect(counts).toMatchObject({ failed: 0, skipped: 1 });
  expect(tests.map(({ name }) => name).join()).toMatch(/1\. flash input\/fw.bin.*tests\W+a\b/);
});

test('a phase drives two benches by their roles, and so does an agent', async () => {
  const roles = { benches: { dut: 'right', peer: {} } };
  const steps = [
    FLASH,
    { flash: { file: 'input/other.bin', address: 0 }, on: 'peer' },
    { serial: { expect: 'one', on: 'dut' } },
    { serial: { expect: 'two' }, on: 'peer' },
  ];
  const phase = { ...roles, input: ['fw.bin', 'other.bin'] };
  const agent = `set -e; helix lab flash input/other.bin --address 0 --on peer; helix lab serial --expect two --on peer
    echo '${JSON.stringify(steps)}' > output/steps.yaml`;
  for (const own of [{ steps }, { prompt: 'Test.', max_retries: 0 }]) {
    const project = projectOf(
      'one\n',
      { ...phase, ...own },
      { 'other.bin': 'two\n', ...commandAgent(agent) },
    );
    await helix.run(project);
    expect(readOutput(project, 'a', 'bench-logs/right/serial-console.log')).toMatch(/< one\n$/);
    expect(readOutput(project, 'a', 'bench-logs/left/serial-console.log')).toMatch(/< two\n$/);
  }
  const misspelt = projectOf('', { ...roles, steps: [{ reset: null, on: 'per' }] });
  expect((await helix.cli(['validate', misspelt])).stderr).toMatch(/no role "per".*"peer"/);
});

test('--resume reuses a pass until its image changes, but not one whose image lies outside', async () => {
  const check = { serial: { expect: 'boot' } };
  const outside = { flash: { file: `${tempFolder({ 'fw.bin': 'boot\n' })}/fw.bin`, address: 0 } };
  const project = tempProject(
    [FLASH, outside].map((flash, n) => ({
      id: `p${n}`,
      depends_on: [],
      input: ['fw.bin'],
      steps: [flash, check],
    })),
    { 'fw.bin': 'boot\n' },
  );
  const reused = async () =>
    (await helix.run(project, { flags: ['--resume'] })).phases.map((it) => it.reused);
  await reused();
  expect(await reused()).toEqual([true, false]);
  writeFiles(project, { 'fw.bin': 'boot 2\n' });
  expect(await reused()).toEqual([false, false]);
});

test('whoever has reserved a bench uses it by hand and with their jobs', async () => {
  const cwd = tempFolder({ 'fw.bin': 'hello\n' });
  expect((await helix.cli(['lab', 'reset', '--bench', 'left'])).stderr).toContain(
    'helix lab reserve left',
  );
  await helix.json(['lab', 'reserve', 'left']);

  expect((await helix.cli(['lab', 'flash', 'fw.bin', '--address', '0'], { cwd })).stdout).toMatch(
    /^Flashed.* fw.bin /,
  );
  expect((await helix.cli(['lab', 'serial', '--expect', 'hello'])).code).toBe(0);
  expect((await helix.cli(['lab', 'serial', '--expect', 'hello', '--timeout', '50ms'])).code).toBe(
    1,
  );
  expect((await helix.cli(['lab', 'reset', '--bench', 'left', '--by', 'you'])).stderr).toContain(
    'reserved by me',
  );

  const echo = new Daemon(
    ['sh', '-c', `exec sed -u 's/^/you typed /' <> ${marks}/left-board >&0`],
    process.env,
  );
  await echo.start(() => true);
  const [program, ...words] = builtHelix;
  const typed = execFileSync(program, [...words, 'lab', 'console'], {
    env: helix.env,
    input: 'hi\n',
    stdio: 'pipe',
  });
  await echo.stop();
  expect(String(typed)).toBe('you typed hi\n');

  const teardowns = readLines(marks, 'left-teardowns').length;
  const job = await helix.run(projectOf(PASS, { steps: [FLASH] }), { flags: ['--bench', 'left'] });
  expect(phaseOf(job, 'a').gates[0].message).toBe('1 check passed on the bench left.');
  expect(readLines(marks, 'left-teardowns')).toHaveLength(teardowns + 2);
  expect((await helix.cli(['lab', 'reset'])).code).toBe(0);
  expect((await helix.cli(['lab', 'check', 'left'])).stdout).toBe('left is healthy.\n');

  expect((await helix.cli(['lab', 'release', 'left', '--by', 'you'])).stderr).toContain('--force');
  await helix.json(['lab', 'release', 'left', '--by', 'you', '--force']);
  await helix.json(['lab', 'reserve', 'left', '--for', '1ms']);
  expect((await benchStatuses(helix)).left).toBe('free');
});

test('the log of a phase that is stopped is kept', async () => {
  const project = projectOf('so far\n', {
    bench: 'left',
    steps: [FLASH, { serial: { expect: 'far' } }, { run: `touch ${marks}/waits; sleep 600` }],
  });
  const id = await helix.submit(project);
  await waitFor('the script', () => fs.existsSync(`${marks}/waits`));
  await helix.json(['stop', id]);
  const log = 'phases/a/failed/attempt-1/bench-logs/left/interrupted-1.log';
  await waitFor('the log', () => fs.existsSync(path.join(project, log)));
  expect(readText(project, log)).toContain('< so far');
});

test('a bench that cannot flash ends jobs with 4, and rests until a person has it checked', async () => {
  fs.writeFileSync(`${marks}/right-worn`, '');
  const project = projectOf(PASS, { bench: 'right', steps: [FLASH] });
  for (let n = 0; n < 3; n++) await helix.run(project, { code: 4 });
  expect((await benchStatuses(helix)).right).toBe('quarantined');

  fs.rmSync(`${marks}/right-worn`);
  await helix.json(['lab', 'check', 'right']);
  await helix.run(project);
});

test('a changed lab.yaml takes effect, and one with a mistake does not', async () => {
  const edit = (content) => writeFiles(path.dirname(lab), { 'lab.yaml': content });
  const says = async (...names) => {
    const run = 'echo "$REVISION" > output/said';
    const project = tempProject(names.map((id) => ({ id, depends_on: [], bench: id, run })));
    await helix.run(project);
    return names.map((id) => readOutput(project, id, 'said')).join('');
  };
  edit({ benches: benches.map((it) => ({ ...it, env: { REVISION: 'B' } })) });
  expect(await says('left')).toBe('B\n');
  edit('benches: [{nme: x}]');
  expect(await says('left')).toBe('B\n');

  edit({ benches: [benches[0], { name: 'third', env: { REVISION: 'C' } }] });
  await waitFor(
    'the benches',
    async () => Object.keys(await benchStatuses(helix)).join() === 'left,third',
  );
  expect(await says('third', 'left')).toBe('C\n\n');
});
