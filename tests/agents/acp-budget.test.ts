// An ACP agent that is built on no vendor's program, and states no usage.
import fs from 'node:fs';
import path from 'node:path';
import { attempt } from '../../packages/agents/src/testing/attempt.ts';
import { checkout, readLines, tempFolder } from '../support/index.ts';

async function work(
  RECORD: string,
  steps: number,
  { env = {}, HOME = tempFolder(), ...setting }: any = {},
) {
  const trace = tempFolder();
  const seen = await attempt({
    agent: {
      kind: 'acp',
      command: 'exec python3',
      args: [path.join(checkout, 'tests/agents/acp-agent.py')],
      model: 'small',
      env: { RECORD, STEPS: String(steps), TRACE: `${trace}/did`, ...env },
    },
    project: { prices: { small: { input: 100, output: 200 } } },
    env: { HOME },
    ...setting,
  });
  const did = readLines(trace, 'did').map((line) => JSON.parse(line));
  return { ...seen, did, HOME, replies: did.filter((it) => it === 'reply').length };
}

describe.each(['lines', 'document', 'database'])('with a record in %s', (record) => {
  test.each([{ tokens: 20_000 }, { usd: 2.5 }])('it keeps to %j', async (cap) => {
    const { ending, replies, usage } = await work(record, 30, { cap });
    // It called its stop the end of its turn.
    expect(ending.kind).toBe('capped');
    expect([3, 4]).toContain(replies);
    expect(usage).toMatchObject({ inputTokens: replies * 8000, usd: replies, atLeast: true });
  });
});

test.each(['lines and document', 'database'])(
  'each reply in %s is paid for once',
  async (record) => {
    const first = await work(record, 8);
    const second = await work(record, 3, { after: first, HOME: first.HOME });
    expect(first.usage).toEqual({
      inputTokens: 64_000,
      outputTokens: 8000,
      usd: 8,
      model: 'small',
      atLeast: false,
    });
    expect(second.usage).toMatchObject({ inputTokens: 24_000, outputTokens: 3000 });
    expect(fs.readdirSync(first.HOME, { recursive: true }).join()).not.toContain('.json');
  },
);

test("replies during a call, as a subagent's are, stop it at its cap", async () => {
  const { ending, replies } = await work('database', 30, {
    cap: { tokens: 20_000 },
    env: { ENDS_NO_CALL: '1' },
  });
  expect(ending.kind).toBe('capped');
  expect([3, 4]).toContain(replies);
});

test('with no record, an estimate holds it', async () => {
  const { ending, replies, usage } = await work('nowhere', 30, { cap: { tokens: 70_000 } });
  expect(ending.kind).toBe('capped');
  expect([4, 5]).toContain(replies);
  expect(usage.estimated).toBe(true);
});

test('when its record breaks off, an estimate holds it', async () => {
  const { ending, replies, usage } = await work('first of lines', 40, { cap: { tokens: 70_000 } });
  expect(ending.kind).toBe('capped');
  expect([22, 23]).toContain(replies);
  expect(usage.estimated).toBe(true);
});

test("it is asked to delete its session, whose number is not taken for the user's next one", async () => {
  const env = { NUMBERS: '1' };
  const first = await work('nowhere', 30, { env, cap: { tokens: 70_000 } });
  expect(first.ending.kind).toBe('capped');
  expect(fs.readdirSync(`${first.HOME}/.wren`)).toEqual([]);

  fs.writeFileSync(`${first.HOME}/.wren/1`, "The user's own.");
  const second = await work('nowhere', 1, { env, after: first, HOME: first.HOME });
  expect(second.did[0]).toContain('step-1');
  expect(fs.readdirSync(`${first.HOME}/.wren`)).toEqual(['1']);
});

test('a session that loads and then fails gives way to a new one, which is told of it', async () => {
  const first = await work('lines', 2);
  const { ending, did, notices } = await work('lines', 1, {
    after: first,
    env: { FAILS_WHEN_LOADED: '1' },
  });
  expect(ending.kind).toBe('done');
  expect(notices).toEqual([]);
  expect(did).toEqual([
    expect.not.stringContaining('step-1'),
    expect.stringContaining('step-1'),
    'reply',
  ]);
});
