import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { BenchFault, checkHealth, QemuBoard, tearDown } from '../../index.ts';
import { harnessForFile, HOST_KINDS } from '../../testing/harness.ts';

const harness = harnessForFile();
const board = new QemuBoard(harness.launcher, harness.newFolder(), harness.env);
let firmware;

beforeAll(async () => {
  const plugged = board.plugIn();
  firmware = harness.firmware();
  await plugged;
});
afterAll(() => board.unplug());

test.each(HOST_KINDS)(
  'flashes QEMU through gdb and talks over both UARTs, %s',
  async (hostKind) => {
    const { devices, step } = await harness.bench(hostKind, board.describe(), {
      tools: ['can-interface'],
    });

    expect(await step('flash', firmware)).toMatchObject({ status: 'passed', check: false });
    expect(await step('serial', '--expect', 'READY')).toMatchObject({ status: 'passed' });
    expect(await step('serial', '--send', 'PING', '--expect', 'PONG')).toMatchObject({
      status: 'passed',
      check: true,
    });
    expect((await step('can', '--send', '100#313233', '--expect', '101')).output).toBe('101#7A75');
    await step('serial', '--send', 'SELFTEST');
    expect((await step('unity')).message).toBe('3 tests passed.');

    const sha256 = createHash('sha256').update(readFileSync(firmware)).digest('hex');
    expect(devices.recorder.firmware).toEqual([{ file: firmware, sha256, verified: true }]);
    expect(devices.recorder.files().get('serial-console.log')).toMatch(
      /^\d{4}-.+Z > PING\n.+Z < PONG$/m,
    );
    expect(devices.recorder.files().get('can.log')).toMatch(/> 100#313233\n.+< 101#7A75\n$/);
    await tearDown(devices);
  },
);

test('reads memory and registers, resets and cycles the power', async () => {
  const { step } = await harness.bench('here', board.describe());
  await step('power', 'cycle');
  expect((await step('serial', '--expect', 'READY')).status).toBe('passed');

  expect(await step('memory', '0x0', '--expect', '0x20010000')).toMatchObject({ status: 'passed' });
  expect(await step('register', 'sp', '--mask', '0xffff0000', '--expect', '0')).toMatchObject({
    status: 'failed',
    message: 'sp is 0x20000000, not 0x00000000.',
  });
  expect((await step('register', 'r99')).status).toBe('broken');
  expect((await step('serial', '--send', 'PING', '--expect', 'PONG')).status).toBe('passed');

  await step('reset');
  expect((await step('serial', '--expect', 'READY')).status).toBe('passed');
});

test("a board that stays silent is the firmware's fault, whatever the old one said", async () => {
  const silent = harness.firmware(['main.c', 'uart_print(CONSOLE, "READY\\r\\n");', '']);
  const { step } = await harness.bench('here', board.describe());
  await step('reset');

  await step('flash', silent);

  expect(await step('serial', '--expect', 'READY', '--timeout', '300ms')).toMatchObject({
    status: 'failed',
    message: 'Expected "READY" within 0.3 s, but the board stayed silent.',
  });
});

test('tests that the old firmware ran are no evidence for the new one', async () => {
  const { devices, step } = await harness.bench('here', board.describe());
  await step('serial', '--send', 'SELFTEST');
  expect((await step('unity')).status).toBe('passed');

  await step('flash', firmware);

  expect(devices.recorder.monitor.totals()).toBeNull();
});

test('flashes Intel HEX, and refuses what is no firmware without blaming the bench', async () => {
  const { step } = await harness.bench('here', board.describe());
  execFileSync('arm-none-eabi-objcopy', ['-O', 'ihex', firmware, `${harness.folder}/a b;c.hex`]);
  writeFileSync(`${harness.folder}/notes.elf`, 'not firmware');
  writeFileSync(`${harness.folder}/cut.elf`, readFileSync(firmware).subarray(0, 200));

  expect((await step('flash', 'a b;c.hex')).status).toBe('passed');
  expect((await step('serial', '--expect', 'READY')).status).toBe('passed');
  for (const file of ['notes.elf', 'missing.elf']) {
    expect((await step('flash', file)).status).toBe('broken');
  }
  expect((await step('flash', 'cut.elf')).status).toBe('failed');
});

test("a lock-up is the firmware's fault although it ends QEMU, and the board comes back", async () => {
  const locks = harness.firmware(['board.c', 'on_reset, on_fault, on_fault}', '0, on_fault, 0}']);
  const { step } = await harness.bench('here', board.describe());

  let result = await step('flash', locks);
  if (result.status === 'passed') result = await step('serial', '--expect', 'READY');

  expect(result).toMatchObject({ status: 'failed', message: expect.stringMatching(/Lockup/) });
  expect((await step('flash', firmware)).status).toBe('passed');
  expect((await step('serial', '--expect', 'READY')).status).toBe('passed');
});

test('a board that goes back to its old image fails verification', async () => {
  const other = harness.firmware(['crc.c', '0xFFFF', '0']);
  const socket = `${harness.newFolder()}/gdb`;
  const machine = '-M mps2-an385 -display none -monitor none -nic none -serial pty -S'.split(' ');
  const stub = ['-gdb', `unix:${socket},server=on,wait=off`];
  await harness.startPeer(['qemu-system-arm', ...machine, '-kernel', other, ...stub], /redirected/);
  const relay = ['socat', '-d', '-d', 'tcp-listen:0,bind=127.0.0.1,nodelay', `unix:${socket}`];
  const { said } = await harness.startPeer(relay, /listening on .*\n/);
  const address = /127\.0\.0\.1:\d+/.exec(said)[0];
  const probe = { driver: 'gdb', address, reset: 'system_reset' };
  const { step } = await harness.bench('here', { probe });

  await expect(step('flash', firmware)).rejects.toThrow(/does not hold what was flashed/);
});

test('a reset command that the gdb server does not know is noticed', async () => {
  const { probe } = board.describe();
  const { step } = await harness.bench('here', { probe: { ...probe, reset: 'reboot' } });
  await expect(step('reset')).rejects.toThrow(/does not know "monitor reboot"/);
});

test('an unplugged board is a fault of the bench, and fails its health check', async () => {
  const { devices, step } = await harness.bench('here', board.describe());
  await checkHealth(devices);

  await board.unplug();

  await expect(step('flash', firmware)).rejects.toThrow(BenchFault);
  await expect(checkHealth(devices)).rejects.toThrow(/console is not there/);
});
