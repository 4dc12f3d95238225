// Each kind of agent with its real program, in a network that has only its scripted model.
import { afterAll } from '@jest/globals';
import { attempt, type Setting } from '../../packages/agents/src/testing/attempt.ts';
import {
  agentProgram,
  LoopbackNetwork,
  type Script,
  type ScriptedModel,
  startModel,
  tempFolder,
} from '../support/index.ts';

export const KEY = 'dummy-key-4711';
const programs = {
  claude: await agentProgram('claude'),
  codex: await agentProgram('codex'),
  gemini: await agentProgram('gemini'),
};
export const network = await LoopbackNetwork.open();
afterAll(() => network.close());

const AGENTS: Record<string, (model: ScriptedModel) => object | Promise<object>> = {
  'claude-code': ({ url }) => ({
    command: programs.claude,
    base_url: url,
    model: 'claude-sonnet-4-5',
  }),
  codex: ({ url }) => ({ command: programs.codex, base_url: `${url}/v1`, model: 'gpt-5.4' }),
  gemini: ({ url }) => ({ command: programs.gemini, base_url: url, model: 'gemini-2.5-pro' }),
  acp: ({ url }) => ({
    command: 'exec "$GEMINI" --acp --skip-trust --model "$HELIX_MODEL"',
    model: 'gemini-2.5-pro',
    api_key_env: 'GEMINI_API_KEY',
    env: {
      GEMINI: programs.gemini,
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_CLI_NO_RELAUNCH: 'true',
      GEMINI_CLI_HOME: tempFolder({
        '.gemini/settings.json': {
          general: { maxAttempts: 1 },
          security: { auth: { selectedType: 'gemini-api-key' } },
        },
      }),
    },
  }),
  openai: async (model: any) => ({
    base_url: `http://127.0.0.1:${(model.reached ??= await network.reach(model.port))}/v1`,
    model: 'gpt-5.4',
  }),
};

export const KINDS = Object.keys(AGENTS);

/** One attempt. `setting.agent` and `setting.env` are added to the usual ones. */
export async function converse(
  kind: string,
  script: Script | ScriptedModel,
  setting: Setting = {},
) {
  const model = 'url' in script ? script : await startModel(network, script);
  try {
    const agent = {
      kind,
      api_key_env: 'MODEL_KEY',
      ...(await AGENTS[kind](model)),
      ...setting.agent,
    };
    const env = {
      [agent.api_key_env]: KEY,
      OTHER_KEY: 'plum-0815',
      WANTED_TOKEN: 'quince',
      ...setting.env,
    };
    const seen = await attempt({ prefix: network.enter, ...setting, agent, env });
    return { ...seen, requests: model.requests };
  } finally {
    if (model !== script) model.close();
  }
}
