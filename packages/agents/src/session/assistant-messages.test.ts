import { assistantMessagesIn } from './assistant-messages.ts';

const [role, model] = ['assistant', 'm'];

// Each is a real program's record of a reply with 1,001 tokens in, 300 of them cached, and 7,771 out.
test.each(
  Object.entries({
    opencode: {
      ...{ id: 'one', role, modelID: model, cost: 0, time: { created: 1 } },
      tokens: {
        total: 8772,
        input: 701,
        output: 7701,
        reasoning: 70,
        cache: { write: 0, read: 300 },
      },
    },
    'Qwen Code': {
      ...{ uuid: 'one', type: role, model },
      usageMetadata: {
        ...{ promptTokenCount: 1001, candidatesTokenCount: 7771, thoughtsTokenCount: 70 },
        ...{ totalTokenCount: 8772, cachedContentTokenCount: 300 },
      },
    },
    pi: {
      id: 'one',
      message: {
        ...{ role, model },
        usage: {
          ...{ input: 701, output: 7771, cacheRead: 300, cacheWrite: 0, reasoning: 70 },
          ...{ totalTokens: 8772, cost: { input: 0, output: 0, total: 0 } },
        },
      },
    },
    Cline: {
      messages: [
        {
          ...{ id: 'one', role, modelInfo: { id: model } },
          metrics: {
            inputTokens: 1001,
            outputTokens: 7771,
            cacheReadTokens: 300,
            cacheWriteTokens: 0,
          },
        },
      ],
    },
  }),
)('the counts of %s are read', (_name, record) => {
  expect(assistantMessagesIn(record, 'file')).toEqual([
    {
      id: expect.stringMatching(/^one/),
      tokens: { model, input: 1001, cachedInput: 300, output: 7771, usd: null },
    },
  ]);
});

test("an agent's own price is taken", () => {
  const tokens = { input: 5, output: 1 };
  const records = [
    { role, tokens, cost: 0.25 },
    { role, usage: { ...tokens, cost: { total: 0.5 } } },
  ];
  expect(assistantMessagesIn(records, 'file').map((it) => it.tokens.usd)).toEqual([0.25, 0.5]);
});

test('totals, unfinished replies and half a count are no replies', () => {
  const records = [
    { usage: { inputTokens: 9, outputTokens: 9 } },
    { role, tokens: { input: 0, output: 0 } },
    { role, usage: { outputTokens: 9 } },
  ];
  expect(assistantMessagesIn(records, 'file')).toEqual([]);
});
