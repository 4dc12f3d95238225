// A socket's own buffers would hide megabytes, so the handlers write to a stream that has none.
import path from 'node:path';
import { Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { DiskStore } from '@helix/files';
import { openApiStore } from '@helix/store';
import { redisSocket } from '../../../packages/cli/src/local/layout.ts';
import {
  helixForFile,
  tempFolder,
  tempProject,
  waitFor,
  writeFiles,
} from '../../../tests/support/index.ts';
import { Completion } from './chat/completion.ts';
import { relayTurn } from './chat/turn.ts';
import { streamEvents, streamUpdates } from './http/routes/events.ts';
import { sendTaskLog, streamLogs } from './http/routes/logs.ts';

const helix = await helixForFile();
const home = helix.env.HELIX_HOME;
const files = new DiskStore(path.join(home, 'files'));
let store;
let names;
let leaving;

beforeAll(async () => {
  const quiet = Array.from({ length: 250 }, (_, n) => ({ id: `p${n}`, run: ':', depends_on: [] }));
  const { job_id: job } = await helix.run(
    tempProject([{ id: 'loud', run: 'seq 500000' }, ...quiet]),
  );
  const redisUrl = `unix://${encodeURIComponent(redisSocket(home))}`;
  store = await openApiStore({ redisUrl, home, logger: console as any });
  const { runs } = await store.readJob(job);
  names = { job, name: runs.find(({ phase }) => phase === 'loud').token };
});

afterAll(() => store.close());
beforeEach(() => void (leaving = new AbortController()));
afterEach(() => leaving.abort());

/** Calls a handler for a reader that takes nothing until `resume()`. */
function stalledAt(handle, { job = names.job, input = {} } = {}) {
  const chunks = [];
  const seen = { reads: 0 };
  let held = null;
  let flowing = false;
  const response = new Writable({
    highWaterMark: 16 * 1024,
    write(chunk, _encoding, done) {
      chunks.push(chunk);
      if (flowing) done();
      else held = done;
    },
  });
  const counted =
    (source, method) =>
    (...args) => (seen.reads++, source[method](...args));
  const handling = handle({
    api: {
      store: {
        ...store,
        readEvents: counted(store, 'readEvents'),
        readJob: counted(store, 'readJob'),
      },
      files: { readLog: counted(files, 'readLog'), getTree: counted(files, 'getTree') },
    },
    input: { offset: 0, ...input },
    param: (name) => ({ ...names, job })[name],
    caller: { name: 'test' },
    request: { get: () => undefined },
    response: Object.assign(response, {
      set() {},
      flushHeaders: () => Object.assign(response, { headersSent: true }),
    }),
    signal: leaving.signal,
  });
  const stall = () => response.listenerCount('drain') > 0 || response.writableEnded;
  return {
    seen,
    response,
    handling,
    stalled: waitFor('the handler to wait or end', stall),
    async resume() {
      flowing = true;
      held();
      await Promise.all([handling, finished(response)]);
      return Buffer.concat(chunks).toString();
    },
  };
}

describe.each([
  ['events', streamEvents, () => `/helix/stream/${names.job}`],
  ["a job's logs", streamLogs, () => `/helix/logs/${names.job}`],
  ["a task's log", sendTaskLog, () => `/helix/jobs/${names.job}/logs/${names.name}`],
])('a stalled reader of %s', (_what, handle, route) => {
  test('has one batch waiting, and misses nothing when it goes on', async () => {
    const whole = await (await helix.fetch(route())).text();
    const reader = stalledAt(handle);
    await reader.stalled;
    const { reads } = reader.seen;
    expect(reader.response.writableLength).toBeLessThan(Math.min(whole.length * 0.75, 300 * 1024));

    // Gives a handler that reads ahead the chance to do so.
    await helix.job(names.job);
    expect(reader.seen.reads).toBe(reads);
    expect((await reader.resume()) === whole).toBe(true);
  });

  test('is let go when it leaves', async () => {
    const reader = stalledAt(handle);
    await reader.stalled;
    leaving.abort();
    await expect(reader.handling).rejects.toMatchObject({ name: 'AbortError' });
  });
});

const dataIn = (stream) => [...stream.matchAll(/^data: (\{.*)$/gm)].map(([, it]) => JSON.parse(it));

test('stalled readers of a running job cost nothing more as it goes on, and catch up', async () => {
  const signals = tempFolder();
  const run = `seq 20000; until test -e ${signals}/go; do sleep 0.1; done; echo last`;
  const later = Array.from({ length: 60 }, (_, n) => ({ id: `p${n}`, run: ':' }));
  const job = await helix.submit(tempProject([{ id: 'first', run }, ...later]));
  const live = stalledAt(streamUpdates, { job });
  const logs = stalledAt(streamLogs, { job, input: { follow: true } });
  await Promise.all([live.stalled, logs.stalled]);
  const costs = () => [live, logs].map((it) => [it.seen.reads, it.response.writableLength]);
  const before = costs();

  writeFiles(signals, { go: '' });
  await helix.waitForJob(job, 'completed');
  expect(costs()).toEqual(before);

  const updates = dataIn(await live.resume());
  expect(updates.map((update) => update.phases.length)).toEqual([61, 61]);
  expect(updates[1].job.status).toBe('completed');
  expect(await logs.resume()).toMatch(/\n20000\nlast\n/);
});

describe("a stalled reader of a chat's reply", () => {
  const words = 'größer '.repeat(200_000);
  beforeAll(() => files.writeLog(names.job, `${names.name}.text`, 0, Buffer.from(words)));

  async function relay(call) {
    const reply = new Completion(call);
    const context = { ...call, reply, deadline: Infinity, chat: { update() {} } };
    await relayTurn(context, names.job).finally(() => reply.close());
    reply.end();
  }

  test('has one piece waiting, and misses nothing when it goes on', async () => {
    const reader = stalledAt(relay, { input: { stream: true } });
    await reader.stalled;
    expect(reader.response.writableLength).toBeLessThan(300 * 1024);
    const pieces = dataIn(await reader.resume()).map(({ choices }) => choices[0].delta.content);
    expect(pieces.join('') === words).toBe(true);
  });

  test('is let go when it leaves', async () => {
    const reader = stalledAt(relay, { input: { stream: true } });
    await reader.stalled;
    leaving.abort();
    await expect(reader.handling).rejects.toMatchObject({ name: 'AbortError' });
  });
});
