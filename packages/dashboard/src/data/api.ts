// The one client, and what its answers tell the whole page: whether it is signed in, and connected.
import { fetchTransport, HelixClient, RefusedError, type Transport } from '@helix/client';
import { useSyncExternalStore } from 'react';

const news = new EventTarget();
let signedOut = false;
let isCutOff = false;

const transport: Transport = async (request) => {
  const response = await fetchTransport(request).catch((error: unknown) => {
    isCutOff ||= !request.signal?.aborted;
    throw error;
  });
  const { pathname } = new URL(request.url);
  if (response.status === 401 || (pathname === '/helix/session' && response.status === 200)) {
    signedOut = response.status === 401;
    news.dispatchEvent(new Event('session'));
  }
  if (pathname === '/health') {
    if (isCutOff && response.status === 200) news.dispatchEvent(new Event('reconnected'));
    isCutOff = response.status !== 200;
  }
  return response;
};

export const client = new HelixClient({ url: location.origin, transport });

export function useSignedOut(): boolean {
  return useSyncExternalStore(onSessionChange, () => signedOut);
}

function onSessionChange(changed: () => void): () => void {
  news.addEventListener('session', changed);
  return () => news.removeEventListener('session', changed);
}

/** Calls back whenever the API is healthy again after it was out of reach. Returns the undo. */
export function onReconnect(reconnected: () => void): () => void {
  news.addEventListener('reconnected', reconnected);
  return () => news.removeEventListener('reconnected', reconnected);
}

/** Whether asking again would get the same refusal. */
export function isFinal(error: unknown): boolean {
  return error instanceof RefusedError && error.status < 500;
}

export function asError(error: unknown): Error {
  return error instanceof Error ? error : new Error(String(error));
}
