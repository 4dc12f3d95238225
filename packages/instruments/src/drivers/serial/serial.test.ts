import { jest } from '@jest/globals';
import { BenchFault } from '../../index.ts';
import { harnessForFile, HOST_KINDS } from '../../testing/harness.ts';

const harness = harnessForFile();

async function consoleOf(hostKind, script, options) {
  const { port, socat } = await harness.talker(script);
  return { socat, ...(await harness.bench(hostKind, { serial: { console: port } }, options)) };
}

describe.each(HOST_KINDS)('a serial port %s', (hostKind) => {
  test('carries text both ways, and forgets what came before it was opened', async () => {
    const script = 'echo stale; while read -r line; do printf "<%s>\\r\\n" "$line"; done';
    const { step } = await consoleOf(hostKind, script);

    const stale = await step('serial', '--expect', 'stale', '--timeout', '100ms');
    const echo = await step('serial', '--send', `grün "$x" \\n`, '--match', '^<.*>$');

    expect(stale.status).toBe('failed');
    expect(echo.output).toBe(`<grün "$x" \\n>`);
  });

  test('that vanishes while it sends is a fault of the bench', async () => {
    const { step, socat } = await consoleOf(hostKind, 'read -r go; while echo tick; do :; done');
    await step('serial', '--send', 'go', '--expect', 'tick');

    const waiting = step('serial', '--expect', 'never', '--timeout', '60s');
    socat.stop();

    await expect(waiting).rejects.toThrow(/has vanished/);
  });

  test('that is not there is a fault of the bench', async () => {
    const { step } = await harness.bench(hostKind, {
      serial: { console: `${harness.folder}/none` },
    });
    await expect(step('serial', '--expect', 'x')).rejects.toThrow(BenchFault);
    await expect(step('serial', '--expect', 'x')).rejects.toThrow(/none is not there/);
  });

  test("serves a script's helix lab commands, and records them", async () => {
    const { devices, step } = await consoleOf(hostKind, 'while read -r n; do echo "got $n"; done');
    // Two streams may arrive in either order.
    const script = `exec 2>&1
      helix lab serial --send 'a b' --expect 'got a b' > answer
      helix lab serial --send c --expect nothing --timeout 100ms || echo "exit $?"
      helix lab serail || echo "exit $?"
      cat answer`;

    const { output } = await step('run', script);

    expect(output).toMatch(/exit 1\n[^]*exit 2\ngot a b\n/);
    expect(output).toContain('Did you mean "serial"?');
    expect(devices.recorder.steps.map(({ status }) => status)).toEqual([
      'passed',
      'failed',
      'broken',
      'passed',
    ]);
  });
});

test('a number is held against its limits only once its line is whole', async () => {
  const script = 'while read -r go; do printf "T=2"; sleep 0.2; echo 15; done';
  const { devices, step } = await consoleOf('here', script);

  const result = await step(...'serial --send go --match T=(\\d+) --max 100 --name t'.split(' '));

  expect(result.message).toBe('t is 215, above the maximum of 100.');
  expect(devices.recorder.measurements).toMatchObject([{ name: 't', value: 215, passed: false }]);
});

test('forbidden text fails the step, but its absence alone is no check', async () => {
  const { step } = await consoleOf('here', 'while read -r line; do echo "$line"; done');
  const forbid = ['--expect-not', 'PANIC', '--timeout'];

  const panic = await step('serial', '--send', 'PANIC then OK', '--expect', 'OK', ...forbid, '9s');
  const calm = await step('serial', '--send', 'fine', ...forbid, '50ms');

  expect(panic.status).toBe('failed');
  expect(calm).toMatchObject({ status: 'passed', check: false });
});

test("a script can't hide a fault of the bench", async () => {
  const { step } = await harness.bench('here', { serial: { console: `${harness.folder}/none` } });
  await expect(step('run', 'helix lab serial --send x || true')).rejects.toThrow(BenchFault);
});

test('a bench whose lease has ended touches nothing', async () => {
  const lease = new AbortController();
  const { step } = await consoleOf('here', 'cat', { signal: lease.signal });
  await step('serial', '--send', 'one', '--expect', 'one');

  lease.abort(new Error('The lease has ended.'));

  await expect(step('serial', '--send', 'two')).rejects.toThrow('The lease has ended.');
});

test('a lease that ends while a port is opening sends nothing to it', async () => {
  const lease = new AbortController();
  const { port } = await harness.talker('cat');
  const { devices, step } = await harness.bench(
    'here',
    { serial: { port } },
    { signal: lease.signal },
  );
  const { host } = devices.options;
  const { openPort } = host;
  host.openPort = (...how) => openPort(...how).finally(() => lease.abort(new Error('Ended.')));

  await expect(step('serial', '--send', 'late')).rejects.toThrow('Ended.');
  expect(devices.recorder.tail()).toBe('');
});

test("a port that the firmware never brings up is the firmware's fault", async () => {
  const console = { path: `${harness.folder}/none`, open: 'after-flash' };
  const probe = { driver: 'command', flash: 'true', reset: 'true' };
  const { step } = await harness.bench('here', { probe, serial: { console } });
  let now = Date.now();
  const clock = jest.spyOn(Date, 'now').mockImplementation(() => (now += 5000));

  const result = await step('reset').finally(() => clock.mockRestore());

  expect(result).toMatchObject({ status: 'failed', message: expect.stringMatching(/never came/) });
});

test('a step names the ports that there are', async () => {
  const { step } = await harness.bench('here', { serial: { debug: '/a', modem: '/b' } });
  expect(await step('serial', '--send', 'x')).toMatchObject({
    status: 'broken',
    message: 'Say which serial port: the bench desk has debug, modem.',
  });
});
