import { readFileSync } from 'node:fs';
import { forSeeds, randomBytes, randomText } from '../../../../../../tests/support/random.ts';
import { BrokenStep } from '../../../host/errors.ts';
import { fixture, harnessForFile } from '../../../testing/harness.ts';
import { parseEds } from './eds.ts';
import { unexpectedEmergencies } from './emergency.ts';
import { pack, unpack } from './pdo.ts';

const harness = harnessForFile();
const EDS = fixture('canopen-node.eds');
let can, devices, step;

beforeAll(async () => {
  const { near, far } = await harness.cable();
  await harness.startPeer(['/usr/bin/python3', fixture('canopen-node.py'), far]);
  can = { driver: 'slcan', ...near };
});
beforeEach(async () => void ({ devices, step } = await harness.bench('here', { can })));

const node = (line, ...more) => step('canopen', '--node', '5', ...line.split(' '), ...more);
const statusOf = async (line, ...more) => (await node(line, ...more)).status;

test('a value of another size than its type fails', async () => {
  expect((await node('--read 0x2001 --type u8 --expect 5')).message).toBe(
    '0x2001 has 2 bytes (0501), but the type u8 has 1.',
  );
  expect(await statusOf('--read 0x2001 --type u32')).toBe('failed');
  expect(await statusOf('--read Mode --eds', EDS)).toBe('failed');
  expect(await statusOf('--read 0x2004 --type u8 --expect 5')).toBe('failed');
  expect(await statusOf('--read 0x2004 --type u16 --expect 261')).toBe('passed');
});

test.each([
  ['bool', 'true', '01', '0'],
  ['i24', '-2', 'FEFFFF', '2'],
  ['u40', '0x0102030405', '0504030201', '1'],
  ['u64', '18446744073709551615', 'FFFFFFFFFFFFFFFF', '18446744073709551614'],
  ['i64', '-9223372036854775808', '0000000000000080', '-9223372036854775807'],
  ['f32', '0.1', 'CDCCCC3D', '0.1001'],
  ['f64', '1.5', '000000000000F83F', '1'],
  ['time', '86400001', '010000000100', '1'],
  ['text', '00123456789012', '3030313233343536373839303132', '123456789012'],
  ['unicode', 'é', 'E900', 'e'],
])('%s %s is written as its bytes, and read back', async (type, value, bytes, other) => {
  await node(`--write 0x2002 --type ${type} --value=${value}`);
  expect((await node('--read 0x2002 --type bytes')).output).toBe(bytes);
  expect(await statusOf(`--read 0x2002 --type ${type} --expect=${value}`)).toBe('passed');
  expect(await statusOf(`--read 0x2002 --type ${type} --expect=${other}`)).toBe('failed');
});

test.each(['bool 2', 'i8 128', 'u24 -1', 'u16 1.5', 'f32 x', 'bytes ABC'])(
  '%s is refused',
  async (words) => {
    const [type, value] = words.split(' ');
    expect(await statusOf(`--write 0x2002 --type ${type} --value=${value}`)).toBe('broken');
  },
);

