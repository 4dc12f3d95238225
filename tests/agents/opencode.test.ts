// opencode is an ACP agent that states no usage while it works, and keeps its sessions in a database.
import {
  CONFINED,
  LoopbackNetwork,
  opencodeProgram,
  startModel,
  tempProject,
  TOKENS,
  userFolder,
} from '../support/index.ts';

const program = await opencodeProgram();
const network = await LoopbackNetwork.open();
const helix = await network.helix({ ...CONFINED, HOME: userFolder() });
const REPLY = TOKENS.input + TOKENS.output + 30_000;

afterAll(async () => {
  await helix.down();
  await network.close();
});

test.each([true, false])(
  'keeps to a budget, and goes on with its history (sandbox: %s)',
  async (sandbox) => {
    let replies = 0;
    const model = await startModel(network, ({ body }) => {
      if (!body.tools) return { text: 'A title' };
      if (++replies === 6) return { text: 'Done.', thinks: 30_000 };
      const input = { command: `echo step-${replies}; sleep 0.3`, description: 'A step' };
      return { tool: 'bash', input, thinks: 30_000 };
    });
    const scripted = {
      npm: '@ai-sdk/openai-compatible',
      options: { baseURL: `${model.url}/v1`, apiKey: 'dummy-key-4711' },
      models: { small: {} },
    };
    const env = {
      OPENCODE_CONFIG_CONTENT: JSON.stringify({ model: 'scripted/small', provider: { scripted } }),
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    };
    const project = tempProject([{ id: 'dev', prompt: 'Work.' }], {
      'project.yaml': {
        config: { agent: 'it', sandbox, budget: { tokens: 20_000 } },
        agents: { it: { kind: 'acp', command: `${program} acp`, env } },
      },
    });
    try {
      const { job_id: id, cost } = await helix.run(project, { code: 3 });
      const before = replies;
      expect(before).toBeLessThanOrEqual(3);
      expect([REPLY, 2 * REPLY]).toContain(cost.tokens);

      await helix.json(['resume', id, '--budget-tokens', '1000000']);
      const job = await helix.json(['wait', id]);
      expect(job.cost.tokens - cost.tokens).toBe((6 - before) * REPLY);
      expect(model.requests.findLast(({ body }) => body.tools).text).toContain('step-1');
    } finally {
      model.close();
    }
  },
  180_000,
);
