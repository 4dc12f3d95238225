import { writeFileSync } from 'node:fs';
import { harnessForFile, fixture, HOST_KINDS } from '../../testing/harness.ts';

const harness = harnessForFile();
let can;

beforeAll(async () => {
  const { near, far } = await harness.cable();
  await harness.startPeer(['/usr/bin/python3', fixture('canopen-node.py'), far]);
  can = { driver: 'slcan', ...near };
});

async function busOf(hostKind, bench = { can }) {
  const { step } = await harness.bench(hostKind, bench);
  return (line) => step(...line.split(' '));
}

test.each(HOST_KINDS)('exchanges frames with python-can over SLCAN, %s', async (hostKind) => {
  const lab = await busOf(hostKind);

  expect((await lab('can --send 123#010203 --expect 124#03??01')).output).toBe('124#030201');
  expect((await lab('can --send 123# --expect 124')).output).toBe('124#');
  expect((await lab('can --send 1ABCDE00#FF --expect 1abcde01')).output).toBe('1ABCDE01#FF');
  expect((await lab('canopen --node 5 --read 0x6004')).output).toBe('123456');
});

test('a frame that does not come is reported with those that did', async () => {
  const lab = await busOf('here');
  await lab('can --send 123#01');
  expect((await lab('can --expect 124#02 --timeout 2s')).message).toBe(
    'Expected 124#02 within 2 s, but the last frames were 124#01.',
  );
});

test('commands a CANopen node and hears its heartbeat', async () => {
  const lab = await busOf('here');

  await lab('canopen --node 5 --nmt start');
  expect((await lab('canopen --node 5 --heartbeat operational')).status).toBe('passed');
  await lab('canopen --node 5 --nmt stop');
  const stale = await lab('canopen --node 5 --heartbeat operational --timeout 100ms');
  expect(stale.status).toBe('failed');
  expect((await lab('canopen --node 5 --heartbeat any')).output).toBe('stopped');
});

test('reads and writes objects by SDO', async () => {
  const lab = await busOf('here');

  expect((await lab('canopen --node 5 --read 0x1008')).output).toBe('Rotary encoder 25');
  expect((await lab('canopen --node 5 --read 0x6030:1 --type i16')).output).toBe('-200');
  await lab('canopen --node 5 --write 0x1017 --type u16 --value 1000');
  expect((await lab('canopen --node 5 --read 0x1017 --expect 1000')).status).toBe('passed');
  expect((await lab('canopen --node 5 --read 0x6004 --max 4095')).status).toBe('failed');
  expect((await lab('canopen --node 5 --write 0x1017 --type u8 --value 256')).status).toBe(
    'broken',
  );
  expect((await lab('canopen --node 5 --read 0x2000')).message).toBe(
    'Node 5 aborted the SDO with 0x06020000: the object does not exist.',
  );
  expect((await lab('canopen --node 6 --read 0x6004 --timeout 100ms')).status).toBe('failed');
});

describe('SocketCAN', () => {
  const socketcan = { driver: 'socketcan', interface: 'helixnone0' };

  test('a missing interface is a fault of the bench, by the real candump', async () => {
    const lab = await busOf('here', { can: socketcan });
    await expect(lab('can --expect 123')).rejects.toThrow(
      /candump on helixnone0 ended: (socket|SIOC)/,
    );
  });

  test('our own frame is not taken for an answer, with stand-ins for can-utils', async () => {
    const bin = harness.newFolder();
    const program = (name, body) =>
      writeFileSync(`${bin}/${name}`, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
    program('candump', `mkfifo ${bin}/bus; exec cat <> ${bin}/bus`);
    program(
      'cansend',
      `until [ -p ${bin}/bus ]; do sleep 0.1; done
      printf '(1.000000) %s %s\\n' "$1" "$2" "$1" 123#BB > ${bin}/bus`,
    );
    const lab = await busOf('here', {
      can: socketcan,
      env: { PATH: `${bin}:${harness.env.PATH}` },
    });

    expect((await lab('can --send 123#AA --expect 123')).output).toBe('123#BB');
  });
});
