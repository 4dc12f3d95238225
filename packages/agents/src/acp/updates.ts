import type {
  RequestPermissionRequest,
  RequestPermissionResponse,
  SessionUpdate,
  ToolCallUpdate,
  ToolKind,
} from '@agentclientprotocol/sdk';
import * as z from 'zod';
import type { Permissions } from '@helix/model';
import type { Conversation } from '../session/adapter.ts';
import { recapOf } from './recap.ts';
import type { AcpUsage } from './usage.ts';

/** The agent itself writes this field. The text of an output may name the file of another session. */
const longOutput = z.object({ metadata: z.object({ outputPath: z.string() }) });

/** Takes what an ACP agent says and asks during a prompt. */
export class Updates {
  readonly #conversation: Conversation;
  readonly #usage: AcpUsage;
  /** An update has only the fields that changed. */
  readonly #calls = new Map<string, Pick<ToolCallUpdate, 'kind' | 'title' | 'rawInput'>>();
  /** The prompt, after all that went before it. Null until it is sent. */
  #context: string | null = null;

  constructor(conversation: Conversation, usage: AcpUsage) {
    this.#conversation = conversation;
    this.#usage = usage;
  }

  /** Returns what to send. Until now, the agent has only replayed a session that it loaded. */
  begin(isLoaded: boolean): string {
    const { history, prompt, transcript } = this.#conversation;
    const isRetold = history.resumes !== null && !isLoaded;
    if (isRetold)
      transcript.notice('The agent could not load its session, so it is told what happened there.');
    if (this.#context === null) {
      this.#context = history.resumes === null ? prompt : `${recapOf(history)}\n\n${prompt}`;
      history.append({ kind: 'prompt', text: prompt });
    }
    this.#usage.begin(this.#context.length);
    transcript.onEvent = (event) => event.kind === 'usage' || history.append(event);
    return isRetold ? this.#context : prompt;
  }

  take(update: SessionUpdate): void {
    if (this.#context === null) return;
    const { sessionUpdate: type } = update;
    if (type === 'agent_message_chunk' || type === 'agent_thought_chunk') {
      if (update.content.type !== 'text') return;
      this.#usage.takeOutput(update.content.text);
      if (type === 'agent_message_chunk')
        this.#conversation.transcript.textPiece(update.content.text);
    }
    // A call that is pending may still be waiting for its input.
    if (type === 'tool_call') this.#takeCall(update, update.status === 'pending');
    if (type === 'tool_call_update') this.#takeCall(update, false);
    if (type === 'usage_update') this.#usage.takeUpdate(update);
  }

  decide({ toolCall, options }: RequestPermissionRequest): RequestPermissionResponse {
    const { permissions, transcript, mcp, signal } = this.#conversation;
    if (signal.aborted) return { outcome: { outcome: 'cancelled' } };
    this.#takeCall(toolCall, false);
    const kind = this.#calls.get(toolCall.toolCallId)?.kind ?? 'other';
    // The protocol has no kind for a tool of an MCP server, so only its title tells.
    const isGiven =
      Object.keys(mcp).some((name) => toolCall.title?.includes(name)) && kind === 'other';
    const answer = isGiven || allows(permissions, kind) ? 'allow' : 'reject';
    if (answer === 'reject') transcript.denied(toolCall.toolCallId, kind);
    // An "always" may be saved in the user's settings.
    const chosen =
      options.find((option) => option.kind === `${answer}_once`) ??
      options.find((option) => option.kind === `${answer}_always`);
    if (!chosen) return { outcome: { outcome: 'cancelled' } };
    return { outcome: { outcome: 'selected', optionId: chosen.optionId } };
  }

  /** Records the calls that were still pending. */
  end(): void {
    for (const toolCallId of this.#calls.keys()) this.#takeCall({ toolCallId }, false);
  }

  #takeCall(update: ToolCallUpdate, isPending: boolean): void {
    const { transcript, history } = this.#conversation;
    const { toolCallId: id, status, content } = update;
    const known = this.#calls.get(id);
    const kind = update.kind ?? known?.kind;
    const [title, rawInput] = [update.title ?? known?.title, update.rawInput ?? known?.rawInput];
    this.#calls.set(id, { kind, title, rawInput });
    if (!isPending && !transcript.toolName(id)) {
      this.#usage.takeToolCall(id, JSON.stringify(rawInput ?? content ?? ''));
      transcript.toolCall(id, kind ?? 'other', rawInput ?? title);
    }
    if (status !== 'completed' && status !== 'failed') return;
    const file = longOutput.safeParse(update.rawOutput).data?.metadata.outputPath;
    if (file) history.addLongOutput(file);
    const output = outputOf(update);
    this.#usage.takeToolResult(id, output);
    transcript.toolResult(id, output, status === 'failed');
  }
}

function outputOf({ content, rawOutput }: ToolCallUpdate): string {
  const texts = (content ?? []).flatMap((part) =>
    part.type === 'content' && part.content.type === 'text' ? part.content.text : [],
  );
  if (texts.length > 0 || rawOutput === undefined || rawOutput === null) return texts.join('\n');
  return typeof rawOutput === 'string' ? rawOutput : JSON.stringify(rawOutput);
}

function allows({ edit, run }: Permissions, kind: ToolKind): boolean {
  if (['read', 'search', 'think', 'fetch'].includes(kind)) return true;
  if (['edit', 'delete', 'move'].includes(kind)) return edit;
  return kind === 'execute' ? run : edit && run;
}
