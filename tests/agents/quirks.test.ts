// Where a real program does what its adapter would not expect.
import { inSteps, startModel, tempFolder, TOKENS } from '../support/index.ts';
import { converse, KEY, network } from './real-agents.ts';

test('Codex works with its own provider and its default model where WebSockets are blocked', async () => {
  const model = await startModel(network, inSteps());
  const args = ['--config', `openai_base_url="${model.url}/v1"`];
  const agent = { base_url: undefined, model: undefined, args };
  const { ending, usage } = await converse('codex', model, { agent }).finally(model.close);
  expect(ending.kind).toBe('done');
  expect(usage).toMatchObject({ model: 'gpt-6.3-astra', atLeast: false });
  expect(usage.usd).toBeGreaterThan(0);
});

test.each([
  ['claude-code', 'Your credit balance is too low to access the Anthropic API.'],
  ['codex', 'Your workspace is out of credits.'],
])('%s is throttled by an empty account', async (kind, message) => {
  const { ending } = await converse(kind, () => ({ status: 400, message }));
  expect(ending.kind).toBe('throttled');
});

test.each(['claude-code', 'codex', 'openai'])(
  '%s is not paid if an MCP server fails',
  async (kind) => {
    const agent = { mcp: { broken: { command: 'false' } } };
    const { ending } = await converse(kind, () => ({ hang: true }), { agent });
    expect(ending).toEqual({
      kind: 'misconfigured',
      reason: expect.stringMatching(/MCP server.*broken/),
    });
  },
);

test('an exported key does not displace a subscription of Claude Code', async () => {
  const login = { accessToken: 'dummy-login', expiresAt: 4e12, scopes: ['user:inference'] };
  const model = await startModel(network, inSteps());
  const HOME = tempFolder({ '.claude/.credentials.json': { claudeAiOauth: login } });
  // Only this gives it another server without telling HELIX so.
  const args = ['--settings', JSON.stringify({ env: { ANTHROPIC_BASE_URL: model.url } })];
  const agent = { base_url: undefined, api_key_env: undefined, args };
  const env = { HOME, ANTHROPIC_API_KEY: KEY };
  const { requests } = await converse('claude-code', model, { agent, env }).finally(model.close);
  expect(requests.map(({ key }) => key)).toEqual(['dummy-login']);
});

test('Gemini gets its prompt word for word, has its thinking counted, and fails when it gives up a loop', async () => {
  const description =
    'Keep @param a, bob@example.com, "@types/node" and @input/params.ts\n  as  they are.';
  const { ending, requests, prompt, usage } = await converse(
    'gemini',
    () => ({ run: 'true', thinks: 1000 }),
    {
      phase: { description },
      files: { 'phases/dev/input/params.ts': 'attached-words' },
    },
  );
  expect(prompt).toContain(description);
  expect(requests[0].text).toContain(prompt.trim());
  expect(requests[0].text).not.toContain('attached-words');
  expect(ending.feedback.message).toContain('Loop detected');
  expect(usage.outputTokens).toBeGreaterThanOrEqual((requests.length - 2) * (TOKENS.output + 1000));
});

test("Gemini's empty reply is named as the cause", async () => {
  const { ending } = await converse('gemini', () => ({ text: '' }));
  expect(ending.feedback.message).toMatch(/empty/i);
});

test('an ACP agent is told which model to use, and is charged for the one that it used', async () => {
  const agent = { command: 'exec "$GEMINI" --acp --skip-trust', model: 'gemini-2.5-flash' };
  const { requests, usage } = await converse('acp', () => ({ text: 'Done.', thinks: 1000 }), {
    agent,
  });
  expect(requests[0].model).toMatch(/flash/);
  expect(usage).toMatchObject({ model: requests[0].model, outputTokens: TOKENS.output + 1000 });
});

test('an attempt that used two models is charged to each', async () => {
  const script = inSteps({ run: 'true', model: 'gpt-5-mini' }, { text: 'Done.', thinks: 80 });
  const { usage } = await converse('openai', script);
  expect(usage.models).toMatchObject([
    { model: 'gpt-5.4', outputTokens: 100 },
    { model: 'gpt-5-mini', outputTokens: 20 },
  ]);
  expect(usage.models.map(({ usd }) => Math.round(usd * 1e8))).toEqual([168_250, 5825]);
});
