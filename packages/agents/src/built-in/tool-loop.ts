import type { Conversation, Outcome } from '../session/adapter.ts';
import { outcomeOfFailure } from '../session/api-failure.ts';
import { estimateTokens, type Reading, type Tokens } from '../session/meter.ts';
import { parseJson } from '../session/program.ts';
import { ChatClient, type Completion } from './chat-client.ts';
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
  try {
    return await takeTurns(conversation, client, bill, advice);
  } finally {
    // A request that was cut off may be charged for all the same.
    conversation.meter.read(bill.reading(!conversation.signal.aborted));
    await client.close();
  }
}

async function takeTurns(
  conversation: Conversation,
  client: ChatClient,
  bill: Bill,
  loginAdvice: string,
): Promise<Outcome> {
  const { agent, model, permissions, transcript, meter, signal } = conversation;
  const maxTurns = agent.maxTurns ?? DEFAULT_MAX_TURNS;
  const tools = describeTools(permissions);
  const streaming = conversation.chat && { stream: true, stream_options: { include_usage: true } };
  const messages: object[] = [
    { role: 'system', content: conversation.chat ? CHAT_PROMPT : SYSTEM_PROMPT },
    { role: 'user', content: conversation.prompt },
  ];

  for (let turn = 0; turn < maxTurns; turn++) {
    const body = JSON.stringify({ model: model ?? undefined, messages, tools, ...streaming });
    const reply = await client.complete(body);
    if ('failure' in reply) return outcomeOfFailure(reply.failure, loginAdvice);
    bill.add(reply.completion, body.length);
    meter.read(bill.reading(false));

    const { message, finish_reason: finish } = reply.completion.choices[0];
    // OpenRouter's word for a provider that failed in the middle of its answer.
    if (finish === 'error') return { kind: 'interrupted', reason: 'Its answer broke off.' };
    messages.push({ role: 'assistant', ...message });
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
      const result = await callTool(call.name, input, conversation);
      conversation.resetIdleTimer();
      transcript.toolResult(id, result.output, result.kind !== 'ok');
      if (result.kind === 'denied') transcript.denied(id, call.name);
      if (signal.aborted) return { kind: 'interrupted', reason: 'It was stopped.' };
      messages.push({ role: 'tool', tool_call_id: id, content: result.output });
    }
  }
  return { kind: 'failed', reason: `It was not done after ${maxTurns} turns (its max_turns).` };
}

class Bill {
  readonly #tokens: Tokens[] = [];
  /** Null once a reply came without a cost. */
  #usd: number | null = 0;

  add({ model, usage, choices }: Completion, requestCharacters: number): void {
    const cost = usage?.cost ?? null;
    this.#usd = this.#usd === null || cost === null ? null : this.#usd + cost;
    this.#tokens.push(
      usage
        ? {
            model: model ?? null,
            input: usage.prompt_tokens,
            cachedInput: usage.prompt_tokens_details?.cached_tokens ?? 0,
            output: usage.completion_tokens,
          }
        : estimateTokens(requestCharacters, JSON.stringify(choices[0].message).length),
    );
  }

  reading(final: boolean): Reading {
    return { tokens: this.#tokens, usd: this.#usd, final };
  }
}
