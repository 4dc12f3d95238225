// A stand-in for GitHub Enterprise on loopback. Every request and answer must fit GitHub's description of its API.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Operation } from './github-description.ts';
import { GitHubRepository } from './github-repository.ts';
import type { ForgeSite } from './site.ts';

const TOKEN = 'dummy-github-token-4711';
/** Few enough that a test can fill a second page. */
const PAGE_ITEMS = 5;

export interface GitHubSite extends ForgeSite {
  repository(): Promise<GitHubRepository>;
  /** Sees each request that has been carried out, and may answer in the stand-in's place. */
  intercept: ((request: http.IncomingMessage, response: http.ServerResponse) => void) | null;
}

/** `stop` fails if anything disagreed with the description. */
export async function startGitHub(): Promise<GitHubSite> {
  const repositories = new Map<string, GitHubRepository>();
  const faults: string[] = [];
  const server = http.createServer(async (request, response) => {
    try {
      const { status, headers, body } = await serve(request, repositories);
      site.intercept?.(request, response);
      if (!response.headersSent && !response.destroyed)
        response.writeHead(status, headers).end(body);
    } catch (error) {
      faults.push(error.message);
      response.writeHead(400).end(JSON.stringify({ message: error.message }));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const site: GitHubSite = {
    setting: { kind: 'github', url, tokenEnv: 'ENTERPRISE_TOKEN' },
    env: { ENTERPRISE_TOKEN: TOKEN },
    intercept: null,
    async repository() {
      const name = `app${repositories.size + 1}`;
      return repositories.set(name, new GitHubRepository(`${url}/owner/${name}`)).get(name);
    },
    async stop() {
      server.closeAllConnections();
      await once(server.close(), 'close');
      if (faults.length > 0) throw new Error(faults.join('\n'));
    },
  };
  return site;
}

async function serve(request: http.IncomingMessage, repositories: Map<string, GitHubRepository>) {
  const { method, headers } = request;
  if (!headers['user-agent']) throw new Error('GitHub refuses a request with no User-Agent.');
  if (headers.authorization !== `Bearer ${TOKEN}`) {
    return { status: 401, headers: {}, body: JSON.stringify({ message: 'Bad credentials' }) };
  }
  const url = new URL(request.url, `http://${headers.host}`);
  const { name, handle, values } = route(method, url.pathname, repositories);
  const sent = await text(request);
  const [query, body] = [url.searchParams, sent ? JSON.parse(sent) : undefined];
  const operation = new Operation(name);
  operation.checkRequest(query, body);

  const [status, whole] = handle({ values, query, body });
  const page = Number(query.get('page') ?? 1);
  const isPaged = Array.isArray(whole);
  const given = isPaged ? whole.slice((page - 1) * PAGE_ITEMS, page * PAGE_ITEMS) : whole;
  query.set('page', String(page + 1));
  const link = isPaged && whole.length > page * PAGE_ITEMS ? `<${url.href}>; rel="next"` : '';
  const answer = JSON.stringify(operation.answer(status, given));
  const etag = `"${createHash('sha1')
    .update(answer + link)
    .digest('hex')}"`;
  if (headers['if-none-match'] === etag) return { status: 304, headers: { etag }, body: '' };
  return { status, headers: { 'content-type': 'application/json', etag, link }, body: answer };
}

function route(method: string, path: string, repositories: Map<string, GitHubRepository>) {
  if (`${method} ${path}` === 'GET /api/v3/user') {
    return {
      name: 'GET /user',
      handle: () => [200, { login: 'bot', private_gists: 0 }] as const,
      values: [],
    };
  }
  const [, name, rest] = /^\/api\/v3\/repos\/owner\/([^/]+)(.*)$/.exec(path) ?? [];
  const missing = { 'GET ': () => [404, { message: 'Not Found' }] as const };
  for (const [key, handle] of Object.entries(repositories.get(name)?.handlers ?? missing)) {
    const found = new RegExp(`^${key.replace(/\{\w+\}/g, '([^/]+)')}$`).exec(`${method} ${rest}`);
    if (found)
      return { name: key.replace(' ', ' /repos/{owner}/{repo}'), handle, values: found.slice(1) };
  }
  throw new Error(`The stand-in has no ${method} ${path}.`);
}
