// The example's firmware on QEMU, with one bug at a time.
import { execFileSync } from 'node:child_process';
import { describeDiagnosis } from '@helix/project';
import { QemuBoard } from '../index.ts';
import { harnessForFile } from '../testing/harness.ts';
import { diagnoseFirmware } from './diagnose-firmware.ts';

const harness = harnessForFile();
const board = new QemuBoard(harness.launcher, harness.newFolder(), harness.env);
beforeAll(() => board.plugIn());
afterAll(() => board.unplug());

const GREETING = 'uart_print(CONSOLE, "READY\\r\\n");';
const RESET = '*(volatile uint32_t *)0xE000ED0C = 0x05FA0004; for (;;) {}';
const BAD_READ = '(void)*(volatile int *)0xF0000000;';
// By SysTick, which keeps the host's time. A counted loop is slow in a busy QEMU that has a breakpoint.
const WAIT_20_MS =
  'volatile uint32_t *tick = (uint32_t *)0xE000E010; tick[1] = 500000; tick[2] = 0; tick[0] = 5; while (!(tick[0] >> 16 & 1)) {}';
const withBug = (code) => harness.firmware(['main.c', GREETING, code]);

async function diagnose(
  image,
  { hostKind = 'here', bench = board.describe(), flags = [], watches = true } = {},
) {
  const { devices, step } = await harness.bench(hostKind, bench);
  await step('flash', image, ...flags);
  await step('serial', '--expect', 'READY', '--timeout', '600ms');
  return diagnoseFirmware(devices, { timedOut: true, watches });
}

test('a fault is decoded, and unwound through the exception frame, over SSH', async () => {
  const image = harness.firmware(['crc.c', /uint16_t crc = /, `${BAD_READ} $&`]);
  const { devices, step } = await harness.bench('over SSH', board.describe());
  await step('flash', image);
  await step('serial', '--send', 'CRC 1', '--expect', 'HARD FAULT');

  const diagnosis = await diagnoseFirmware(devices, { timedOut: true, watches: false });

  expect(diagnosis).toMatchObject({ kind: 'fault', exception: 'HardFault', notes: [] });
  expect(describeDiagnosis(diagnosis)).toMatch(
    /HardFault in crc16 at crc.c:\d+[^]*PRECISERR[^]*BFAR 0xf0000000[^]*on_fault[^]*<exception>\n.*crc16 at crc.c:\d+\n.*on_command at main.c:\d+/,
  );
});

test("a thread's own stack, which QEMU 7 does not show, is not guessed at", async () => {
  const ownStack =
    '__asm__ volatile("msr psp, %0; msr control, %1; isb" :: "r"(0x20008000), "r"(2));';
  const { summary, backtrace, notes } = await diagnose(withBug(`${ownStack} ${BAD_READ}`), {
    watches: false,
  });
  const below = backtrace.slice(2).map((frame) => frame.function);
  // A later QEMU offers the register.
  if (below.length > 0) expect(below[0]).toBe('main');
  else
    expect([summary, ...notes]).toEqual([
      expect.stringMatching(/HardFault\.$/),
      expect.stringContaining('psp'),
    ]);
});

test('a hang is told from a boot loop, also if it repeats its first line, and in a raw binary', async () => {
  const elf = withBug(
    'for (int n = 0; n < 4; n++) uart_print(CONSOLE, "tick\\n");\n  for (;;) __asm__("wfi");',
  );
  const binary = elf.replace(/elf$/, 'bin');
  execFileSync('arm-none-eabi-objcopy', ['-O', 'binary', elf, binary]);

  expect(await diagnose(binary, { flags: ['--address', '0'] })).toMatchObject({
    kind: 'hang',
    summary: expect.stringMatching(/hangs in main at main.c:\d+/),
    registers: [],
  });
});

test('a silent boot loop is found, with the fault that causes it', async () => {
  const image = harness.firmware([
    'board.c',
    / {2}main\(\);([^]*)uart_print.*FAULT.*/,
    `  ${WAIT_20_MS}\n${BAD_READ}$1${RESET}`,
  ]);
  expect((await diagnose(image)).summary).toMatch(
    /boot loop: it keeps restarting after a HardFault in on_reset at board.c/,
  );
});

test('the addresses that a panic prints are decoded, also by a probe that only flashes', async () => {
  const panic =
    'uart_print(CONSOLE, "PANIC\\nsp 0x20000100 pc 0x"); uart_print_hex(CONSOLE, (uint32_t)crc16 + 4, 8); uart_print(CONSOLE, "\\n");';
  const image = withBug(panic);
  const { serial, power } = board.describe() as any;
  await (
    await harness.bench('here', board.describe())
  )
    .step('flash', image)
    .then(() => harness.closeBenches());
  const bench = { serial, probe: { driver: 'command', flash: 'true', reset: power.on } };

  expect(await diagnose(image, { bench })).toMatchObject({
    kind: 'fault',
    backtrace: [],
    printed: [{ function: 'crc16', file: 'crc.c', line: expect.any(Number) }],
  });
});

test("an image for other addresses, or for another core, is its author's to mend", async () => {
  const { step } = await harness.bench('here', { ...board.describe(), name: 'new' });
  const far = harness.firmware(['board.ld', 'ORIGIN = 0x00000000', 'ORIGIN = 0x08000000']);
  const foreign = harness.firmware();
  execFileSync('sh', [
    '-c',
    `printf '\\363' | dd of="$0" bs=1 seek=18 conv=notrunc 2>/dev/null`,
    foreign,
  ]);

  for (const image of [far, foreign, '/bin/true']) {
    expect(await step('flash', image)).toMatchObject({
      status: 'failed',
      message: expect.stringMatching(/not for this chip|built for the board/),
    });
  }
});
