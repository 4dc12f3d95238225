// Scripts that open the board's ports themselves.
import { writeFileSync } from 'node:fs';
import { freePort } from '../../../../tests/support/ports.ts';
import { fixture, harnessForFile, HOST_KINDS } from '../testing/harness.ts';

const harness = harnessForFile();
const python = (code) => `/usr/bin/python3 - <<'END'\nimport os, serial, can\n${code}\nEND`;
const pyserial = (variable, code) =>
  python(
    `port = serial.Serial(os.environ['${variable}'], 115200, timeout=20, exclusive=True)\n${code}`,
  ).replace(', can', '');

/** It takes an image through its console, as a boot loader does, and then starts it. */
const BOARD = `while read -r line; do
  case $line in FLASH) printf 'loaded\\n'; sleep 0.3; printf 'BOOT\\r\\n' ;; *) echo "got $line" ;; esac
done`;

beforeAll(() => writeFileSync(`${harness.folder}/fw.bin`, 'firmware'));

test.each(HOST_KINDS)(
  'a flasher has the device to itself, and the script gets the boot output, %s',
  async (hostKind) => {
    const { port } = await harness.talker(BOARD);
    const { devices, step } = await harness.bench(hostKind, { serial: { console: port } });
    const script = [
      pyserial('HELIX_SERIAL_DEVICE', `port.write(b'FLASH\\n'); print(port.readline())`),
      'sleep 0.4',
      pyserial(
        'HELIX_SERIAL_PORT',
        `print(port.readline()); port.write(b'PING\\n'); print(port.readline())`,
      ),
    ];

    const { output } = await step('run', script.join('\n'));

    expect(output).toBe(`b'loaded\\n'\nb'BOOT\\r\\n'\nb'got PING\\n'\n`);
    const log = devices.recorder.files().get('serial-console.log');
    expect(log.match(/[<>] .*/g)).toEqual(['< BOOT', '> PING', '< got PING']);
  },
);

test('a script gets every byte value, in both directions', async () => {
  const { port } = await harness.talker('exec cat');
  const { step } = await harness.bench('here', { serial: { console: port } });
  const code = `sent = bytes(range(256)) * 64; port.write(sent); print(port.read(len(sent)) == sent)`;
  expect((await step('run', pyserial('HELIX_SERIAL_PORT', code))).output).toBe('True\n');
});

test('a script gets what the steps before it left unread, and later steps go on from there', async () => {
  const { near, far } = await harness.cable();
  const probe = { driver: 'command', flash: 'true', reset: `printf 'one\\r\\ntwo\\r\\n' > ${far}` };
  const { step } = await harness.bench('here', { probe, serial: { console: near } });
  await step('flash', 'fw.bin', '--address', '0');
  await step('serial', '--expect', 'one\n');

  expect((await step('run', `head -n 1 "$HELIX_SERIAL_PORT"; echo three > ${far}`)).output).toBe(
    'two\r\n',
  );
  expect((await step('serial', '--expect', 'three')).status).toBe('passed');
});

