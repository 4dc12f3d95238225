import { readdirSync, utimesSync } from 'node:fs';
import { tempFolder } from '../../../../tests/support/folders.ts';
import { rerunAloneIfPortTaken } from './taken-port.ts';

/** Checks that end when the test says so. `events` has the order in which they start and end. */
function machine(checksFolder = tempFolder(), timeoutMs = 60_000) {
  const stopping = new AbortController();
  const context: any = { checksFolder, signal: stopping.signal, phase: { timeoutMs }, log() {} };
  const events: string[] = [];
  const running = new Map();
  const start = (name) =>
    rerunAloneIfPortTaken(context, () => {
      events.push(`${name} starts`);
      return new Promise<any>((resolve) => running.set(name, resolve));
    });
  const until = async (condition) => {
    while (!condition()) await new Promise((resolve) => setTimeout(resolve, 5));
  };
  const started = (name) => until(() => running.has(name));
  const end = async (name, portTaken = false) => {
    await started(name);
    events.push(`${name} ends`);
    running.get(name)({ kind: 'ran', portTaken });
    running.delete(name);
  };
  const askedToBeAlone = () => until(() => /alone/.test(readdirSync(checksFolder).join()));
  return { events, start, started, end, askedToBeAlone, stopping, checksFolder };
}

test('a check waits for the one that held its port, and holds up those that come later', async () => {
  const { events, start, started, end, askedToBeAlone, checksFolder } = machine();
  const holder = start('holder');
  await started('holder');
  const loser = start('loser');
  await end('loser', true);
  await askedToBeAlone();
  const late = start('late');
  for (const name of ['holder', 'loser', 'late']) await end(name);
  const outcomes = await Promise.all([holder, loser, late]);
  expect(events.slice(3).join()).toBe('holder ends,loser starts,loser ends,late starts,late ends');
  expect([outcomes[1].portTaken, readdirSync(checksFolder)]).toEqual([false, []]);
});

test('with no other check about, a taken port is the verdict', async () => {
  const { events, start, end } = machine();
  const [outcome] = await Promise.all([start('only'), end('only', true)]);
  expect([outcome.portTaken, events.length]).toEqual([true, 2]);
});

test('a check that came and went counts, and the second run is the last', async () => {
  const { events, start, started, end, checksFolder } = machine();
  const long = start('long');
  await started('long');
  await Promise.all([start('short'), end('short')]);
  // File times are coarse, and these checks take no time.
  utimesSync(checksFolder, 1, 1);
  await end('long', true);
  await end('long', true);
  expect([(await long).portTaken, events.length]).toEqual([true, 6]);
});

test('the marker of a process that died holds up nobody', async () => {
  const folder = tempFolder({ 'alone-dead': '' });
  utimesSync(`${folder}/alone-dead`, 1, 1);
  const { start, end } = machine(folder);
  await Promise.all([start('next'), end('next')]);
  expect(readdirSync(folder)).toEqual([]);
});

test('waiting ends with the task, or with its timeout', async () => {
  const stopped = machine(tempFolder({ 'alone-other': '' }));
  const waiting = stopped.start('a');
  stopped.stopping.abort();
  await expect(waiting).rejects.toThrow('aborted');
  const { start, end, events } = machine(stopped.checksFolder, 50);
  await Promise.all([start('b'), end('b')]);
  expect([stopped.events, events]).toEqual([[], ['b starts', 'b ends']]);
});
