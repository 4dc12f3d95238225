import type { IncomingHttpHeaders } from 'node:http';
import type { Message } from './messages.ts';

const TITLE_WORDS = 8;
const TITLE_CHARACTERS = 60;

interface BackgroundTask {
  /** In the name that Open WebUI gives the task, or in the words of its prompt. */
  words: RegExp;
  /** The key of the JSON that it asks for. */
  key: string;
  value: (prompt: string) => unknown;
}

const BACKGROUND_TASKS: BackgroundTask[] = [
  { words: /auto-?complet/i, key: 'text', value: () => '' },
  { words: /follow[-_ ]?up/i, key: 'follow_ups', value: () => [] },
  { words: /search quer|^query_/i, key: 'queries', value: () => [] },
  { words: /\btags(\b|_)/i, key: 'tags', value: () => [] },
  { words: /\btitle(\b|_)/i, key: 'title', value: titleOf },
  { words: /image[_ ](prompt|generation)/i, key: 'prompt', value: firstRequest },
  { words: /^function_calling/, key: 'tool_calls', value: () => [] },
];

/** The answer to a request that Open WebUI makes for itself; null if a person is asking. */
export function backgroundAnswer(
  headers: IncomingHttpHeaders,
  messages: Message[],
  isStreamed: boolean,
): string | null {
  const prompt = messages.at(-1)?.text ?? '';
  const named = taskHeader(headers) ?? (isStreamed ? null : taskWithoutHeading(messages));
  // The chat that the prompt quotes may mention anything.
  const [instructions = ''] = prompt.split(/<chat_history>\s*\n|<text>/);
  const task =
    BACKGROUND_TASKS.find(({ words }) => words.test(named ?? '')) ??
    BACKGROUND_TASKS.find(({ key }) => instructions.includes(`"${key}"`)) ??
    BACKGROUND_TASKS.find(({ words }) => words.test(instructions));

  const isAlone = messages.filter(({ role }) => role !== 'system').length === 1;
  const opening = prompt.indexOf('<chat_history>');
  const quotesChat = opening >= 0 && prompt.includes('</chat_history>', opening);
  const isHeaded = prompt.startsWith('### Task:');
  const isAboutChat = /\b(JSON|chat|conversation|auto-?completion)\b/i.test(instructions);
  const looksLikeOne = isHeaded
    ? quotesChat || (!isStreamed && task && isAboutChat)
    : quotesChat && !isStreamed && task;
  // An edited retrieval template may have any shape, and always holds a person's question.
  const isRetrieval = /provided context|citations?\b|<context>/i.test(instructions);
  if (named === null && !(isAlone && looksLikeOne && !isRetrieval)) return null;
  return JSON.stringify(task ? { [task.key]: task.value(prompt) } : {});
}

/** Versions before 0.10 send the template itself. */
function taskHeader(headers: IncomingHttpHeaders): string | null {
  const task = String(headers['x-openwebui-task'] ?? '');
  return task === '' || task.startsWith('{{') ? null : task;
}

function taskWithoutHeading([first]: Message[]): string | null {
  if (first?.role === 'system' && first.text.startsWith('Available Tools:')) {
    return 'function_calling';
  }
  const asksForEmoji = /^Your task is .{0,200}facial expression.{0,200}emoji/;
  return asksForEmoji.test(first?.text ?? '') ? 'emoji' : null;
}

function firstRequest(prompt: string): string {
  return /^(?:<chat_history>)?[ \t]*USER: *(.+)/im.exec(prompt)?.[1] ?? '';
}

function titleOf(prompt: string): string {
  const words = firstRequest(prompt).trim().split(/\s+/).slice(0, TITLE_WORDS).join(' ');
  return Array.from(words).slice(0, TITLE_CHARACTERS).join('') || 'HELIX chat';
}
