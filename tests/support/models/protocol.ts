/** What a script sees of a request, whichever agent sent it. */
export interface ModelRequest {
  model: string;
  key: string | undefined;
  /** Every string of the request: system prompt, messages, tools and their results. */
  text: string;
  /** Those of this conversation so far, so their number is the step that it has reached. */
  toolResults: string[];
  body: any;
}

/** `run` and `write` become calls of the asking agent's own tools. */
export type Answer = (
  | { text: string }
  | { run: string }
  | { write: string; content: string }
  /** With `server`, a tool of that MCP server. */
  | { tool: string; input: object; server?: string }
) & {
  /** Tokens of thought, on top of the usual output. */
  thinks?: number;
  /** The model that it says it is. */
  model?: string;
};

export type Reply =
  | Answer
  /** A stream holds back its end until the promise resolves. */
  | { text: string; until: Promise<unknown> }
  | { status: number; message?: string; retryAfterSeconds?: number }
  /** Never answers. */
  | { hang: true };

/** What every answer is said to have used. */
export const TOKENS = { input: 100, cached: 30, output: 20 };

export interface Protocol {
  path: RegExp;
  toolResults(body: any): unknown[];
  /** One JSON body, or the events of a stream. `id` differs from answer to answer. */
  answer(answer: Answer, request: ModelRequest, id: string): object | object[];
  error(status: number, message: string, retryAfterSeconds?: number): object;
}

export function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(stringsIn) : [];
}
