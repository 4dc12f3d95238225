// The protocol does not say where an agent keeps a session, so it can often not be loaded on another
// worker or in another folder. HELIX keeps a record of its own, and a new session reads that first.
import * as z from 'zod';
import { fenced, truncateMiddle } from '@helix/text';
import type { History } from '../session/history.ts';

const RECAP_CHARACTERS = 200_000;
const TOOL_CHARACTERS = 4000;

const entry = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['prompt', 'text']), text: z.string() }),
  z.object({ kind: z.literal('tool_call'), name: z.string(), input: z.unknown().optional() }),
  z.object({ kind: z.literal('tool_result'), output: z.string() }),
  /** A session's total so far. */
  z.object({ kind: z.literal('cost'), session: z.string(), usd: z.number() }),
  /** One that is paid for, by its id in the agent's own record. */
  z.object({ kind: z.literal('reply'), id: z.string() }),
]);

type Entry = z.infer<typeof entry>;

export function recapOf(history: History): string {
  const text = entriesOf(history).flatMap(describe).join('\n\n');
  const recap = truncateMiddle(text, RECAP_CHARACTERS, '\n\n[...]\n\n');
  return `You have worked on this before. This is your conversation so far:\n\n${fenced(recap, 'text')}`;
}

/** What the session had cost before the latest prompt. Null if it was cut off before it stated that. */
export function earlierCost(history: History): number | null {
  if (history.id !== history.resumes) return 0;
  const entries = entriesOf(history).filter(
    (it) => it.kind === 'prompt' || (it.kind === 'cost' && it.session === history.id),
  );
  const beforeLatestPrompt = entries.at(-2);
  return beforeLatestPrompt?.kind === 'cost' ? beforeLatestPrompt.usd : null;
}

export function paidReplies(history: History): string[] {
  return entriesOf(history).flatMap((it) => (it.kind === 'reply' ? it.id : []));
}

function entriesOf(history: History): Entry[] {
  return history.entries().flatMap((it) => entry.safeParse(it).data ?? []);
}

function describe(it: Entry): string[] {
  const short = (text: string): string => truncateMiddle(text, TOOL_CHARACTERS, ' [...] ');
  switch (it.kind) {
    case 'prompt':
      return [`[You were told]\n${it.text}`];
    case 'text':
      return [`[You said]\n${it.text}`];
    case 'tool_call':
      return [`[You called ${it.name}]\n${short(JSON.stringify(it.input ?? ''))}`];
    case 'tool_result':
      return [`[It returned]\n${short(it.output)}`];
    case 'cost':
    case 'reply':
      return [];
  }
}