test('an EDS file gives names and types to later steps', async () => {
  expect((await node('--read Mode')).message).toMatch(/give the node's EDS file/);
  await node('--eds', EDS);
  expect((await node('--read', 'speed.channel 1')).output).toBe('-200');
  expect((await node('--read', 'Position valeu')).message).toMatch(/Did you mean "Position value"/);
});

test('an expected abort is a check, and its absence a failure', async () => {
  expect(await node('--read 0x2000 --expect-abort 0x06020000')).toMatchObject({
    status: 'passed',
    check: true,
  });
  expect(await statusOf('--write 0x2000 --type u8 --value 1 --expect-abort any')).toBe('passed');
  expect(await statusOf('--read 0x2000 --expect-abort 0x06010002')).toBe('failed');
  expect(await statusOf('--read 0x6004 --expect-abort any')).toBe('failed');
  expect(
    (await step(...'canopen --node 6 --read 0x2000 --expect-abort any --timeout 50ms'.split(' ')))
      .status,
  ).toBe('failed');
});

test('PDOs are read and written by their mapping', async () => {
  expect((await node('--pdo 1 --sync --eds', EDS)).message).toBe(
    'Position value is 123456. Speed.Channel 1 is -200.',
  );
  expect(await statusOf('--pdo 1 --sync --read 0x6004 --max 4095')).toBe('failed');
  expect((await node('--pdo 1 --read 0x1017')).message).toMatch(
    /maps 0x6004, 0x6030:1, but not 0x1017/,
  );
  expect(await statusOf('--pdo 1 --timeout 300ms')).toBe('failed');

  await node('--write 0x1017 --type u16 --value 7');
  await node('--pdo 1 --write 0x6030:1 --value=-3');
  await step('canopen', '--sync');
  expect(await statusOf('--pdo 1 --read 0x6030:1 --expect=-3')).toBe('passed');
  expect(await statusOf('--read 0x1017 --expect 7')).toBe('passed');

  await node('--write 0x6030:1 --type u8 --value 1');
  expect((await node('--pdo 1 --sync')).message).toBe('TPDO 1 of node 5 has 5 bytes, but maps 6.');
});

test('an emergency message stays unexpected until a step takes it', async () => {
  for (const code of ['0x4210', '0x8130', '0'])
    await node(`--write 0x2003 --type u16 --value ${code}`);

  expect(await statusOf('--emcy 0x1000 --timeout 50ms')).toBe('failed');
  expect(await statusOf('--emcy 0x8130')).toBe('passed');
  expect(unexpectedEmergencies(devices.recorder)).toEqual([
    'EMCY 0x4210 (temperature) from node 5, with the data 010000000000',
  ]);
});

test('LSS finds a node by its identity, and gives it an id', async () => {
  const lss = (line) => step('canopen', '--lss', ...line.split(' '));
  expect((await lss('identity --expect 0x1A:2:3:4711')).status).toBe('passed');
  expect((await lss('set-node-id --value 9 --identity 0x1A:2:3:1 --timeout 100ms')).status).toBe(
    'failed',
  );
  await lss('set-node-id --value 9 --identity 0x1A:2:3:4711');
  expect((await lss('node-id')).output).toBe('9');
  expect((await lss('set-bitrate --value 250000')).status).toBe('passed');
  expect((await lss('store')).message).toMatch(/refused to store/);
});

test("an adapter that refuses the bit rate is the bench's fault, not the board's", async () => {
  const { port } = await harness.talker(
    `head -c 7 >/dev/null; printf '\\a\\a\\a'; exec cat >/dev/null`,
  );
  const { step } = await harness.bench('here', { can: { driver: 'slcan', ...port } });
  await expect(step('can', '--expect', '123', '--timeout', '500ms')).rejects.toThrow(/refused/);
});

test('an EDS file is the same however it is saved, and a damaged one throws nothing odd', () => {
  const text = readFileSync(EDS, 'utf8');
  const clean = parseEds('a', Buffer.from(text));
  for (const encoding of ['utf8', 'utf16le'] as const) {
    expect(parseEds('a', Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, encoding))).toEqual(
      clean,
    );
  }
  return forSeeds(100, (random) => {
    const damaged =
      text.slice(0, random.below(text.length)) +
      randomText(random) +
      text.slice(random.below(text.length));
    try {
      expect(parseEds('a', Buffer.from(damaged)).length).toBeGreaterThan(0);
    } catch (error) {
      expect(error).toBeInstanceOf(BrokenStep);
    }
  });
});

test("a PDO's bits survive being taken apart", () =>
  forSeeds(100, (random) => {
    const cut = 1 + random.below(63);
    const pdo: any = { size: 8, objects: [{ bits: cut }, { bits: 64 - cut }] };
    const data = Buffer.concat([randomBytes(random, 8)], 8);
    expect(pack(pdo, unpack(pdo, data))).toEqual(data);
  }));
