import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { BenchFault, startScope } from '../../index.ts';
import { harnessForFile, HOST_KINDS } from '../../testing/harness.ts';

const harness = harnessForFile();
let scope;

beforeAll(async () => (scope = await startScope()));
afterAll(() => scope.stop());

const benchWithScope = (hostKind, { port } = scope) =>
  harness.bench(hostKind, { instruments: { scope: { host: '127.0.0.1', port } } });

test('lxi reads the simulator as it would an instrument', async () => {
  const lxi = async (message) => {
    const args = ['scpi', '--raw', '--address', '127.0.0.1', '--port', `${scope.port}`, message];
    return (await promisify(execFile)('lxi', args)).stdout.trim();
  };

  expect(await lxi('*IDN?')).toBe('HELIX,Simulated oscilloscope,0,1');
  expect(Number(await lxi(':MEASure:FREQuency? CHANnel1'))).toBe(1000);
  expect(Number(await lxi('meas:vpp? chan1'))).toBe(3.3);
  await lxi('NONSENSE');
  expect(await lxi('SYST:ERR?')).toBe('-113,"Undefined header"');
});

test('holds a reading against its limits', async () => {
  const { devices, step } = await benchWithScope('here');
  const vpp = ['scpi', '--query', 'MEAS:VPP? CHAN1', '--name', 'vpp', '--unit', 'V'];

  expect(await step(...vpp, '--min', '3.2', '--max', '3.4')).toMatchObject({ status: 'passed' });
  expect((await step(...vpp, '--max', '1.8')).message).toBe(
    'vpp is 3.3 V, above the maximum of 1.8 V.',
  );
  expect(JSON.parse(devices.recorder.files().get('measurements.json'))).toMatchObject([
    { name: 'vpp', value: 3.3, unit: 'V', min: 3.2, max: 3.4, passed: true },
    { passed: false },
  ]);
  expect((await step('scpi', '--query', '*IDN?', '--expect', 'RIGOL')).status).toBe('failed');
});

test('"no reading" is not above a minimum', async () => {
  const { step } = await benchWithScope('here');
  const result = await step('scpi', '--query', 'MEAS:FREQ? CHAN2', '--min', '1');
  expect(result).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('no reading'),
  });
});

test("a command that the instrument does not know is the step's fault", async () => {
  const { step } = await benchWithScope('here');
  for (const key of ['--send', '--query']) {
    expect(await step('scpi', key, 'MEAS:MOOD?', '--timeout', '1s')).toMatchObject({
      status: 'broken',
      message: 'scope refused "MEAS:MOOD?": -113,"Undefined header"',
    });
  }
});

test.each(HOST_KINDS)('captures a waveform whose block holds newlines, %s', async (hostKind) => {
  const { devices, step } = await benchWithScope(hostKind);

  await step('waveform', '1', '--name', 'clock');

  const rows = devices.recorder.files().get('waveform-clock.csv').trim().split('\n');
  expect(rows).toHaveLength(1001);
  expect([rows[0], rows[250], rows[251]]).toEqual(['seconds,volts', '0.000498,3.3', '0.0005,0']);
  expect((await step('scpi', '--query', '*OPC?')).output).toBe('1');
});

test.each(HOST_KINDS)(
  'an instrument that is switched off is a fault of the bench, %s',
  async (hostKind) => {
    const gone = await startScope();
    await gone.stop();
    const { step } = await benchWithScope(hostKind, gone);
    await expect(step('scpi', '--query', '*IDN?')).rejects.toThrow(BenchFault);
  },
);
