import type { Usage } from '@helix/model';
import { truncate } from '@helix/text';
import type { TaskLog } from '@helix/workspace';
import { maskedJson } from './json.ts';

/** A line of the `transcript` log, apart from its time. */
export type AgentEvent =
  | { kind: 'text'; text: string }
  | { kind: 'tool_call'; id: string; name: string; input: unknown }
  | { kind: 'tool_result'; id: string; output: string; error: boolean }
  | ({ kind: 'usage' } & Usage);

const LINE_CHARACTERS = 200;
const RESULT_LINES = 5;
const TELLING_FIELDS = ['command', 'file_path', 'path', 'pattern', 'url', 'query', 'description'];

/** Writes what an agent does twice: for people in the task's log, and as JSON lines. */
export class Transcript {
  /** What to mention if the result is rejected. */
  readonly notes = new Set<string>();
  /** For an adapter that keeps the conversation itself. */
  onEvent?: (event: AgentEvent) => void;
  readonly #log: TaskLog;
  readonly #onToolResult: () => void;
  /** Whether its words also go to a log of their own, without tools and diagnostics. */
  readonly #isChat: boolean;
  readonly #calls = new Map<string, { name: string; summary: string }>();
  #unfinishedText = '';
  #lastText = '';

  constructor(log: TaskLog, onToolResult: () => void, isChat = false) {
    this.#isChat = isChat;
    this.#log = log;
    this.#onToolResult = onToolResult;
  }

  get isEmpty(): boolean {
    return this.#lastText === '' && this.#calls.size === 0;
  }

  get hasCalls(): boolean {
    return this.#calls.size > 0;
  }

  /** A whole message, whether or not its pieces came first. */
  text(text: string): void {
    if (text !== this.#unfinishedText) {
      this.endText();
      this.textPiece(text);
    }
    this.endText();
  }

  /** A part of a message. It becomes an event once whole, since a secret may span two parts. */
  textPiece(piece: string): void {
    this.#log.write(piece);
    if (this.#isChat) this.#log.writeTo('text', piece);
    this.#unfinishedText += piece;
  }

  /** Ends the current message, and returns the last one. */
  endText(): string {
    const text = this.#unfinishedText;
    if (text === '') return this.#lastText;
    this.#unfinishedText = '';
    this.#lastText = text;
    if (!text.endsWith('\n')) this.#log.write('\n');
    if (this.#isChat) this.#log.writeTo('text', text.endsWith('\n') ? '\n' : '\n\n');
    this.#record({ kind: 'text', text });
    return text;
  }

  toolCall(id: string, name: string, input: unknown): void {
    this.endText();
    const summary = this.#shorten(`${name} ${describeInput(input)}`.trim());
    this.#calls.set(id, { name, summary });
    this.#log.write(`> ${summary}\n`);
    this.#record({ kind: 'tool_call', id, name, input });
  }

  toolResult(id: string, output: string, error: boolean): void {
    this.endText();
    const lines = this.#log.mask(output).split('\n').filter(Boolean);
    const shown = lines.slice(0, RESULT_LINES).map((line) => this.#shorten(line));
    if (lines.length > shown.length) shown.push(`(${lines.length - shown.length} more lines)`);
    if (error && shown.length === 0) shown.push('failed');
    for (const line of shown) this.#log.write(`  ${error ? '!' : '|'} ${line}\n`);
    this.#record({ kind: 'tool_result', id, output, error });
    this.#onToolResult();
  }

  toolName(id: string): string | undefined {
    return this.#calls.get(id)?.name;
  }

  /** Reports a call that the agent was not allowed to make. */
  denied(id: string, name: string): void {
    const note = `A tool was denied: ${this.#calls.get(id)?.summary ?? name}`;
    if (!this.notes.has(note)) this.notice(note);
    this.notes.add(note);
  }

  usage(usage: Usage): void {
    this.#record({ kind: 'usage', ...usage });
  }

  /** A line for people alone, such as a retry. */
  notice(line: string): void {
    this.endText();
    this.#log.write(`${line}\n`);
  }

  /** What the agent's program printed beside its events. */
  diagnostics(chunk: string | Uint8Array): void {
    this.#log.write(chunk);
  }

  /** Masks first: the log would not know a secret that was cut in two. */
  #shorten(text: string): string {
    const line = this.#log.mask(text).replace(/\s+/g, (gap) => (gap.includes('\n') ? ' ' : gap));
    return truncate(line, LINE_CHARACTERS);
  }

  #record(event: AgentEvent): void {
    this.onEvent?.(event);
    const line = maskedJson({ at: Date.now(), ...event }, (text) => this.#log.mask(text));
    this.#log.writeTo('transcript', `${line}\n`);
  }
}

function describeInput(input: unknown): string {
  if (typeof input === 'string') return input;
  if (typeof input !== 'object' || input === null) return '';
  const fields = new Map<string, unknown>(Object.entries(input));
  const telling = TELLING_FIELDS.map((name) => fields.get(name)).find(Boolean);
  return typeof telling === 'string' ? telling : [...fields.keys()].join(', ');
}
