import { execFileSync } from 'node:child_process';
import { BenchFault } from '../../index.ts';
import { harnessForFile, fixture, HOST_KINDS } from '../../testing/harness.ts';

const harness = harnessForFile();
const server = `${harness.folder}/modbus-server`;

beforeAll(() => execFileSync('gcc', [fixture('modbus-server.c'), '-lmodbus', '-o', server]));

async function meter(hostKind, kind) {
  const cable = kind === 'rtu' ? await harness.cable() : null;
  const peer = await harness.startPeer(cable ? [server, 'rtu', cable.far] : [server, 'tcp']);
  const where = cable?.near ?? { host: '127.0.0.1', port: peer.said.match(/\d+/)[0] };
  const { step } = await harness.bench(hostKind, { modbus: { meter: { ...where, unit: 7 } } });
  return { peer, lab: (line) => step('modbus', ...line.split(' ')) };
}

test.each(HOST_KINDS.flatMap((hostKind) => ['rtu', 'tcp'].map((kind) => [kind, hostKind])))(
  'reads and writes the four tables of libmodbus by %s, %s',
  async (kind, hostKind) => {
    const { lab } = await meter(hostKind, kind);

    await lab('--write holding --address 2 --values 7 --values 0xffff');
    await lab('--write holding --address 4 --values 9');
    await lab('--write coils --address 1 --values 1');
    await lab('--write coils --address 3 --values 1 --values 0');

    expect((await lab('--read holding --address 2 --count 3')).output).toBe('7\n65535\n9');
    expect((await lab('--read coils --address 0 --count 5')).output).toBe('0\n1\n0\n1\n0');
    expect((await lab('--read discrete --address 0 --expect 0 --expect 1')).status).toBe('passed');
    expect((await lab('--read input --address 3 --min 200')).message).toBe(
      'input 3 is 103, below the minimum of 200.',
    );
    expect((await lab('--read holding --address 99')).message).toMatch(/Illegal data address/);
  },
);

test('parallel reads on one line each get their own value', async () => {
  const { lab } = await meter('here', 'rtu');
  const reads = [0, 1, 2, 3, 4, 5].map((address) => lab(`--read input --address ${address}`));
  const values = (await Promise.all(reads)).map(({ output }) => Number(output));
  expect(values).toEqual([100, 101, 102, 103, 104, 105]);
});

test('a silent unit fails the step, and a dropped connection is a fault of the bench', async () => {
  const rtu = await meter('here', 'rtu');
  expect((await rtu.lab('--unit 8 --read input --address 0 --timeout 200ms')).message).toBe(
    'Modbus unit 8: no answer in 0.2 s.',
  );

  const tcp = await meter('here', 'tcp');
  await tcp.lab('--read input --address 0');
  tcp.peer.stop();
  await tcp.peer.exit;
  await expect(tcp.lab('--read input --address 0 --timeout 200ms')).rejects.toThrow(BenchFault);
});
