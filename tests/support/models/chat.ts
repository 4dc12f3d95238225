import { type Protocol, TOKENS } from './protocol.ts';

function callOf(answer) {
  if ('run' in answer) return ['run', { command: answer.run }];
  if ('tool' in answer)
    return [answer.server ? `mcp__${answer.server}__${answer.tool}` : answer.tool, answer.input];
  return ['write', { path: answer.write, content: answer.content }];
}

function choiceOf(answer, id) {
  if ('text' in answer) {
    return { message: { role: 'assistant', content: answer.text }, finish_reason: 'stop' };
  }
  const [name, input] = callOf(answer);
  const call = { name, arguments: JSON.stringify(input) };
  const tool_calls = [{ id: `call_${id}`, type: 'function', function: call }];
  return { message: { role: 'assistant', content: null, tool_calls }, finish_reason: 'tool_calls' };
}

const usageOf = ({ thinks = 0 }) => ({
  prompt_tokens: TOKENS.input,
  prompt_tokens_details: { cached_tokens: TOKENS.cached },
  completion_tokens: TOKENS.output + thinks,
});

/** A message in pieces of a few characters. */
function deltasOf({ content, tool_calls: [call] = [] }): object[] {
  const pieces = (call?.function.arguments ?? content).match(/[^]{1,7}/gu) ?? [];
  if (!call) return pieces.map((piece) => ({ content: piece }));
  const opening = { ...call, index: 0, function: { name: call.function.name, arguments: '' } };
  const rest = pieces.map((piece) => ({ index: 0, function: { arguments: piece } }));
  return [opening, ...rest].map((piece) => ({ tool_calls: [piece] }));
}

/** OpenAI's chat completions, as the built-in agent uses them. */
export const chat: Protocol = {
  path: /\/chat\/completions$/,
  toolResults: (body) =>
    body.messages.filter((message) => message.role === 'tool').map((message) => message.content),
  answer(answer, { model: asked, body }, id) {
    const [model, usage] = [answer.model ?? asked, usageOf(answer)];
    const choice = { index: 0, ...choiceOf(answer, id) };
    if (!body.stream) return { id, object: 'chat.completion', model, choices: [choice], usage };
    const choices = deltasOf(choice.message).map((delta) => ({ index: 0, delta }));
    const finish = { index: 0, delta: {}, finish_reason: choice.finish_reason };
    const chunks = [...choices, finish].map((one) => ({ id, model, choices: [one] }));
    return body.stream_options?.include_usage ? [...chunks, { id, choices: [], usage }] : chunks;
  },
  error: (_status, message) => ({ error: { message } }),
};
