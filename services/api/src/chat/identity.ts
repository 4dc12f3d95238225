import { createHmac, randomBytes } from 'node:crypto';
import type { ChatRequest } from '@helix/client';
import type { Request } from 'express';
import type { Call } from '../web/route.ts';
import { fingerprint, type Message } from './messages.ts';

/** Which chat a request belongs to. */
export interface Identity {
  /** Names its record. It covers the token and the user, so a shared transcript carries no rights. */
  key: string;
  /** For the replies to carry, if no header names the chat. */
  mark: string | null;
}

/** The chat that the request names by a header or in its history; null for an opening without. */
export function knownChat(call: Call<ChatRequest>, messages: Message[]): Identity | null {
  const { request } = call;
  const id = header(request, 'x-helix-chat-id') ?? header(request, 'x-openwebui-chat-id');
  // Open WebUI calls all temporary chats of a browser the same.
  if (id !== null && !/^local(:|$)/.test(id)) return { key: sign(call, 'id', id), mark: null };
  const mark = messages.find((message) => message.mark !== null)?.mark;
  return mark ? marked(call, mark) : null;
}

export function newChat(call: Call<ChatRequest>): Identity {
  return marked(call, randomBytes(16).toString('hex'));
}

/** The same for everyone who opens with these words and can't be told apart. */
export function chatOfOpening(call: Call<ChatRequest>, messages: Message[]): Identity {
  const key = header(call.request, 'idempotency-key');
  // Whoever knows the words must not be able to work out the mark.
  const secret = call.api.settings.token;
  return marked(call, sign(call, 'opening', secret, fingerprint(messages), key));
}

/** Whether a repeated opening is known to come from whoever sent it first. */
export function isSameSender(call: Call<ChatRequest>): boolean {
  const { request } = call;
  const isRetry = Number(request.get('x-stainless-retry-count')) > 0;
  return isRetry || userOf(call) !== null || header(request, 'idempotency-key') !== null;
}

/** Who the job's history says gave an answer. */
export function senderName({ caller, request }: Call): string {
  const name = header(request, 'x-openwebui-user-email') ?? claimsOf(request).email;
  return typeof name === 'string' ? `${name} (${caller.name})` : caller.name;
}

function marked(call: Call<ChatRequest>, mark: string): Identity {
  return { key: sign(call, 'mark', mark), mark };
}

function sign(call: Call<ChatRequest>, ...parts: unknown[]): string {
  const text = JSON.stringify([call.caller.name, userOf(call), ...parts]);
  return createHmac('sha256', call.api.settings.homeId).update(text).digest('hex').slice(0, 32);
}

function userOf({ request, input }: Call<ChatRequest>): unknown {
  const named = header(request, 'x-openwebui-user-id') ?? claimsOf(request).sub;
  return named ?? (input.user === '' ? null : input.user) ?? null;
}

/** The signature isn't checked: whoever has the API's token could send the plain headers too. */
function claimsOf(request: Request): Record<string, unknown> {
  const [, payload = ''] = header(request, 'x-openwebui-user-jwt')?.split('.') ?? [];
  try {
    return { ...(JSON.parse(Buffer.from(payload, 'base64url').toString()) as object) };
  } catch {
    return {};
  }
}

/** A template that Open WebUI left unfilled is the same for everyone, and so names nobody. */
function header(request: Request, name: string): string | null {
  const value = request.get(name) ?? '';
  return value === '' || value.startsWith('{{') ? null : value;
}
