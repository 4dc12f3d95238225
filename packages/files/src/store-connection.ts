import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { hasCode, MissingBlobError, StoreUnreachableError } from './errors.ts';

/** Where the API serves its file store. */
export const STORE_ROUTE = '/helix/store';

/** Set on a 404 for a blob, which a wrong address would otherwise look like. */
export const MISSING_HEADER = 'x-helix-missing-blob';

const RETRY_DELAYS_MS = [50, 250, 1000, 2000, 4000, 8000];
const SILENCE_MS = 30_000;
const NETWORK_ERRORS = [
  'EAI_AGAIN',
  'ECONNREFUSED',
  'ECONNRESET',
  'EHOSTUNREACH',
  'ENETUNREACH',
  'ENOTFOUND',
  'EPIPE',
  'ETIMEDOUT',
];

/** A stream can be read only once, so each try asks for a new one. */
type Body = Uint8Array | (() => Readable);

class ServerError extends Error {}

/** Requests to an API's file store. Each of them can safely be sent again. */
export class StoreConnection {
  readonly #url: string;
  readonly #token: string;
  readonly #delays: readonly number[];

  constructor(url: string, token: string, delays: readonly number[] = RETRY_DELAYS_MS) {
    this.#url = url.replace(/\/+$/, '');
    this.#token = token;
    this.#delays = delays;
  }

  async call<Value>(
    method: string,
    route: string,
    read: (response: IncomingMessage) => Value | Promise<Value>,
    body?: Body,
  ): Promise<Value> {
    for (let tries = 0; ; tries++) {
      try {
        return await read(await this.#accepted(await this.#send(method, route, body)));
      } catch (error) {
        if (!(error instanceof ServerError) && !hasCode(error, ...NETWORK_ERRORS)) throw error;
        const delay = this.#delays[tries];
        if (delay === undefined) {
          const reason = (error as Error).message;
          throw new StoreUnreachableError(`The file store at ${this.#url} failed: ${reason}`, {
            cause: error,
          });
        }
        await setTimeout(delay);
      }
    }
  }

  async #send(method: string, route: string, body?: Body): Promise<IncomingMessage> {
    const socket = /^unix:\/\/(.+)$/.exec(this.#url)?.[1];
    const socketPath = socket && decodeURIComponent(socket);
    const url = `${socket ? 'http://localhost' : this.#url}${STORE_ROUTE}/${route}`;
    const http = await (url.startsWith('https:') ? import('node:https') : import('node:http'));
    const headers = {
      authorization: `Bearer ${this.#token}`,
      'content-type': 'application/octet-stream',
    };
    return new Promise((resolve, reject) => {
      const request = http.request(
        url,
        { method, headers, socketPath, timeout: SILENCE_MS },
        resolve,
      );
      request.on('error', reject);
      request.on('timeout', () => request.destroy(new ServerError('it does not answer')));
      if (typeof body !== 'function') return void request.end(body);
      const source = body().on('error', (error) => request.destroy(error));
      source.pipe(request).on('close', () => source.destroy());
    });
  }

  async #accepted(response: IncomingMessage): Promise<IncomingMessage> {
    const status = response.statusCode ?? 0;
    if (status < 300) return response;
    const answer = `${status} ${(await bodyOf(response)).toString().slice(0, 500)}`;
    const missing = response.headers[MISSING_HEADER];
    if (typeof missing === 'string') throw new MissingBlobError(missing);
    if (status >= 500 || status === 408 || status === 429) throw new ServerError(answer);
    const remedy = status === 401 ? ' Set HELIX_TOKEN to what `helix token` prints there.' : '';
    throw new Error(`The file store at ${this.#url} answered ${answer}.${remedy}`);
  }
}

export async function bodyOf(source: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks = [];
  for await (const chunk of source) chunks.push(chunk);
  return Buffer.concat(chunks);
}
