import { readFileSync } from 'node:fs';
import { decodeText } from '@helix/text';
import { DEFAULT_LIMITS, formatProblem, installedPath } from '../index.ts';
import { offerOf, parseInventory, parseStepCommand, parseStepsFile } from './index.ts';

const inventory = (text) => parseInventory(text, 'lab.yaml', DEFAULT_LIMITS);
const steps = (text) => parseStepsFile(text, 'steps.yaml', DEFAULT_LIMITS);
const complaints = ({ problems }) => problems.map(formatProblem).join('\n');
const manual = readFileSync(installedPath('docs/reference/lab-inventory.md'), 'utf8');
const example = /```yaml\n(.*?)```/s.exec(manual)[1];

test("the manual's inventory is valid, however it is saved, and its devices imply its tools", () => {
  const { benches, problems } = inventory(example);
  const windows = Buffer.from(`\ufeff${example.replaceAll('\n', '\r\n')}`, 'utf16le');

  expect(problems).toEqual([]);
  expect(inventory(decodeText(windows)).benches).toEqual(benches);
  expect(offerOf({ ...benches[0], tools: undefined })).toEqual(offerOf(benches[0]));
});

test('benches and steps parse to the same bytes as ever, since cache keys hash them', () => {
  const fixture = (name) => readFileSync(`${import.meta.dirname}/fixtures/${name}`, 'utf8');
  const { benches } = inventory(fixture('lab.yaml'));
  const parsed = [...benches, ...steps(fixture('steps.yaml')).steps];
  expect(parsed.map((it) => JSON.stringify(it))).toEqual(
    fixture('parsed.jsonl').trim().split('\n'),
  );
});

test("a probe's serial number stays as it was typed", () => {
  const { benches } = inventory('benches: [{name: 01, probe: {driver: pyocd, serial: 00123E4}}]');
  expect(benches).toMatchObject([{ name: '01', probe: { serial: '00123E4' } }]);
});

test.each([
  ['', /benches is missing/],
  ['benches:\n- {name: a, seriall: {}}', /^lab.yaml:2:13 .*Did you mean "serial"/],
  ['benches: [{name: a}, {name: a}]', /two benches are named "a"/],
  ['benches: [{name: a, serial: {x: /p}}, {name: b, serial: {y: /p}}]', /port of bench "a"/],
  ['benches: [{name: a, serial: {console: {path: ""}}}]', /path must not be empty/],
  ['benches: [{name: a, probe: {driver: openocd}}]', /needs "target"/],
  ['benches: [{name: a, ssh: -oProxyCommand=x}]', /host/],
  ['benches: [{name: a, ssh: "$(id)@pi"}]', /must have a user of letters/],
  ['benches: [{name: a, modbus: {m: {unit: 1}}}]', /either a path .* or a host/],
])('the inventory %j is refused', (text, reason) => {
  expect(complaints(inventory(text))).toMatch(reason);
  expect(inventory(text).benches).toEqual([]);
});

test.each([
  ['- memory: {address: 0x20, count: 2, min: 1e3}', 'memory 0x20 --count=2 --min 1000'],
  [
    '- serial: {send: 1.10, expect_not: --, timeout: 2s}',
    'serial --send 1.10 --expect-not -- --timeout 2',
  ],
  ['- power: off', 'power off'],
  ['- reset', 'reset'],
  ['- serial: {close: true, send: a}', 'serial --close --send a'],
])('%s is the same step as its command', (yaml, command) => {
  expect(steps(yaml).steps).toEqual([parseStepCommand(command.split(' ')).step]);
});

test.each([
  ['[]', /at least one step/],
  ['- serial: {send: a, expct: b}', /^steps.yaml:1:21 .*Did you mean "expect"/],
  ['- serial: {send: a}\n  expect: b', /must have one key/],
  ['- flahs: a.elf', /Did you mean "flash"/],
  ['- can: {send: 123#ABC}', /must be a frame/],
  ['- serial: {match: "(", max: 1}', /regular expression/],
  ['- scpi: {send: X, max: 1}', /limits but no query/],
  ['- canopen: {node: 5, write: 0x1017, type: u8}', /needs a value/],
  ['- canopen: {read: 0x1017}', /needs a node/],
  ['- canopen: {node: 5, nmt: start, expect_abort: any}', /only with a read or a write/],
  ['- canopen: {node: 5, emcy: any, max: 1}', /limits but no read/],
])('the steps %j are refused', (text, reason) => {
  expect(complaints(steps(text))).toMatch(reason);
});
