import { createHmac } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Notice } from './notice.ts';

/** The pauses between tries, as multiples of the first. */
const BACKOFF = [1, 4, 16, 60];
const TIMEOUT_MS = 10_000;

interface Failure {
  reason: string;
  mayPass: boolean;
}

/** Resolves to null once the notice was taken, or else to why it wasn't. */
export async function postWebhook(
  url: string,
  notice: Notice,
  secret: string | null,
  signal: AbortSignal,
  firstPauseMs: number,
): Promise<string | null> {
  let failure = await post(url, notice, secret, signal);
  for (const multiple of BACKOFF) {
    if (!failure?.mayPass) break;
    await sleep(multiple * firstPauseMs, undefined, { signal });
    failure = await post(url, notice, secret, signal);
  }
  // Only the host is named, since the rest of a webhook's URL is often its password.
  return failure && `The webhook at ${new URL(url).host} ${failure.reason}.`;
}

async function post(
  address: string,
  notice: Notice,
  secret: string | null,
  signal: AbortSignal,
): Promise<Failure | null> {
  const body = JSON.stringify(notice);
  const timestamp = String(Math.floor(Date.now() / 1000));
  const headers: Record<string, string> = {
    'content-type': 'application/json',
    'user-agent': 'helix',
    'x-helix-delivery': notice.id,
    'x-helix-timestamp': timestamp,
  };
  if (secret !== null) {
    const hmac = createHmac('sha256', secret).update(`${timestamp}.${body}`);
    headers['x-helix-signature'] = `sha256=${hmac.digest('hex')}`;
  }

  // Unlike fetch, these follow no redirect and accept a user and password in the URL.
  const url = new URL(address);
  const { request } = await (url.protocol === 'https:'
    ? import('node:https')
    : import('node:http'));
  return new Promise((resolve) => {
    const outgoing = request(url, { method: 'POST', headers, signal, agent: false }, (response) => {
      resolve(failureOf(response.statusCode ?? 0));
      response.destroy();
    });
    const timer = setTimeout(() => outgoing.destroy(new Error('no answer in time')), TIMEOUT_MS);
    outgoing.on('close', () => clearTimeout(timer));
    outgoing.on('error', (error: NodeJS.ErrnoException) => {
      resolve({ reason: `can't be reached (${error.code ?? error.message})`, mayPass: true });
    });
    outgoing.end(body);
  });
}

function failureOf(status: number): Failure | null {
  if (status >= 200 && status < 300) return null;
  return { reason: `answered ${status}`, mayPass: status >= 500 || [408, 429].includes(status) };
}
