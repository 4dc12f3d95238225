// The SDK frames the messages. These are about what HELIX makes of them; the contract suite has a real agent.
import {
  cutShort,
  damaged,
  forSeeds,
  mistyped,
  randomFrom,
} from '../../../../tests/support/random.ts';
import { randomStory, replay, transcriptOf, unsound } from '../testing/replay.ts';

const line = (message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;
const text = (words) => ({ type: 'text', text: words });

function updatesOf({ steps, answer }) {
  const says = (words) =>
    words
      .split(/(?= )/)
      .map((piece) => ({ sessionUpdate: 'agent_message_chunk', content: text(piece) }));
  const updates = steps.flatMap(({ text: words, id: toolCallId, command, output, error }) => [
    ...says(words),
    {
      sessionUpdate: 'tool_call',
      toolCallId,
      title: 'Run',
      kind: 'execute',
      rawInput: { command },
    },
    {
      sessionUpdate: 'tool_call_update',
      toolCallId,
      status: error ? 'failed' : 'completed',
      content: [{ type: 'content', content: text(output) }],
    },
  ]);
  const cost = { amount: 0.5, currency: 'USD' };
  return [...updates, { sessionUpdate: 'usage_update', used: 9, size: 99, cost }, ...says(answer)];
}

const asLines = (updates) =>
  updates
    .map((update) => line({ method: 'session/update', params: { sessionId: 's', update } }))
    .join('');

function successOf({ tokens }) {
  const token_count = { input_tokens: tokens.input, output_tokens: tokens.output };
  return { result: { stopReason: 'end_turn', _meta: { quota: { token_count } } } };
}

/** An agent that answers the prompt with what `reply` makes of its id, and then exits with 0. */
function play(random, reply, session = { sessionId: 's' }) {
  return replay('acp', ({ onOutput }) => {
    let end;
    const exit = new Promise((resolve) => (end = () => resolve({ kind: 'exited', code: 0 })));
    function say(output) {
      // Web streams take their time over each chunk, so there are only two.
      const bytes = Buffer.from(output);
      const at = random.below(bytes.length);
      for (const part of [bytes.subarray(0, at), bytes.subarray(at)]) onOutput(part, 'stdout');
    }
    function write(request) {
      const { id, method } = JSON.parse(Buffer.from(request).toString());
      if (method === 'initialize') say(line({ id, result: { protocolVersion: 1 } }));
      if (method === 'session/new') say(line({ id, result: session }));
      if (method !== 'session/prompt') return;
      say(reply(id));
      end();
    }
    return { exit, write, closeInput: end, stop: end };
  });
}

// The SDK complains there of each message that it can't read.
const { error: logError } = console;
beforeAll(() => void (console.error = () => {}));
afterAll(() => void (console.error = logError));

test('a conversation comes back as it went, whatever the model and its tools wrote', () =>
  forSeeds(40, async (random) => {
    const story = randomStory(random);
    const reply = (id) => asLines(updatesOf(story)) + line({ id, ...successOf(story) });
    const { outcome, transcript, usages } = await play(random, reply);
    expect(outcome).toEqual({ kind: 'done', answer: story.answer });
    expect(transcript).toMatchObject(transcriptOf(story));
    const { input: inputTokens, output: outputTokens } = story.tokens;
    expect(usages.at(-1)).toMatchObject({ inputTokens, outputTokens, usd: 0.5, atLeast: false });
  }));

const ENDED = { stopReason: 'end_turn' };

/** As opencode and Claude Code's adapter send a call: its input and its output come in updates. */
const lateCall = (toolCallId, rawOutput) => [
  {
    sessionUpdate: 'tool_call',
    toolCallId,
    title: 'Run',
    kind: 'execute',
    status: 'pending',
    rawInput: {},
  },
  { sessionUpdate: 'tool_call_update', toolCallId, rawInput: { command: 'make' } },
  { sessionUpdate: 'tool_call_update', toolCallId, status: 'completed', rawOutput },
];

test('a call is recorded with the input that came later, or as it was at the end', async () => {
  const updates = asLines([...lateCall('one', 'Built.'), lateCall('two', '')[0]]);
  const { transcript } = await play(randomFrom(1), (id) => updates + line({ id, result: ENDED }));
  expect(transcript).toMatchObject([
    { kind: 'tool_call', name: 'execute', input: { command: 'make' } },
    { kind: 'tool_result', output: 'Built.' },
    { kind: 'tool_call', id: 'two' },
  ]);
});

describe('an agent that keeps no record is charged an estimate', () => {
  const usageAfter = async (updates, result = {}) => {
    const reply = (id) => asLines(updates) + line({ id, result: { ...ENDED, ...result } });
    return (await play(randomFrom(1), reply)).usages.at(-1);
  };

  test('its thoughts, and its whole context for each request', async () => {
    const thought = { sessionUpdate: 'agent_thought_chunk', content: text('hmm.'.repeat(500)) };
    const calls = ['a', 'b', 'c', 'd'].flatMap((id) => lateCall(id, 'word'.repeat(1000)));
    const usage = await usageAfter([thought, ...calls]);
    expect(usage.estimated).toBe(true);
    expect(usage.outputTokens).toBeGreaterThan(500);
    expect(usage.inputTokens).toBeGreaterThan(4 * 20_000 + 1000 + 2000 + 3000);
  });

  test('with the size of its own prompt taken from a context that it states', async () => {
    const calls = ['a', 'b', 'c', 'd'].flatMap((id) => lateCall(id, ''));
    const usage = await usageAfter([
      ...calls,
      { sessionUpdate: 'usage_update', used: 5000, size: 1e6 },
    ]);
    expect(usage.inputTokens / 4).toBeCloseTo(5000, -2);
  });

  test('what it states at its end, if that is more', async () => {
    const usage = { inputTokens: 70, cachedReadTokens: 30, outputTokens: 9000, totalTokens: 9100 };
    expect(await usageAfter([], { usage })).toMatchObject({
      inputTokens: 100,
      outputTokens: 9000,
      estimated: true,
    });
  });
});

const FAILURES = [
  [{ result: { stopReason: 'max_tokens' } }, 'failed'],
  [{ result: { stopReason: 'refusal' } }, 'failed'],
  [{ error: { code: -32603, message: 'Internal error' } }, 'failed'],
  [{ error: { code: -32000, message: 'Authentication required' } }, 'misconfigured'],
  [{ error: { code: 429, message: 'No.' } }, 'throttled'],
  [{ error: { code: 503, message: 'No.' } }, 'interrupted'],
] as const;

test('the response decides how a failure ends, and prose never does', () =>
  forSeeds(30, async (random) => {
    const [response, ending] = random.pick(FAILURES);
    const updates = asLines(updatesOf(randomStory(random)));
    const { outcome } = await play(random, (id) => updates + line({ id, ...response }));
    expect(outcome.kind).toBe(ending);
  }));

test('output that is cut short has failed', () =>
  forSeeds(30, async (random) => {
    const story = randomStory(random);
    const whole = (id) => asLines(updatesOf(story)) + line({ id, ...successOf(story) }).trimEnd();
    expect((await play(random, (id) => cutShort(random, whole(id)))).outcome.kind).toBe('failed');
  }));

test('no damage to a failure makes it a success', () =>
  forSeeds(150, async (random) => {
    const [response] = random.pick(FAILURES);
    const reply = (id) =>
      random.chance(0.7)
        ? line(mistyped(random, { id, ...response }))
        : damaged(random, line({ id, ...response }));
    expect((await play(random, reply)).outcome.kind).not.toBe('done');
  }));

test('a value of the wrong type throws nothing, and corrupts no spend', () =>
  forSeeds(100, async (random) => {
    const story = { ...randomStory(random), answer: 'Done.' };
    const updates = asLines(updatesOf(story).map((update) => mistyped(random, update)));
    const reply = (id) => updates + line({ id, ...mistyped(random, successOf(story)) });
    const session = { sessionId: 's', configOptions: [{ id: 'mode', category: 'mode' }] };
    const given = random.chance(0.3) ? mistyped(random, session) : session;
    expect(unsound((await play(random, reply, given)).usages)).toEqual([]);
  }));
