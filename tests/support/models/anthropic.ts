import { type Protocol, TOKENS } from './protocol.ts';

const ERROR_TYPES = {
  401: 'authentication_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
};

function callOf(answer) {
  if ('run' in answer) return { name: 'Bash', input: { command: answer.run } };
  if ('tool' in answer)
    return {
      name: answer.server ? `mcp__${answer.server}__${answer.tool}` : answer.tool,
      input: answer.input,
    };
  return { name: 'Write', input: { file_path: answer.write, content: answer.content } };
}

function blockOf(answer, id) {
  if ('text' in answer) {
    return [
      { type: 'text', text: '' },
      { type: 'text_delta', text: answer.text },
    ];
  }
  const { name, input } = callOf(answer);
  return [
    { type: 'tool_use', id: `toolu_${id}`, name, input: {} },
    { type: 'input_json_delta', partial_json: JSON.stringify(input) },
  ];
}

/** Anthropic's Messages API, as Claude Code uses it. */
export const anthropic: Protocol = {
  path: /\/v1\/messages(\?|$)/,
  toolResults: (body) =>
    body.messages
      .flatMap((message) => message.content)
      .filter((block) => block.type === 'tool_result')
      .map((block) => block.content),
  answer(answer, { model }, id) {
    const [block, delta] = blockOf(answer, id);
    const usage = {
      input_tokens: TOKENS.input - TOKENS.cached,
      cache_read_input_tokens: TOKENS.cached,
      output_tokens: 1,
    };
    const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [] };
    return [
      { type: 'message_start', message: { ...message, stop_reason: null, usage } },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      {
        type: 'message_delta',
        delta: { stop_reason: 'text' in answer ? 'end_turn' : 'tool_use' },
        usage: { output_tokens: TOKENS.output + (answer.thinks ?? 0) },
      },
      { type: 'message_stop' },
    ];
  },
  error: (status, message) => ({
    type: 'error',
    error: { type: ERROR_TYPES[status] ?? 'api_error', message },
  }),
};
