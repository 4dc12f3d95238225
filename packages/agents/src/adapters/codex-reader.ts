import * as z from 'zod';
import type { Conversation, Outcome } from '../session/adapter.ts';
import { outcomeOfFailure } from '../session/api-failure.ts';
import { mcpFailure, outcomeOfExit, type ProgramEnd } from '../session/program.ts';
import { codexUsage } from '../session/recorded-replies.ts';
import { SessionRecords } from '../session/record-sources.ts';
import { RecordedUsage } from '../session/recorded-usage.ts';

const item = z.object({
  id: z.string(),
  type: z.string(),
  status: z.string().optional(),
  text: z.string().optional(),
  message: z.string().optional(),
  command: z.string().optional(),
  aggregated_output: z.string().optional(),
  changes: z.array(z.object({ path: z.string() })).optional(),
  tool: z.string().optional(),
  arguments: z.unknown().optional(),
  query: z.string().optional(),
});

const codexEvent = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['item.started', 'item.completed']), item }),
  z.object({ type: z.literal('thread.started'), thread_id: z.string() }),
  z.object({ type: z.literal('turn.completed'), usage: codexUsage.optional() }),
  z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) }),
  z.object({ type: z.literal('error'), message: z.string() }),
]);

/** What the operating system says to a command that Codex's own sandbox has stopped. */
const SANDBOX_REFUSAL = /Read-only file system|Operation not permitted/;

/** A call that Codex refuses itself makes no event, only this line on standard error. */
const REFUSED_CALL = /tools::router: error=(?:unsupported call: (\w+)|(patch) rejected)/g;

/**
 * Its own provider retries five times over WebSockets, and as often again over HTTPS, and says when it
 * gives up. Only while it waits for a network does it never do so.
 */
const MAX_ERRORS_IN_A_ROW = 15;

/** Turns Codex's events into the transcript, the usage and the outcome. */
export class CodexReader {
  readonly usage: RecordedUsage;
  readonly #loginAdvice: string;
  readonly #conversation: Conversation;
  #completed = false;
  #failure: string | null = null;
  #errorsInARow = 0;

  constructor(conversation: Conversation, loginAdvice: string) {
    this.#loginAdvice = loginAdvice;
    this.usage = new RecordedUsage(new SessionRecords(conversation.history));
    this.#conversation = conversation;
  }

  take(line: unknown): boolean {
    const event = codexEvent.safeParse(line).data;
    switch (event?.type) {
      case 'item.started':
      case 'item.completed':
        this.#takeItem(event.item, event.type === 'item.completed');
        return false;
      case 'thread.started':
        this.#conversation.history.begin(event.thread_id);
        return false;
      case 'turn.completed':
        this.#completed = true;
        this.#readTotal(event.usage);
        return true;
      case 'turn.failed':
        this.#failure = event.error.message;
        return true;
      case 'error':
        this.#conversation.transcript.notice(event.message);
        if (++this.#errorsInARow <= MAX_ERRORS_IN_A_ROW) return false;
        this.#failure = event.message;
        return true;
      case undefined:
        return false;
    }
  }

  takeStderr(line: string): void {
    for (const [, tool, patch] of line.matchAll(REFUSED_CALL)) {
      this.#conversation.transcript.denied('', tool ?? patch ?? '');
    }
  }

  outcome({ exit, clean, stderr }: ProgramEnd): Outcome {
    const answer = this.#conversation.transcript.endText();
    if (this.#completed && clean) return { kind: 'done', answer };
    const failedServer = /required MCP servers? failed to initialize:? ?(.*)/i.exec(
      this.#failure ?? stderr,
    )?.[1];
    if (failedServer !== undefined) return mcpFailure(failedServer);
    if (this.#failure === null) return outcomeOfExit(exit, stderr);
    return outcomeOfFailure({ status: null, message: this.#failure }, this.#loginAdvice);
  }

  /** The event names no model, and includes the earlier attempts of a resumed conversation. */
  #readTotal(total: z.infer<typeof codexUsage> | undefined): void {
    const { history, meter } = this.#conversation;
    const recorded = this.usage.tokens;
    if (recorded.length > 0 || history.resumes !== null)
      meter.read({ tokens: recorded, final: true });
    else if (total) meter.read({ tokens: [{ model: null, ...total }], final: true });
  }

  #takeItem(found: z.infer<typeof item>, completed: boolean): void {
    const { transcript, permissions } = this.#conversation;
    if (found.type === 'error') return transcript.notice(found.message ?? 'An error.');
    this.#errorsInARow = 0;
    if (found.type === 'agent_message' && completed) return transcript.text(found.text ?? '');
    const call = callOf(found);
    if (!call) return;
    if (!transcript.toolName(found.id)) transcript.toolCall(found.id, call.name, call.input);
    if (!completed) return;
    const output = found.aggregated_output ?? '';
    const failed = found.status === 'failed' || found.status === 'declined';
    transcript.toolResult(found.id, output, failed);
    const refused = failed && !permissions.edit && SANDBOX_REFUSAL.test(output);
    if (refused || found.status === 'declined') transcript.denied(found.id, call.name);
  }
}

function callOf(found: z.infer<typeof item>): { name: string; input: unknown } | null {
  switch (found.type) {
    case 'command_execution':
      return { name: 'shell', input: { command: found.command } };
    case 'file_change':
      return { name: 'edit', input: { path: found.changes?.map((file) => file.path).join(', ') } };
    case 'mcp_tool_call':
      return { name: found.tool ?? 'tool', input: found.arguments };
    case 'web_search':
      return { name: 'search', input: { query: found.query } };
    default:
      return null;
  }
}
