// Requests to one repository's forge: retries, redirects, pages and errors. Only this file handles the token.
import { setTimeout as sleep } from 'node:timers/promises';
import { digest } from '@helix/model';
import { LRUCache } from 'lru-cache';
import * as z from 'zod';
import { ForgeError } from './forge.ts';

const TIMEOUT_MS = 30_000;
const RETRY_PAUSES_MS = [500, 1500, 4000];
const MAX_REDIRECTS = 3;
const MAX_PAGES = 200;
/** GitHub asks for this long when it names no time. */
const USUAL_LIMIT_MS = 60_000;
const REASON_CHARACTERS = 300;

export interface Connection {
  /** The forge's front page, for messages. */
  site: string;
  /** The root of its API. */
  api: string;
  /** As `owner/name`. */
  repository: string;
  token: string;
  tokenEnv: string;
  /** Multiplies every pause. */
  clockScale: number;
}

export interface Answer {
  /** Such as `GET /user`. */
  request: string;
  status: number;
  /** Undefined unless it is JSON. */
  body: unknown;
  link: string | null;
}

/** GitHub does not count an answer of "not modified" against the rate limit, which polling would else use up. */
const unchanged = new LRUCache<string, { etag: string; answer: Answer }>({ maxSize: 16_000_000 });

export class RestClient {
  readonly #connection: Connection;
  readonly #headers: Record<string, string>;

