import type { Adapter } from '../session/adapter.ts';

/** HELIX's own small agent, for any server that speaks OpenAI's chat completions. */
export const openai: Adapter = {
  loginAdvice: 'Name a variable that holds a valid key in the agent\'s "api_key_env".',
  async run(conversation) {
    const { runToolLoop } = await import('../built-in/tool-loop.ts');
    return runToolLoop(conversation, openai.loginAdvice);
  },
};
