import { tempFolder } from '../../../../tests/support/folders.ts';
import { attempt } from '../testing/attempt.ts';

const script = (command: string, more = {}) => ({ kind: 'command', command, ...more });

test('the prompt says all that the agent needs, and is stored as it was given', async () => {
  const upstream = async (id, putTree) => ({
    ...{ id, inputFolder: id, inTree: true, relation: 'dependency', dependsOn: [] },
    result: { tree: await putTree({ 'pins.h': id }) },
  });
  const feedback = { phase: 'dev', gate: null, message: 'Too slow.', details: {} };
  const { output, prompt } = await attempt({
    agent: script('cat > output/prompt'),
    phase: { prompt: 'Write the driver.', output: ['driver.c'] },
    work: { role: 'You are a developer.' },
    files: { 'request.md': 'An encoder, please.' },
    extras: {
      describeGates: ({ outputs }) => `Awaited: ${outputs}`,
      guidance: 'Mind the bench.',
    },
    task: async (putTree) => ({
      upstream: [await upstream('left', putTree), await upstream('right', putTree)],
      feedback: { ...feedback, logTail: '', notes: [], advice: [] },
      previous: { tree: await putTree({ 'driver.c': 'draft' }) },
    }),
  });
  expect(output).toEqual({ prompt, 'driver.c': 'draft' });
  expect(prompt).toMatch(
    /a developer.*An encoder.*Write the driver.*the bench.*input\/left\/pins.h.*`pins.h`: left, right.*Awaited: driver.c.*Too slow.*Go on/s,
  );
});

test('an agent gets its own key, masked, and no key of another', async () => {
  const { output, log, prompt } = await attempt({
    agent: script('echo "$MY_KEY"; env > output/env', { api_key_env: 'MY_KEY' }),
    phase: { prompt: 'Someone pasted tangerine-4711 here.' },
    env: { MY_KEY: 'tangerine-4711', ANTHROPIC_API_KEY: 'plum-0815' },
  });
  expect(output.env).toContain('MY_KEY=[removed MY_KEY]');
  expect(output.env).not.toContain('plum-0815');
  expect(log).toBe('***\n');
  expect(prompt).toContain('Someone pasted *** here.');
});

test('an agent that has asked hears of a secret that was taken out of its files', async () => {
  const env = { MY_KEY: 'tangerine-4711' };
  const agent = (command) => script(command, { api_key_env: 'MY_KEY' });
  const asks = `echo '"Which?"' >> "$HELIX_QUESTIONS_FILE"`;
  const after = await attempt({ agent: agent(`echo "$MY_KEY" > output/key; ${asks}`), env });
  const { prompt, output } = await attempt({ agent: agent('true'), env, after });
  expect(after.ending.kind).toBe('asked');
  expect(output).toEqual({ key: '[removed MY_KEY]\n' });
  expect(prompt).toMatch(/About your saved files.*output\/key.*MY_KEY/s);
});

test("a command agent's tokens are estimated, and priced only if its model has a price", async () => {
  const project = { prices: { small: { input: 2, output: 10 } } };
  const priced = await attempt({ agent: script('printf 12345678', { model: 'small' }), project });
  const inputTokens = Math.ceil(priced.prompt.length / 4);
  const usd = (inputTokens * 2 + 2 * 10) / 1e6;
  expect(priced.usage).toEqual({
    estimated: true,
    usd,
    inputTokens,
    outputTokens: 2,
    model: 'small',
    atLeast: false,
  });
  expect((await attempt({ agent: script('printf 12345678') })).usage.usd).toBeNull();
});

test('args reach a command agent as text, and its answer is kept', async () => {
  const agent = script('printf "%s,"', { args: ['a b', '$(id)'] });
  const { output } = await attempt({ agent, work: { answerFile: 'notes/answer.md' } });
  expect(output).toEqual({ 'notes/answer.md': 'a b,$(id),' });
});

test('a silent agent is interrupted', async () => {
  const { ending, usage } = await attempt({ agent: script('sleep 100', { idle_timeout: 1 }) });
  expect(ending).toMatchObject({
    kind: 'interrupted',
    reason: expect.stringContaining('idle_timeout'),
  });
  expect(usage.atLeast).toBe(true);
});

test("an agent's timeout is a rejection that keeps its output", async () => {
  const agent = script('echo half > output/x; sleep 100');
  const { ending, output } = await attempt({ agent, phase: { timeout: 5 } });
  expect(ending).toMatchObject({ kind: 'rejected', blame: 'own' });
  expect(ending.feedback.message).toContain('timed out');
  expect(output).toEqual({ x: 'half\n' });
});

test.each([
  [script('sh -c no-such-agent'), {}, /could not be started.*no-such-agent/s],
  [{ kind: 'codex' }, {}, /npm install -g/],
  [script('true', { api_key_env: 'ABSENT' }), {}, /Set ABSENT/],
])('%j is misconfigured', async (agent, project, reason) => {
  const { ending } = await attempt({ agent, project });
  expect(ending).toEqual({ kind: 'misconfigured', reason: expect.stringMatching(reason) });
});

test('an agent that fails before it has counted anything has still used something', async () => {
  const said = { type: 'item.completed', item: { id: '1', type: 'agent_message', text: 'Hm.' } };
  const bin = tempFolder({ codex: `#!/bin/sh\necho '${JSON.stringify(said)}'; exit 1` });
  const { usage, prompt } = await attempt({ agent: { kind: 'codex', command: `${bin}/codex` } });
  expect(usage).toMatchObject({ inputTokens: Math.ceil(prompt.length / 4), atLeast: true });
});
