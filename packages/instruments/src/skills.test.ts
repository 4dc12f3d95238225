import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { DEFAULT_LIMITS, installedPath, parseDocument, parseStepsFile } from '@helix/project';
import { performStep, QemuBoard, startScope } from './index.ts';
import { harnessForFile, fixture } from './testing/harness.ts';

const harness = harnessForFile();
const board = new QemuBoard(harness.launcher, harness.newFolder(), harness.env);
const skillFile = (...parts) => readFileSync(installedPath('skills/tools', ...parts), 'utf8');
let bench;
let scope;

beforeAll(async () => {
  const server = `${harness.folder}/modbus-server`;
  execFileSync('gcc', [fixture('modbus-server.c'), '-lmodbus', '-o', server]);
  mkdirSync(`${harness.folder}/output`);
  cpSync(harness.firmware(), `${harness.folder}/input/firmware.elf`);
  const [can, rtu] = await Promise.all([harness.cable(), harness.cable(), board.plugIn()]);
  await harness.startPeer(['/usr/bin/python3', fixture('canopen-node.py'), can.far]);
  await harness.startPeer([server, 'rtu', rtu.far]);
  scope = await startScope();
  bench = {
    ...board.describe(),
    can: { driver: 'slcan', ...can.near },
    modbus: { meter: { ...rtu.near, unit: 7 } },
    instruments: { scope: { host: '127.0.0.1', port: scope.port } },
  };
});
afterAll(() => Promise.all([board.unplug(), scope.stop()]));

test.each(['jtag', 'serial', 'can-interface', 'modbus', 'oscilloscope'])(
  'every example of the %s skill works on a bench',
  async (skill) => {
    const { devices, step } = await harness.bench('here', bench);
    const examples = [...skillFile(skill, 'SKILL.md').matchAll(/^```(\w+)\n(.*?)^```/gms)];

    for (const [, language, text] of examples) {
      if (language === 'yaml') {
        const { steps, problems } = parseStepsFile(text, skill, DEFAULT_LIMITS);
        expect(problems).toEqual([]);
        for (const each of steps) await performStep(devices, each);
      } else {
        writeFileSync(`${harness.folder}/example`, text);
        await step('run', `${{ sh: 'sh -e', python: '/usr/bin/python3' }[language]} example`);
      }
    }

    expect(devices.recorder.steps.filter(({ status }) => status !== 'passed')).toEqual([]);
    expect(devices.recorder.steps.filter(({ check }) => check).length).toBeGreaterThan(2);
    expect(skillFile(skill, 'requirements.txt')).toMatch(/^\w/);
  },
);

test('OpenOCD has a script for each of the targets', () => {
  const { value } = parseDocument(skillFile('jtag/config/targets.yaml'), 'targets', DEFAULT_LIMITS);
  const missing = Object.values(value.targets).filter(
    ({ openocd }) => !existsSync(`/usr/share/openocd/scripts/target/${openocd}.cfg`),
  );
  expect(Object.keys(value.targets)).toEqual(['nrf52840', 'stm32f4', 'lpc1768']);
  expect(missing).toEqual([]);
});
