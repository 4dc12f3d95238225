import { type Protocol, TOKENS } from './protocol.ts';

function partOf(answer) {
  if ('text' in answer) return { text: answer.text };
  if ('tool' in answer)
    return {
      functionCall: {
        name: answer.server ? `mcp_${answer.server}_${answer.tool}` : answer.tool,
        args: answer.input,
      },
    };
  if ('run' in answer) {
    return { functionCall: { name: 'run_shell_command', args: { command: answer.run } } };
  }
  const args = { file_path: answer.write, content: answer.content };
  return { functionCall: { name: 'write_file', args } };
}

/** Google's Gemini API. Give the agent a model, or it first asks which one to use. */
export const gemini: Protocol = {
  path: /:streamGenerateContent/,
  toolResults: (body) =>
    body.contents
      .flatMap((content) => content.parts)
      .filter((part) => part.functionResponse)
      .map((part) => part.functionResponse.response),
  answer: (answer) => [
    {
      candidates: [{ content: { role: 'model', parts: [partOf(answer)] }, finishReason: 'STOP' }],
      usageMetadata: {
        promptTokenCount: TOKENS.input,
        cachedContentTokenCount: TOKENS.cached,
        candidatesTokenCount: TOKENS.output,
        thoughtsTokenCount: answer.thinks,
        totalTokenCount: TOKENS.input + TOKENS.output + (answer.thinks ?? 0),
      },
    },
  ],
  error(code, message, seconds) {
    const wait = { '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: `${seconds}s` };
    return { error: { code, message, details: seconds === undefined ? [] : [wait] } };
  },
};
