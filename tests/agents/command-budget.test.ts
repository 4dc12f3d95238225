// An agent of kind `command`, whose requests HELIX does not see.
import fs from 'node:fs';
import { DEFAULT_BUDGET, knownUsd } from '@helix/model';
import { attempt } from '../../packages/agents/src/testing/attempt.ts';
import { agentProgram, LoopbackNetwork, startModel, tempFolder, TOKENS } from '../support/index.ts';

const report = (line) => `echo '${JSON.stringify(line)}' >> "$HELIX_USAGE_FILE"`;
const REPLY = report({ input_tokens: 8000, output_tokens: 1000 });

const work = (command: string, setting = {}) =>
  attempt({
    agent: { kind: 'command', command, model: 'small' },
    project: { prices: { small: { input: 100, cached_input: 10, output: 200 } } },
    ...setting,
  });

describe('one that reports its usage', () => {
  test.each([{ tokens: 20_000 }, { usd: 2.5 }])('is stopped at %j', async (cap) => {
    const { ending, usage } = await work(`${REPLY}; ${REPLY}; ${REPLY}; sleep 600`, { cap });
    expect(ending.kind).toBe('capped');
    expect(usage).toMatchObject({ inputTokens: 24_000, usd: 3, atLeast: true });
  });

  test('is charged for each model, and its result stands if the last reply spends the cap', async () => {
    const cached = { input_tokens: 10_000, cached_input_tokens: 10_000, output_tokens: 0 };
    const priced = { model: 'large', input_tokens: 1, output_tokens: 2, usd: 7 };
    const { ending, usage } = await work(`${report(cached)}; ${report(priced)}`, {
      cap: { usd: 5 },
    });
    expect(ending.kind).toBe('done');
    expect(usage).toMatchObject({ usd: 7.1, atLeast: false });
    expect(usage.models.map(({ model, usd }) => [model, usd])).toEqual([
      ['large', 7],
      ['small', 0.1],
    ]);
  });

  test.each([null, 'local'])(
    'is stopped by its dollars beside an unpriced line of %s',
    async (model) => {
      const unpriced = report({ ...(model && { model }), input_tokens: 1, output_tokens: 9000 });
      const paid = report({ input_tokens: 1, output_tokens: 1, usd: 30 });
      const { ending, usage } = await attempt({
        agent: { kind: 'command', command: `${unpriced}; ${paid}; ${paid}; sleep 600` },
        cap: DEFAULT_BUDGET,
      });
      expect([ending.kind, knownUsd(usage)]).toEqual(['capped', 60]);
    },
  );

  test('is stopped by a line that hides what it uses, and its files are saved', async () => {
    const command = `echo half > output/a; ${REPLY}; ${report({ prompt_tokens: 9 })}; sleep 600`;
    const { ending, usage, checkpoints } = await work(command);
    expect(JSON.stringify(ending)).toContain('\\"input_tokens\\" in line 2 is missing.');
    expect(usage).toMatchObject({ inputTokens: 8000, atLeast: true });
    expect(checkpoints.at(-1).draft).toBeDefined();
  });
});

test("one that calls Claude Code is held by that program's record, and leaves it alone", async () => {
  const network = await LoopbackNetwork.open();
  const model = await startModel(network, () => ({ run: 'sleep 600', thinks: 30_000 }));
  const HOME = tempFolder();
  try {
    const { ending, usage } = await attempt({
      agent: {
        kind: 'command',
        command: `${await agentProgram('claude')} -p --allowedTools Bash --permission-mode acceptEdits`,
        env: { ANTHROPIC_BASE_URL: model.url, ANTHROPIC_API_KEY: 'dummy-key-4711' },
      },
      env: { HOME },
      prefix: network.enter,
      cap: { tokens: 20_000 },
    });
    expect(ending.kind).toBe('capped');
    expect(usage.outputTokens).toBe(TOKENS.output + 30_000);
    expect(usage.usd).toBeGreaterThan(0);
    expect(fs.readdirSync(`${HOME}/.claude/projects`, { recursive: true }).join()).toContain(
      '.jsonl',
    );
  } finally {
    model.close();
    await network.close();
  }
});

test('one that starts Gemini CLI in a folder of its choice is held too', async () => {
  const network = await LoopbackNetwork.open();
  const model = await startModel(network, () => ({ run: 'sleep 0.3', thinks: 30_000 }));
  const security = { auth: { selectedType: 'gemini-api-key' } };
  try {
    const { ending, usage } = await attempt({
      agent: {
        kind: 'command',
        command: `cd output && ${await agentProgram('gemini')} --skip-trust --yolo --model gemini-2.5-pro`,
        env: { GOOGLE_GEMINI_BASE_URL: model.url, GEMINI_API_KEY: 'dummy-key-4711' },
      },
      env: { HOME: tempFolder({ '.gemini/settings.json': JSON.stringify({ security }) }) },
      prefix: network.enter,
      cap: { tokens: 20_000 },
    });
    expect(ending.kind).toBe('capped');
    expect(usage.outputTokens % (TOKENS.output + 30_000)).toBe(0);
  } finally {
    model.close();
    await network.close();
  }
});
