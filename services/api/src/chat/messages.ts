import type { ChatMessage } from '@helix/client';
import { digest } from '@helix/model';
import { OpenAiError } from '../web/http-error.ts';

export interface Message {
  role: 'system' | 'user' | 'assistant';
  /** What its author wrote. */
  text: string;
  /** What Open WebUI retrieved from documents, and wrapped around that. */
  documents: string;
  /** It had images, sound or files, which no agent gets. */
  hasMedia: boolean;
  /** The chat that a reply of ours says it belongs to. */
  mark: string | null;
}

const MARK = /^\s*\[\/\/\]: # \(helix-chat ([0-9a-f]{32})\)\s*/;

/** A link definition, which Markdown doesn't show. Clients send it back with the history. */
export function markOf(chat: string): string {
  return `[//]: # (helix-chat ${chat})\n\n`;
}

/** The conversation as text. Its last message is the user's. */
export function readMessages(given: ChatMessage[]): Message[] {
  const messages = given.flatMap(readMessage);
  // A client that asks to continue a reply sends that reply last.
  while (messages.at(-1)?.role !== 'user' && messages.length > 0) messages.pop();
  const last = messages.at(-1);
  if (last?.text) return messages;
  const problem = last?.hasMedia
    ? 'HELIX reads only text. Describe what the attachment shows.'
    : "messages must hold a user's message with some text.";
  throw new OpenAiError(400, problem, { param: 'messages', code: 'invalid_value' });
}

/** The same for a request that is retried or regenerated, even if other documents were found. */
export function fingerprint(messages: Message[]): string {
  return digest(messages.flatMap(({ role, text }) => (role === 'system' ? [] : [role, text])));
}

export function asTranscript(messages: Message[]): string {
  const blocks = messages.map(({ role, text, documents, hasMedia }) => {
    const parts = [
      documents && `<attached-documents>\n${withoutTags(documents)}\n</attached-documents>`,
      hasMedia && '(An attachment that is not text was left out.)',
      withoutTags(text),
    ];
    return `<${role}>\n${parts.filter(Boolean).join('\n\n')}\n</${role}>`;
  });
  return blocks.join('\n\n');
}

/** No text may end its own block, and so speak as somebody else. */
function withoutTags(text: string): string {
  return text.replace(/<(?=\/?(user|assistant|system|attached-documents)>)/gi, '&lt;');
}

function readMessage({ role, content }: ChatMessage): Message[] {
  if (role === 'tool' || role === 'function') return [];
  const parts = typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []);
  const texts = parts.flatMap(({ text }) => text ?? []);
  const text = texts.join('\n').replace(/\r\n?/g, '\n').trim();
  const plain = { text, documents: '', hasMedia: texts.length < parts.length, mark: null };
  if (role === 'user') return [{ ...plain, role, ...unwrap(text) }];
  if (role !== 'assistant') return [{ ...plain, role: 'system' }];
  return [{ ...plain, role, text: text.replace(MARK, ''), mark: MARK.exec(text)?.[1] ?? null }];
}

/** Open WebUI's retrieval template starts like a background task, but holds a real question. */
function unwrap(text: string): Pick<Message, 'text' | 'documents'> | null {
  const [, firstTag] = /<(context|chat_history)>/.exec(text) ?? [];
  // A document may hold any tag, so only what follows the very last one is the user's.
  const end = text.lastIndexOf('</context>');
  if (!text.startsWith('### Task:') || firstTag !== 'context' || end < 0) return null;
  const rest = text.slice(end + '</context>'.length).trim();
  const [, query = '', after = rest] = /^<user_query>(.*?)<\/user_query>(.*)$/s.exec(rest) ?? [];
  const typed = after.trim() || query.trim();
  const documents = text.slice(text.indexOf('<context>') + '<context>'.length, end).trim();
  return typed === '' ? null : { text: typed, documents };
}
