// The HTTP server: it checks who calls and what they send, and then runs the route.
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { serveStore } from '@helix/files';
import type { Settings, StopService } from '@helix/project';
import express, { type Express, type Request, type RequestHandler, type Response } from 'express';
import type * as z from 'zod';
import { ownUrl } from '../jobs/api.ts';
import type { Caller, Role } from '../web/access.ts';
import { HttpError } from '../web/http-error.ts';
import type { Route, WebApi } from '../web/route.ts';
import { dashboard, offerSignIn, wantsPage } from './dashboard.ts';
import { answerErrors } from './error-answer.ts';
import { jsonBodyParser } from './json-body.ts';
import { queueBoard } from './queue-board.ts';

const ANYONE: Caller = { name: 'anyone', role: 'viewer' };
const MAX_MISTAKES = 20;
const ARCHIVE_TYPE = /^application\/(x-)?gzip\b/i;

export function createApp(api: WebApi, routes: Route[]): Express {
  const app = express().disable('x-powered-by').disable('etag');
  const needs =
    (role: Role): RequestHandler =>
    (request, _response, next) => {
      api.access.authorize(request, role);
      next();
    };

  app.use((request, response, next) => {
    response.set({ 'x-content-type-options': 'nosniff', 'x-frame-options': 'DENY' });
    api.access.refuseForeign(request);
    next();
  });
  app.get('/', (request, response, next) =>
    wantsPage(request) ? response.redirect(303, '/ui') : next(),
  );
  app.use('/helix/store', needs('admin'), serveStore(api.files, api.settings.limits));
  for (const route of routes) app[route.method](route.path, serve(api, route));
  app.use('/ui', dashboard(api.access));
  app.use('/queues', needs('viewer'), queueBoard(api));
  app.use(needs('viewer'), ({ method, path }) => {
    throw new HttpError(404, `There is no route ${method} ${path}.`);
  });
  app.use(offerSignIn, answerErrors(api));
  return app;
}

function serve(api: WebApi, route: Route): RequestHandler {
  const parseBody = jsonBodyParser(api.settings.limits);

  return async (request, response) => {
    const caller = route.role ? api.access.authorize(request, route.role) : ANYONE;
    if (route.role) api.access.watch(response);
    const signal = closeSignal(response);
    const isUpload = ARCHIVE_TYPE.test(request.get('content-type') ?? '');
    const operation = (isUpload && route.upload) || route;
    const takesBody = route.method === 'post' && operation === route;
    if (takesBody) await parseBody(request, response);
    const input = check(operation.input, takesBody ? (request.body ?? {}) : queryOf(request));

    response.set('cache-control', 'no-store');
    const param = (name: string): string => pathParameter(request, name);
    const output = await operation.handle({ api, caller, input, param, request, response, signal });
    if (typeof route.output !== 'string') response.json(output);
  };
}

/** A parameter with no value, as in `?limit=`, counts as left out. */
function queryOf(request: Request): Record<string, unknown> {
  return Object.fromEntries(Object.entries(request.query).filter(([, value]) => value !== ''));
}

function check(schema: z.ZodType | undefined, value: unknown): unknown {
  const result = schema?.safeParse(value);
  if (!result?.error) return result?.data;
  const mistakes = result.error.issues
    .slice(0, MAX_MISTAKES)
    .map(({ path, message }) => `${path.join('.') || 'body'}: ${message}`);
  throw new HttpError(422, mistakes.join('; '));
}

function pathParameter(request: Request, name: string): string {
  return [request.params[name] ?? []].flat().join('/');
}

function closeSignal(response: Response): AbortSignal {
  const controller = new AbortController();
  response.once('close', () => controller.abort());
  return controller.signal;
}

/** How long requests in flight get to finish. Streams never would; their clients reconnect. */
const CLOSE_GRACE_MS = 300;

export async function listen(app: RequestListener, settings: Settings): Promise<StopService> {
  // The default would cut an upload off after five minutes. Headers keep their time limit.
  const server = createServer({ requestTimeout: 0, headersTimeout: 60_000 }, app);
  server.keepAliveTimeout = 65_000;
  try {
    await once(server.listen(settings.port, settings.host), 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const reason =
      code === 'EADDRINUSE'
        ? `Port ${settings.port} on ${settings.host} is in use. Free it, or set HELIX_PORT to another.`
        : `Cannot listen on ${ownUrl(settings)} (${message}). Check HELIX_HOST and HELIX_PORT.`;
    throw Object.assign(new Error(reason, { cause: error }), { code });
  }
  return async () => {
    const timer = setTimeout(() => server.closeAllConnections(), CLOSE_GRACE_MS);
    await once(server.close(), 'close');
    clearTimeout(timer);
  };
}
