// What servers of chat completions each do in their own way.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import https from 'node:https';
import { json } from 'node:stream/consumers';
import { tempFolder } from '../../../../tests/support/folders.ts';
import { attempt } from '../testing/attempt.ts';

const keys = tempFolder();
const request =
  'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=test';
execFileSync('openssl', [...request.split(' '), '-addext', 'subjectAltName=IP:127.0.0.1'], {
  cwd: keys,
  stdio: 'pipe',
});
let replies: object[][];
let bodies: any[];
const tls = { key: fs.readFileSync(`${keys}/key`), cert: fs.readFileSync(`${keys}/cert`) };
const server = https.createServer(tls, async (incoming, response) => {
  bodies.push(await json(incoming));
  const chunks = replies.shift() ?? [delta({ content: 'Done.' })];
  const last = { choices: [{ delta: {}, finish_reason: 'stop' }] };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end([...chunks, last].map((it) => `data: ${JSON.stringify(it)}\n\n`).join(''));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
afterAll(() => server.close());

const delta = (fields) => ({ choices: [{ delta: fields }] });
const calls = (...pieces) => pieces.map((piece) => delta({ tool_calls: [piece] }));
const write = (path) => JSON.stringify({ path: `output/${path}`, content: path });
const whole = (path, more = {}) => ({
  ...more,
  function: { name: 'write', arguments: write(path) },
});
const opening = (more) => ({ ...more, function: { name: 'write', arguments: '' } });
const rest = (path, more) => ({ ...more, function: { arguments: write(path) } });

function play(first: object[], env = { SSL_CERT_FILE: `${keys}/cert` }) {
  [replies, bodies] = [[first], []];
  const base_url = `https://127.0.0.1:${(server.address() as any).port}/v1`;
  return attempt({
    agent: { kind: 'openai', base_url, model: 'm' },
    env,
    work: { answerFile: 'answer' },
  });
}

test.each(
  Object.entries({
    'with no index': [whole('a', { id: '1' }), whole('b', { id: '2' })],
    'with neither index nor id': [whole('a'), whole('b')],
    'all with index 0': [
      opening({ index: 0, id: '1' }),
      rest('a', { index: 0 }),
      opening({ index: 0, id: '2' }),
      rest('b', { index: 0 }),
    ],
    'from 1 and interleaved': [
      opening({ index: 1, id: '1' }),
      opening({ index: 2, id: '2' }),
      rest('a', { index: 1 }),
      rest('b', { index: 2 }),
    ],
    'with the name in each piece': [
      opening({ index: 0, id: '1' }),
      whole('a', { index: 0 }),
      whole('b', { index: 1, id: '' }),
    ],
  }),
)('two calls %s both run', async (_, pieces) => {
  expect((await play(calls(...pieces))).output).toMatchObject({ a: 'a', b: 'b' });
});

test("a call's and a message's own fields go back to the server", async () => {
  const extra_content = { google: { thought_signature: 'c2lnbmVk' } };
  const thoughts = ['Let me ', 'think.'].map((reasoning_content) => delta({ reasoning_content }));
  await play([...thoughts, ...calls(whole('a', { index: 0, id: '1', extra_content }))]);
  expect(bodies[1].messages[2]).toMatchObject({
    reasoning_content: 'Let me think.',
    tool_calls: [{ extra_content }],
  });
});

test.each([
  [true, 0.5],
  [false, 0.1],
])("with is_byok %s, the provider's cost makes it $%d", async (is_byok, usd) => {
  const usage = {
    prompt_tokens: 9,
    completion_tokens: 9,
    cost: 0.1,
    is_byok,
    cost_details: { upstream_inference_cost: 0.4 },
  };
  expect((await play([delta({ content: 'Done.' }), { usage }])).usage.usd).toBe(usd);
});

test.each([
  [0, 'throttled'],
  [9, 'done'],
])('a notice of a limit that used %d tokens means %s', async (tokens, kind) => {
  const usage = { prompt_tokens: tokens, completion_tokens: tokens };
  expect(
    (await play([delta({ content: "You've hit your usage limit." }), { usage }])).ending.kind,
  ).toBe(kind);
});

test('a certificate that the shell does not name is refused', async () => {
  expect((await play([], {} as any)).ending.reason).toMatch(/self.signed/);
});
