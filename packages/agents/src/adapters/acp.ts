import type { Adapter } from '../session/adapter.ts';

/** Any program that speaks the Agent Client Protocol on its standard streams. */
export const acp: Adapter = {
  loginAdvice: 'Sign in with its own program, or name the variable with its key in "api_key_env".',
  async run(conversation) {
    const { runAcpSession } = await import('../acp/session.ts');
    return runAcpSession(conversation, acp.loginAdvice);
  },
};
