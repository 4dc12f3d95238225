import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { BenchFault, runChecks } from '../../index.ts';
import { harnessForFile } from '../../testing/harness.ts';
import { imageOf, segmentsOf } from './image.ts';

const harness = harnessForFile();
const binary = `${harness.folder}/firmware.bin`;
let elf;

beforeAll(() => {
  elf = harness.firmware(['selftest.c', 'tests, failures;', 'tests = 1, failures;']);
  execFileSync('arm-none-eabi-objcopy', ['-O', 'binary', elf, binary]);
});

function program(body) {
  const file = `${harness.newFolder()}/tool`;
  writeFileSync(file, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return file;
}

test('ELF and Intel HEX give the bytes that objcopy gives, at their load addresses', () => {
  const hex = `${harness.folder}/firmware.hex`;
  execFileSync('arm-none-eabi-objcopy', ['-O', 'ihex', '--change-addresses=0x8000000', elf, hex]);
  const [ofElf, ofHex] = [elf, hex].map((file) => segmentsOf(imageOf(file, readFileSync(file))));

  expect(ofElf.map(({ address }) => address)).toEqual([0, ofElf[0].bytes.length]);
  expect(Buffer.concat(ofElf.map(({ bytes }) => bytes))).toEqual(readFileSync(binary));
  expect(ofHex).toEqual([{ address: 0x8000000, bytes: readFileSync(binary) }]);
});

describe.each([
  // The dummy adapter looks for no USB device, and has no chip behind it.
  ['openocd', { target: 'stm32f4x', interface: 'dummy' }, /OpenOCD init failed/],
  ['pyocd', { program: '/nowhere/pyocd' }, /pyOCD could not start/],
  ['gdb', { address: '127.0.0.1:1', program: program('echo refused; exit 1') }, /refused/],
  ['command', { flash: 'echo no board >&2; exit 3' }, /exited with 3: no board/],
])('the %s driver', (driver, config, reason) => {
  test('blames the bench when it reaches no board', async () => {
    const { devices, step } = await harness.bench('here', { probe: { driver, ...config } });
    const fault = await step('flash', elf).catch((error) => error);

    expect(fault).toBeInstanceOf(BenchFault);
    expect(fault.message).toMatch(reason);
    expect(devices.recorder.firmware).toEqual([]);
  });
});

test('OpenOCD must say that it verified, by a stand-in', async () => {
  const flash = async (says) => {
    const probe = { driver: 'openocd', target: 'nrf52', program: program(`echo '${says}'`) };
    return (await harness.bench('here', { probe })).step('flash', elf);
  };
  expect((await flash('** Verified OK **')).status).toBe('passed');
  await expect(flash('** Programming Finished **')).rejects.toThrow(/verification failed/);
});

test('what pyOCD flashed is read back and compared, by a stand-in', async () => {
  const flash = async (memory) => {
    const pyocd = program(`for word; do
      case $word in savemem*) set -- $word; tail -c +$(($2 + 1)) ${memory} | head -c $3 > $4 ;; esac
    done`);
    const { step } = await harness.bench('here', { probe: { driver: 'pyocd', program: pyocd } });
    return step('flash', elf);
  };
  expect((await flash(binary)).message).toMatch(/^Flashed and verified/);
  await expect(flash('/dev/zero')).rejects.toThrow(
    /does not hold what was flashed.* at 0x00000000/,
  );
});

test('a command flashes through the port, which is opened once the board shows it', async () => {
  const { port } = await harness.talker('while read -r line; do echo "up: $line"; done');
  const link = `${harness.folder}/late-port`;
  const probe = {
    driver: 'command',
    flash: `cp "$HELIX_FIRMWARE" ${harness.folder}/chip; ln -s ${port.path} "$HELIX_SERIAL_PORT"`,
    verify: `cmp "$HELIX_FIRMWARE" ${harness.folder}/chip`,
  };
  const serial = { console: { path: link, settle: 0, open: 'after-flash' } };
  const { step } = await harness.bench('here', { probe, serial });

  expect((await step('flash', binary)).message).toMatch(/^Flashed and verified/);
  expect((await step('serial', '--send', 'hi', '--expect', 'up: hi')).status).toBe('passed');
  expect((await step('memory', '0')).status).toBe('broken');
});

test.each([
  [{ command: 'echo Unique ID', expect: 'unique id' }, null],
  [{ command: 'exit 3', expectExit: 3 }, null],
  [{ command: 'echo one', expect: 'two' }, 'did not print "two"'],
  [{ command: 'echo ERROR', expectNot: 'error' }, 'printed "error"'],
  [{ command: 'echo ok; exit 1', expect: 'ok' }, 'exited with 1'],
  [{ command: 'echo No available debug probes are connected', expect: 'probe' }, 'no debug probe'],
])('the pre-check %j', async (check, complaint) => {
  const { devices } = await harness.bench('here', {});
  const checks = [{ expect: null, expectNot: null, expectExit: 0, ...check }];
  const said = await runChecks(devices.tools, checks, 'pre_check').catch(({ message }) => message);
  expect(said).toEqual(complaint ? expect.stringContaining(complaint) : undefined);
});

test("an image that fails to verify is its author's, but only while another still flashes", async () => {
  const worn = `${harness.newFolder()}/worn`;
  const verify = `test ! -e ${worn} && ! grep -q bad "$HELIX_FIRMWARE"`;
  const { step } = await harness.bench('here', {
    probe: { driver: 'command', flash: 'true', reset: 'true', verify },
  });
  writeFileSync(`${harness.folder}/bad.bin`, 'bad');

  await expect(step('flash', 'bad.bin')).rejects.toThrow(BenchFault);
  await step('flash', binary);
  expect(await step('flash', 'bad.bin')).toMatchObject({
    status: 'failed',
    message: expect.stringMatching(/another one does/),
  });
  writeFileSync(worn, '');
  await expect(step('flash', 'bad.bin')).rejects.toThrow(BenchFault);
});

test.each([
  [{ target: 'nrf52' }, 'swd'],
  [{ target: 'stm32f4x', transport: 'jtag' }, 'jtag'],
  [{ target: 'stm32f4x', args: ['-c', 'transport select jtag'] }, 'jtag'],
  [{ target: 'gd32vf103' }, 'jtag'],
])('the real OpenOCD takes a J-Link and %j as %s', async (config, transport) => {
  // It ends once it has read its configuration, and so looks for no USB device.
  const said = `${harness.newFolder()}/said`;
  const openocd =
    program(`for word; do shift; case $word in init*) word='echo "via [transport select]"; shutdown' ;; esac; set -- "$@" "$word"; done
    openocd "$@" > ${said} 2>&1`);
  const probe = { driver: 'openocd', interface: 'jlink', program: openocd, ...config };
  await (await harness.bench('here', { probe })).step('reset');
  expect(readFileSync(said, 'utf8')).toContain(`via ${transport}`);
});

test.each([
  ['Info : [stm32f4x.cpu] target has 6 breakpoints, 4 watchpoints', 'broken'],
  ['Error: Could not find MEM-AP to control the core', 'the bench'],
])('a read that OpenOCD fails after %j is %s, by a stand-in', async (line, blamed) => {
  const openocd = program(`echo '${line}'; echo 'Error: Failed to read memory at 0x10'; exit 1`);
  const { step } = await harness.bench('here', {
    probe: { driver: 'openocd', target: 'a', program: openocd },
  });
  const whose = await step('memory', '0x10').then(
    ({ status }) => status,
    (error) => error instanceof BenchFault && 'the bench',
  );
  expect(whose).toBe(blamed);
});
