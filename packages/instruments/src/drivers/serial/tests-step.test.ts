import { writeFileSync } from 'node:fs';
import { harnessForFile } from '../../testing/harness.ts';

const harness = harnessForFile();
const suite = (name, status = 'PASS') =>
  `printf 'a.c:1:${name}:${status}\\n1 Tests ${Number(status === 'FAIL')} Failures 0 Ignored\\n'`;

beforeAll(() => writeFileSync(`${harness.folder}/fw.bin`, 'firmware'));

async function after(script) {
  const { port } = await harness.talker(`read -r go; ${script}; exec cat`);
  const { step } = await harness.bench('here', { serial: { console: port } });
  await step('serial', '--send', 'go');
  return (...words) => step('tests', ...words);
}

test.each([
  ['a second suite that fails', suite('b', 'FAIL'), /b:FAIL/],
  ['a crash', 'echo HARD FAULT', /reported a crash/],
])('%s just after the summary fails the step', async (_, next, reason) => {
  const tests = await after(`${suite('a')}; sleep 0.3; ${next}`);
  expect(await tests()).toMatchObject({ status: 'failed', message: expect.stringMatching(reason) });
});

test('min_tests counts over suites, but no test twice', async () => {
  const tests = await after([suite('a'), suite('b'), suite('a')].join(';'));
  expect((await tests('--min-tests', '3', '--timeout', '3s')).message).toBe(
    '2 tests passed, but at least 3 must.',
  );
});

test('a suite in which nothing passed is no pass', async () => {
  const tests = await after('echo 0 Tests 0 Failures 0 Ignored');
  expect((await tests('--timeout', '300ms')).status).toBe('failed');
});

test('a step leaves the suites that it does not need to the next', async () => {
  const tests = await after([suite('a'), suite('b'), suite('a')].join(';'));
  for (let n = 0; n < 2; n++) expect((await tests()).status).toBe('passed');
});

test('a runner on the host needs no port', async () => {
  const { step } = await harness.bench('here', {});
  await step(
    'run',
    `printf 'running 1 test\\ntest a ... ok\\ntest result: ok. 1 passed; 0 failed; 0 ignored\\n'`,
  );
  expect((await step('tests')).message).toBe('1 test passed.');
});

test.each([
  ['before', (say) => say, /"reset" in lab.yaml/],
  ['after', () => 'true', /^Got/],
])('without a reset, what comes %s the flasher exits', async (when, flash, message) => {
  const { near, far } = await harness.cable();
  const probe = { driver: 'command', flash: flash(`echo READY > ${far}; sleep 0.2`) };
  const { step } = await harness.bench('here', { probe, serial: { console: near } });

  await step('flash', 'fw.bin', '--address', '0');
  if (when === 'after') writeFileSync(far, 'READY\n');

  expect((await step('serial', '--expect', 'READY', '--timeout', '1s')).message).toMatch(message);
});

test('a check that the old image passed is none', async () => {
  const { port } = await harness.talker('exec cat');
  const probe = { driver: 'command', flash: 'true', reset: 'true' };
  const { devices, step } = await harness.bench('here', { probe, serial: { console: port } });
  await step('serial', '--send', 'a', '--expect', 'a');
  await step('flash', 'fw.bin', '--address', '0');
  expect(devices.recorder.steps.map(({ check }) => check)).toEqual([false, false]);
});
