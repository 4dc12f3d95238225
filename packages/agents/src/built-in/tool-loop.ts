import { randomUUID } from 'node:crypto';
import type { Conversation, Outcome } from '../session/adapter.ts';
import { outcomeOfFailure } from '../session/api-failure.ts';
import { estimateTokens, type Reading, type Tokens } from '../session/meter.ts';
import { parseJson } from '../session/json.ts';
import { mcpFailure } from '../session/program.ts';
import { ChatClient, type Completion } from './chat-client.ts';
import { McpTools } from './mcp-tools.ts';
import { Messages } from './messages.ts';
import { callTool, describeTools } from './tools.ts';

const DEFAULT_MAX_TURNS = 100;

const SYSTEM_PROMPT =
  'You are a coding agent. Do the task with the tools that you have. Relative paths start at ' +
  'your working folder. When the task is done, answer briefly without calling a tool.';
const CHAT_PROMPT = 'You are in a conversation. The first message gives your role and its history.';

/** Asks the model and runs the tools that it calls, until it calls none. */
export async function runToolLoop(conversation: Conversation, advice: string): Promise<Outcome> {
  const client = new ChatClient(conversation);
  const bill = new Bill();
  const mcp = new McpTools(conversation);
  try {
    const failure = await mcp.connect();
    if (failure !== null) return mcpFailure(failure);
    return await takeTurns(conversation, { client, mcp, bill }, advice);
  } finally {
    // A request that was cut off may be charged for all the same.
    conversation.meter.read(bill.reading(!conversation.signal.aborted));
    await Promise.all([client.close(), mcp.close()]);
  }
}

async function takeTurns(
  conversation: Conversation,
  { client, mcp, bill }: { client: ChatClient; mcp: McpTools; bill: Bill },
  loginAdvice: string,
): Promise<Outcome> {
  const { agent, model, permissions, transcript, meter, signal, history } = conversation;
  const maxTurns = agent.maxTurns ?? DEFAULT_MAX_TURNS;
  const tools = [...describeTools(permissions), ...mcp.describe()];
  const streaming = conversation.chat && { stream: true, stream_options: { include_usage: true } };
  history.begin(history.resumes ?? randomUUID());
  const messages = new Messages(history);
  if (messages.all.length === 0)
    messages.add({ role: 'system', content: conversation.chat ? CHAT_PROMPT : SYSTEM_PROMPT });
  messages.add({ role: 'user', content: conversation.prompt });

  for (let turn = 0; turn < maxTurns; turn++) {
    const body = JSON.stringify({
      model: model ?? undefined,
      messages: messages.all,
      tools,
      ...streaming,
    });
    const reply = await client.complete(body);
    if ('failure' in reply) return outcomeOfFailure(reply.failure, loginAdvice);
    bill.add(reply.completion, body.length);
    meter.read(bill.reading(false));

    const { message, finish_reason: finish } = reply.completion.choices[0];
    // OpenRouter's word for a provider that failed in the middle of its answer.
    if (finish === 'error') return { kind: 'interrupted', reason: 'Its answer broke off.' };
    messages.add({ role: 'assistant', ...message });
    transcript.text(message.content ?? '');
    if (!message.tool_calls?.length) {
      if (finish !== 'length' && finish !== 'content_filter') {
        return { kind: 'done', answer: message.content ?? '' };
      }
      return { kind: 'failed', reason: `Its answer was cut off (${finish}).` };
    }

    for (const { id, function: call } of message.tool_calls) {
      const given = call.arguments;
      const input = typeof given === 'string' ? (parseJson(given || '{}') ?? given) : given;
      transcript.toolCall(id, call.name, input);
      const result =
        (await mcp.call(call.name, input)) ?? (await callTool(call.name, input, conversation));
      conversation.resetIdleTimer();
      transcript.toolResult(id, result.output, result.kind !== 'ok');
      if (result.kind === 'denied') transcript.denied(id, call.name);
      messages.add({ role: 'tool', tool_call_id: id, content: result.output });
      if (signal.aborted) return { kind: 'interrupted', reason: 'It was stopped.' };
    }
  }
  return { kind: 'failed', reason: `It was not done after ${maxTurns} turns (its max_turns).` };
}

class Bill {
  readonly #tokens: Tokens[] = [];

  add({ model, usage, choices }: Completion, requestCharacters: number): void {
    // With the user's own key for a provider, OpenRouter's cost is only its fee.
    const upstream = usage?.is_byok ? usage.cost_details?.upstream_inference_cost : 0;
    const fee = usage?.cost ?? undefined;
    const usd = fee === undefined || upstream === undefined ? null : fee + upstream;
    this.#tokens.push(
      usage
        ? {
            model: model ?? null,
            input: usage.prompt_tokens,
            cachedInput: usage.prompt_tokens_details?.cached_tokens ?? 0,
            output: usage.completion_tokens,
            usd,
          }
        : estimateTokens(requestCharacters, JSON.stringify(choices[0].message).length),
    );
  }

  reading(final: boolean): Reading {
    return { tokens: this.#tokens, final };
  }
}
