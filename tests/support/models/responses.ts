import { type Protocol, TOKENS } from './protocol.ts';

function itemOf(answer, id) {
  if ('text' in answer) {
    const content = [{ type: 'output_text', text: answer.text }];
    return { type: 'message', id: `msg_${id}`, role: 'assistant', content };
  }
  const call_id = `call_${id}`;
  if ('write' in answer) {
    const lines = answer.content.replace(/\n$/, '').replace(/^/gm, '+');
    const patch = `*** Begin Patch\n*** Add File: ${answer.write}\n${lines}\n*** End Patch`;
    return itemOf({ run: `apply_patch <<'END_OF_PATCH'\n${patch}\nEND_OF_PATCH` }, id);
  }
  const [name, input] =
    'run' in answer ? ['exec_command', { cmd: answer.run }] : [answer.tool, answer.input];
  const namespace = answer.server && `mcp__${answer.server}`;
  return { type: 'function_call', call_id, namespace, name, arguments: JSON.stringify(input) };
}

/** OpenAI's Responses API, as Codex uses it. */
export const responses: Protocol = {
  path: /\/responses$/,
  toolResults: (body) =>
    body.input.filter((item) => item.type?.endsWith('_call_output')).map((item) => item.output),
  answer(answer, _request, id) {
    const usage = {
      input_tokens: TOKENS.input,
      input_tokens_details: { cached_tokens: TOKENS.cached },
      output_tokens: TOKENS.output + (answer.thinks ?? 0),
      total_tokens: TOKENS.input + TOKENS.output + (answer.thinks ?? 0),
    };
    return [
      { type: 'response.output_item.done', item: itemOf(answer, id) },
      { type: 'response.completed', response: { id: `resp_${id}`, usage } },
    ];
  },
  error: (_status, message) => ({ error: { message } }),
};
