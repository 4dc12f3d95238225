import * as z from 'zod';
import type { History } from '../session/history.ts';

const CUT_OFF = 'The call was cut off, and may not have finished.';

const stored = z.looseObject({
  role: z.string(),
  tool_calls: z.array(z.looseObject({ id: z.string() })).nullish(),
  tool_call_id: z.string().optional(),
});

/** The built-in agent's conversation. Each message is written down as it is added. */
export class Messages {
  readonly all: object[];
  readonly #history: History;

  constructor(history: History) {
    const earlier = history.entries().flatMap((entry) => stored.safeParse(entry).data ?? []);
    this.#history = history;
    this.all = [...earlier];
    // A server refuses a conversation in which a call has no result.
    const last = earlier.findLastIndex(({ role }) => role === 'assistant');
    const answered = earlier.slice(last + 1).filter(({ role }) => role === 'tool').length;
    for (const { id } of earlier[last]?.tool_calls?.slice(answered) ?? []) {
      this.add({ role: 'tool', tool_call_id: id, content: CUT_OFF });
    }
  }

  add(message: object): void {
    this.all.push(message);
    this.#history.append(message);
  }
}