test('what the board says while a script may be flashing it is logged, and passes no later step', async () => {
  const { near, far } = await harness.cable();
  const { devices, step } = await harness.bench('here', { serial: { console: near } });
  await step('run', `printf 'a.c:1:a:PASS\\n1 Tests 0 Failures 0 Ignored\\n' > ${far}; sleep 0.2`);

  expect((await step('tests', '--timeout', '100ms')).message).toMatch(/No tests' summary.*"reset"/);
  expect(devices.recorder.tail()).toContain('a:PASS');
  expect(devices.recorder.monitor.totals()).toBeNull();
});

describe("a script's own flasher", () => {
  /** The old image says OLD while `st-flash` runs. `say` speaks for the new one. */
  async function bench(console?) {
    const { near, far } = await harness.cable();
    const bin = harness.newFolder();
    const tools = { 'st-flash': `echo OLD > ${far}; sleep 0.1; exit $3`, say: `echo $1 > ${far}` };
    for (const [name, text] of Object.entries(tools))
      writeFileSync(`${bin}/${name}`, `#!/bin/sh\n${text}\n`, { mode: 0o755 });
    const env = { PATH: `${bin}:${harness.env.PATH}` };
    return harness.bench('here', { serial: { console: console ?? near }, env });
  }

  test.each([
    ['after it', 'st-flash write a.bin; say NEW; head -n 1 "$HELIX_SERIAL_PORT"'],
    [
      'before it',
      'exec 3< "$HELIX_SERIAL_PORT"; sleep 0.2; st-flash write a.bin; say NEW; head -n 1 <&3',
    ],
  ])('hides the old image from a script that opens the port %s', async (_, script) => {
    const { devices, step } = await bench();
    expect((await step('run', script)).output).toBe('NEW\n');
    expect(devices.recorder.tail()).toMatch(/OLD[^]*NEW/);
  });

  test('keeps its exit code, and drops nothing when it only reads', async () => {
    const { step } = await bench();
    const script = 'st-flash write a.bin 7; echo $?; st-flash read; head -n 1 "$HELIX_SERIAL_PORT"';
    expect((await step('run', script)).output).toBe('7\nOLD\n');
  });

  test('may take the port away, as one that flashes through USB does', async () => {
    const { step } = await bench({ path: `${harness.folder}/absent`, open: 'after-flash' });
    expect((await step('run', 'st-flash write a.bin')).status).toBe('passed');
  });

  test("lets the old image pass none of the script's steps, even if HELIX does not know it", async () => {
    const { step } = await bench();
    const script = 'say OLD; sleep 0.1; helix lab serial --expect OLD --timeout 100ms';
    expect((await step('run', script)).message).toMatch(/exited with 1.*"reset"/s);
  });
});

test("a command's tests are read although the board talks, and must come to an end", async () => {
  const { port } = await harness.talker(BOARD);
  const { devices, step } = await harness.bench('here', { serial: { console: port } });
  const talk = 'exec 3<> "$HELIX_SERIAL_PORT"; echo a >&3; head -n 1 <&3';
  await step('run', `${talk}; printf 'running 2 tests\\ntest a ... FAILED\\ntest b ... '`);
  expect(devices.recorder.monitor.findings().map(({ text }) => text)).toEqual([
    'test a ... FAILED',
    expect.stringMatching(/never came. It stopped in b/),
  ]);
});

test.each(['reset', 'serial --send a --expect got'])(
  'tests on the host may take the step %s',
  async (words) => {
    const { port } = await harness.talker(BOARD);
    const probe = { driver: 'command', flash: 'true', reset: 'true' };
    const { devices, step } = await harness.bench('here', { probe, serial: { console: port } });
    const script = `printf 'running 2 tests\\ntest a ... ok\\n'; helix lab ${words} > /dev/null
      printf 'test b ... ok\\ntest result: ok. 2 passed; 0 failed; 0 ignored\\n'`;
    expect((await step('run', script)).status).toBe('passed');
    expect(devices.recorder.monitor.findings()).toEqual([]);
  },
);

test("python-can's frames on an SLCAN line are recorded", async () => {
  const { near, far } = await harness.cable();
  await harness.startPeer(['/usr/bin/python3', fixture('canopen-node.py'), far]);
  const { devices, step } = await harness.bench('here', { can: { driver: 'slcan', ...near } });
  const script = python(`
bus = can.Bus(interface='slcan', channel=os.environ['HELIX_CAN_CHANNEL'], bitrate=500000, sleep_after_open=0)
bus.send(can.Message(arbitration_id=0x123, data=[1, 2], is_extended_id=False))
print(bus.recv(20).data.hex())`);

  expect((await step('run', script)).output).toBe('0201\n');
  expect(devices.recorder.files().get('can.log')).toMatch(/> 123#0102\n.*< 124#0201\n$/);
  expect((await step('can', '--send', '123#03', '--expect', '124#03')).status).toBe('passed');
});

test('a console behind ser2net serves steps and scripts', async () => {
  const [{ port: device }, port] = await Promise.all([harness.talker(BOARD), freePort()]);
  const line = `connection: &a#  accepter: tcp,127.0.0.1,${port}#  connector: serialdev,${device.path},115200n81,local`;
  const listens = `until grep -q :${port.toString(16).toUpperCase()}' 0*:0000' /proc/net/tcp*; do sleep 0.05; done; echo ready`;
  await harness.startPeer(['sh', '-c', `/usr/sbin/ser2net -n -u -Y "$0" & ${listens}; wait`, line]);
  const { step } = await harness.bench('here', {
    serial: { console: { host: '127.0.0.1', port } },
  });

  expect((await step('serial', '--send', 'a', '--expect', 'got a\n')).status).toBe('passed');
  const script = pyserial('HELIX_SERIAL_PORT', `port.write(b'b\\n'); print(port.readline())`);
  expect((await step('run', script)).output).toBe(`b'got b\\n'\n`);
});

test('without Python, a script gets the device itself', async () => {
  const bin = harness.newFolder();
  writeFileSync(`${bin}/python3`, '#!/bin/sh\nexit 127\n', { mode: 0o755 });
  const { port } = await harness.talker(BOARD);
  const env = { PATH: `${bin}:${harness.env.PATH}` };
  const { step } = await harness.bench('here', { serial: { console: port }, env });
  await step('serial', '--send', 'a', '--expect', 'got a\n');

  const script = pyserial(
    'HELIX_SERIAL_PORT',
    `port.write(b'b\\n'); print(port.port, port.readline())`,
  );
  expect((await step('run', script)).output).toBe(`${port.path} b'got b\\n'\n`);
});