  constructor(connection: Connection, headers: Record<string, string> = {}) {
    this.#connection = connection;
    this.#headers = {
      accept: 'application/json',
      'user-agent': 'helix',
      ...headers,
      authorization: `Bearer ${connection.token}`,
    };
  }

  /** Tries again while the forge is down, so the request must be safe to repeat. The caller judges the status. */
  async send(method: string, route: string, body?: object): Promise<Answer> {
    for (const pause of RETRY_PAUSES_MS) {
      const answer = await this.#exchange(method, route, body);
      if (typeof answer !== 'string') return answer;
      await this.pause(pause);
    }
    return this.sendOnce(method, route, body);
  }

  async sendOnce(method: string, route: string, body?: object): Promise<Answer> {
    const answer = await this.#exchange(method, route, body);
    if (typeof answer !== 'string') return answer;
    throw this.error(`is down or out of reach (${answer}). Try again when it is back.`);
  }

  async get<T>(route: string, shape: z.ZodType<T>): Promise<T> {
    return this.read(await this.send('GET', route), shape);
  }

  /** The items of all pages, by the header `Link`. */
  async list<T>(route: string, page: z.ZodType<T[]>): Promise<T[]> {
    const items: T[] = [];
    for (let next = route, count = 0; count < MAX_PAGES; count++) {
      const answer = await this.send('GET', next);
      items.push(...this.read(answer, page));
      // Only the query is taken. Behind a proxy, a forge may know itself by another address.
      const query = /<[^>?]*(\?[^>]*)>;\s*rel="next"/.exec(answer.link ?? '')?.[1];
      if (query === undefined) return items;
      next = route.replace(/\?.*/, '') + query;
    }
    throw this.#tooLong(route);
  }

  /** For a list that has no `Link`, and that some versions send whole whichever page is asked for. */
  async listByNumber<T extends { id: number }>(route: string, page: z.ZodType<T[]>): Promise<T[]> {
    const items = new Map<number, T>();
    for (let number = 1; number <= MAX_PAGES; number++) {
      const before = items.size;
      for (const item of await this.get(`${route}&page=${number}`, page)) items.set(item.id, item);
      if (items.size === before) return [...items.values()];
    }
    throw this.#tooLong(route);
  }

  /** The body of an answer that must be a success. */
  read<T>(answer: Answer, shape: z.ZodType<T>): T {
    this.requireSuccess(answer);
    const parsed = shape.safeParse(answer.body);
    if (parsed.success) return parsed.data;
    throw this.error(
      `answered ${answer.request} with something that HELIX can't read. ` +
        'Check its "kind" and "url" under "forges" in helix.yaml.',
    );
  }

  requireSuccess(answer: Answer): void {
    const { request, status } = answer;
    if (status < 300) return;
    const { repository, tokenEnv } = this.#connection;
    const remedies: Record<number, string> = {
      403: ` Give the token in ${tokenEnv} write access to ${repository}, with its issues and pull requests.`,
      404: ` Check that ${repository} exists there, and that the token in ${tokenEnv} may see it.`,
    };
    throw this.error(`refused ${request}: ${this.reasonOf(answer)}.${remedies[status] ?? ''}`);
  }

  /** The forge's own words for a refusal. */
  reasonOf({ status, body }: Answer): string {
    const { message, errors } = REFUSAL.safeParse(body).data ?? {};
    const details = (errors ?? []).map((it) =>
      typeof it === 'string' ? it : (it.message ?? `${it.field} is ${it.code}`),
    );
    const text = this.#masked([message, ...details].filter(Boolean).join(': '));
    return text.slice(0, REASON_CHARACTERS).replace(/[.\s]+$/, '') || `status ${status}`;
  }

  /** `text` goes on from "The forge at …". */
  error(text: string, retryAt?: number): ForgeError {
    return new ForgeError(this.#masked(`The forge at ${this.#connection.site} ${text}`), retryAt);
  }

  pause(ms: number): Promise<void> {
    return sleep(ms * this.#connection.clockScale);
  }

  /** The answer, or the reason why there is none. */
  async #exchange(method: string, route: string, body?: object): Promise<Answer | string> {
    const { api, token, tokenEnv } = this.#connection;
    const key = digest([token, method, api + route]);
    const known = unchanged.get(key);
    const init = {
      method,
      headers: {
        ...this.#headers,
        ...(body && { 'content-type': 'application/json' }),
        ...(known && { 'if-none-match': known.etag }),
      },
      body: body && JSON.stringify(body),
    };
    let response: Response;
    let text: string;
    try {
      response = await this.#follow(new URL(api + route), init);
      text = await response.text();
    } catch (error) {
      if (error instanceof ForgeError) throw error;
      const { name, message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
      if (name === 'TimeoutError') return `no answer within ${TIMEOUT_MS / 1000} s`;
      return cause?.code ?? cause?.message ?? message;
    }

    const { status, headers } = response;
    if (status >= 500 || status === 408) return `status ${status}`;
    if (status === 304 && known) return known.answer;
    if (status === 401) {
      throw this.error(`refused the token in ${tokenEnv}. Put a valid one there.`);
    }
    const request = `${method} ${route.replace(/\?.*/, '')}`;
    const answer = { request, status, body: parseJson(text), link: headers.get('link') };
    const retryAt = rateLimitEnd(response, this.reasonOf(answer));
    if (retryAt !== null) {
      const time = new Date(retryAt).toISOString().replace(/\.\d+Z$/, 'Z');
      throw this.error(`has rate-limited the token in ${tokenEnv} until ${time}.`, retryAt);
    }
    const etag = headers.get('etag');
    if (method === 'GET' && status === 200 && etag) {
      unchanged.set(key, { etag, answer }, { size: text.length + 1 });
    }
    return answer;
  }

  /** A renamed repository redirects. `fetch` would turn a POST into a GET there, and follow to any host. */
  async #follow(start: URL, init: RequestInit): Promise<Response> {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    for (let url = start, count = 0; count <= MAX_REDIRECTS; count++) {
      const response = await fetch(url, { ...init, signal, redirect: 'manual' });
      const location = response.headers.get('location');
      if (location === null || ![301, 302, 303, 307, 308].includes(response.status))
        return response;
      await response.body?.cancel();
      url = new URL(location, url);
      if (url.origin === start.origin) continue;
      throw this.error(
        `redirects to ${url.origin}, where HELIX sends no token. ` +
          'If the forge has moved, change its "url" under "forges" in helix.yaml.',
      );
    }
    throw this.error(`redirects more than ${MAX_REDIRECTS} times in a row.`);
  }

  #masked(text: string): string {
    return text.replaceAll(this.#connection.token, '***');
  }

  #tooLong(route: string): ForgeError {
    return this.error(`has more than ${MAX_PAGES} pages of ${route.replace(/\?.*/, '')}.`);
  }
}

const DETAIL = z.object({ message: z.string(), field: z.string(), code: z.string() }).partial();
const REFUSAL = z.object({
  message: z.string().nullish(),
  errors: z.array(z.union([z.string(), DETAIL])).nullish(),
});

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Null unless the answer is a rate limit. GitHub sends those with 403 as well as 429. */
function rateLimitEnd({ status, headers }: Response, reason: string): number | null {
  if (status !== 403 && status !== 429) return null;
  const after = headers.get('retry-after');
  const isSpent = headers.get('x-ratelimit-remaining') === '0';
  if (status === 403 && after === null && !isSpent && !/rate limit/i.test(reason)) return null;
  const now = Date.now();
  const named = [
    /^\d{1,9}$/.test(after ?? '') ? now + Number(after) * 1000 : Date.parse(after ?? ''),
    isSpent ? new Date(Number(headers.get('x-ratelimit-reset')) * 1000).getTime() : NaN,
  ];
  return named.find((time) => time >= now) ?? now + USUAL_LIMIT_MS;
}
