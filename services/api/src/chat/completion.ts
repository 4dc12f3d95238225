import { randomBytes } from 'node:crypto';
import type { ChatRequest } from '@helix/client';
import type { Usage } from '@helix/model';
import { oneLineJson } from '../jobs/views/format.ts';
import { type Call, drained, startStream } from '../web/route.ts';

const PING_EVERY_MS = 5000;

/** One reply in OpenAI's shape, streamed or whole. Until its first byte, an error can set the status. */
export class Completion {
  /** Goes before the first text. */
  heading = '';
  readonly #call: Call<ChatRequest>;
  readonly #id = `chatcmpl-${randomBytes(12).toString('hex')}`;
  readonly #created = Math.floor(Date.now() / 1000);
  readonly #usage = { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 };
  readonly #pings: NodeJS.Timeout | undefined;
  /** All of a whole reply, but of a streamed one only the end. */
  #text = '';

  constructor(call: Call<ChatRequest>) {
    this.#call = call;
    if (call.input.stream) this.#pings = setInterval(() => this.#ping(), PING_EVERY_MS);
  }

  write(text: string): void {
    if (text === '') return;
    const content = this.#text === '' ? this.heading + text : text;
    this.#text += content;
    if (!this.#call.input.stream) return;
    this.#text = this.#text.slice(-2);
    this.#send(this.#delta({ content }));
  }

  /** Resolves once the reader can take more. A loop that writes must wait for this in each round. */
  taken(): Promise<void> {
    return drained(this.#call);
  }

  /** Writes each text as a block of Markdown of its own. */
  say(...blocks: string[]): void {
    for (const block of blocks.filter(Boolean)) {
      const ending = this.#text.slice(-2);
      const gap = ending === '' || ending === '\n\n' ? '' : ending.endsWith('\n') ? '\n' : '\n\n';
      this.write(`${gap}${block}\n\n`);
    }
  }

  count({ inputTokens, outputTokens }: Usage): void {
    this.#usage.prompt_tokens += inputTokens;
    this.#usage.completion_tokens += outputTokens;
    this.#usage.total_tokens += inputTokens + outputTokens;
  }

  end(): void {
    const { input, response } = this.#call;
    const usage = this.#usage;
    if (!input.stream) {
      const message = { role: 'assistant', content: this.#text.trimEnd(), refusal: null };
      const choices = [{ index: 0, message, logprobs: null, finish_reason: 'stop' }];
      response.json(this.#body('chat.completion', { choices, usage }));
      return;
    }
    this.#send(this.#delta({}, 'stop'));
    if (input.stream_options?.include_usage) this.#send(this.#chunk({ choices: [], usage }));
    this.#send('data: [DONE]');
    response.end();
  }

  close(): void {
    clearInterval(this.#pings);
  }

  #ping(): void {
    if (!this.#call.response.writableNeedDrain) this.#send(': ping');
  }

  #send(event: string): void {
    const { response } = this.#call;
    if (!response.headersSent) {
      startStream(this.#call, 'text/event-stream');
      response.write(`${this.#delta({ role: 'assistant', content: '' })}\n\n`);
    }
    response.write(`${event}\n\n`);
  }

  #delta(delta: object, finish: string | null = null): string {
    return this.#chunk({ choices: [{ index: 0, delta, finish_reason: finish }] });
  }

  #chunk(fields: object): string {
    return `data: ${oneLineJson(this.#body('chat.completion.chunk', fields))}`;
  }

  #body(object: string, fields: object): object {
    const { model } = this.#call.input;
    return { id: this.#id, object, created: this.#created, model, ...fields };
  }
}
