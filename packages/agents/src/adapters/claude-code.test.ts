// Cases that a scripted model can't make the real program show. The contract suite has the rest.
import { tempFolder } from '../../../../tests/support/folders.ts';
import { attempt } from '../testing/attempt.ts';

const result = { type: 'result', subtype: 'success', result: 'Done', total_cost_usd: 0.25 };
const says = (id: string, block: object) => ({
  type: 'assistant',
  message: { id, content: [block], usage: { input_tokens: 70, cache_read_input_tokens: 30 } },
});
const text = { type: 'text', text: 'Done' };
const call = { type: 'tool_use', id: 't', name: 'Bash', input: { command: 'ls' } };
const answered = {
  type: 'user',
  message: { content: [{ type: 'tool_result', tool_use_id: 't', content: 'a' }] },
};

function claude(events: object[], afterwards = '') {
  const lines = events.map((event) => JSON.stringify(event)).join('\n');
  const script = `#!/bin/sh\necho "$@" > output/args\ncat <<'END'\n${lines}\nEND\n${afterwards}`;
  return { kind: 'claude-code', command: `${tempFolder({ claude: script })}/claude` };
}

test('a program that lingers after its result is ended, and the result counts', async () => {
  const { ending, usage } = await attempt({ agent: claude([result], 'sleep 300') });
  expect([ending.kind, usage.usd]).toEqual(['done', 0.25]);
});

test.each([
  ['no result', [says('1', text)], ''],
  ['a result and a bad exit', [result], 'exit 1'],
  ['an error in prose', [{ ...result, is_error: true, result: 'I met a rate limit (429).' }], ''],
  ['too many turns', [{ ...result, subtype: 'error_max_turns' }], ''],
])('%s is a rejection', async (_name, events, afterwards) => {
  expect((await attempt({ agent: claude(events, afterwards) })).ending.kind).toBe('rejected');
});

test("a subscription's limit throttles until its reset", async () => {
  const limit = {
    type: 'rate_limit_event',
    rate_limit_info: { status: 'rejected', resetsAt: 1800 },
  };
  const agent = claude([limit, { ...result, is_error: true, api_error_status: 429 }], 'exit 1');
  expect((await attempt({ agent })).ending).toMatchObject({ kind: 'throttled', until: 1_800_000 });
});

test('usage grows by message, and an agent past its cap is ended with its work kept', async () => {
  const events = [says('1', text), says('1', call), answered, says('2', call), answered];
  const { ending, usages, output } = await attempt({
    agent: claude(events, 'sleep 300'),
    cap: { tokens: 150, usd: 2 },
  });
  expect(ending.kind).toBe('capped');
  expect(usages.map(({ inputTokens, atLeast }) => [inputTokens, atLeast])).toEqual([
    [100, true],
    [200, true],
  ]);
  expect(output.args).toContain('--max-budget-usd 2');
});

test('a result that was finished past the cap counts', async () => {
  const agent = claude([says('1', text), result]);
  expect((await attempt({ agent, cap: { tokens: 50 } })).ending.kind).toBe('done');
});

test('a result that comes only once the time is up does not count', async () => {
  const late = `echo '${JSON.stringify(result)}'`;
  const agent = claude([], `late() { ${late}; exit; }; trap late TERM; sleep 300 & wait`);
  const { ending, usage } = await attempt({ agent, phase: { timeout: 5 } });
  expect(ending.feedback.message).toContain('timed out');
  expect(usage.usd).toBe(0.25);
});
