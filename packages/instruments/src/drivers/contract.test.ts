// What every driver must do. Its folder has a contract.yaml with a `bench` whose device is
// unplugged, and `commands` that take each of its steps.
import { readFileSync, writeFileSync } from 'node:fs';
import { DEFAULT_LIMITS, describeBench, devicePathsOf, INSTRUMENTS } from '@helix/project';
import { offerOf, parseDocument, parseStepCommand } from '@helix/project';
import { checkHealth } from '../health/checks.ts';
import { BenchFault } from '../host/errors.ts';
import { harnessForFile, HOST_KINDS } from '../testing/harness.ts';
import { DRIVERS } from './registry.ts';

const harness = harnessForFile();

beforeAll(() => writeFileSync(`${harness.folder}/firmware.bin`, 'firmware'));

test.each(['steps', 'inventory'])('no two instruments share a name in their %s', (part) => {
  const names = Object.values(INSTRUMENTS).flatMap((schema) => Object.keys(schema[part]));
  expect(names).toEqual([...new Set(names)]);
});

test('a bench with no devices offers no tools, sets only its name, and is healthy', async () => {
  const { devices, step } = await harness.bench('here', {});

  expect(offerOf(devices.bench).tools).toEqual([]);
  expect((await step('run', 'env | grep ^HELIX_ | grep -v ^HELIX_PROCESS=')).output).toBe(
    'HELIX_BENCH=desk\n',
  );
  await expect(checkHealth(devices)).resolves.toBeUndefined();
});

describe.each(Object.keys(INSTRUMENTS))('the %s driver', (name) => {
  const file = `${import.meta.dirname}/${name}/contract.yaml`;
  const sample: any = parseDocument(readFileSync(file, 'utf8'), file, DEFAULT_LIMITS).value;
  const commands = sample.commands.map((line) => line.split(' '));
  const driver = DRIVERS[name];

  test('has a handler and a sample for each step of its schema', () => {
    const actions = new Set(Object.keys(INSTRUMENTS[name].steps));
    expect(new Set(Object.keys(driver.steps))).toEqual(actions);
    expect(new Set(commands.map(([action]) => action))).toEqual(actions);
  });

  test('refuses an option that it does not know', () => {
    for (const words of commands) {
      expect(parseStepCommand([...words, '--expcet', '1'])).toEqual({
        error: expect.stringContaining('has no key "expcet"'),
      });
    }
  });

  test('blames the step on a bench without its device, and points to lab.yaml', async () => {
    const { step } = await harness.bench('here', {});
    for (const words of commands) {
      expect(await step(...words)).toMatchObject({
        status: 'broken',
        check: false,
        message: expect.stringContaining('lab.yaml'),
      });
    }
  });

  test.each(HOST_KINDS)('blames the bench if its device is unplugged, %s', async (hostKind) => {
    const { devices, step } = await harness.bench(hostKind, sample.bench);
    for (const words of commands) await expect(step(...words)).rejects.toThrow(BenchFault);
    expect(devices.recorder.steps).toEqual([]);
  });

  test('does nothing once the lease has ended', async () => {
    const ended = new Error('The lease has ended.');
    const signal = AbortSignal.abort(ended);
    const { devices } = await harness.bench('here', sample.bench, { signal });
    for (const words of commands) {
      const { action, options } = (parseStepCommand(words) as any).step;
      await expect(driver.steps[action](devices, options)).rejects.toBe(ended);
    }
  });

  test('tells scripts where its devices are, in variables of its own', () => {
    const bench = describeBench({ name: 'desk', ...sample.bench });
    const variablesOf = (it) => it.variables?.(bench) ?? {};
    const own = variablesOf(driver);
    const others = Object.values(DRIVERS).filter((it) => it !== driver);
    const taken = ['HELIX_BENCH', ...others.flatMap((it) => Object.keys(variablesOf(it)))];

    expect(Object.values(own)).toEqual(expect.arrayContaining(devicePathsOf(bench)));
    expect(Object.keys(own).filter((it) => !/^HELIX_\w+$/.test(it) || taken.includes(it))).toEqual(
      [],
    );
  });
});
