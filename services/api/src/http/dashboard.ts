import { readFile } from 'node:fs/promises';
import { installedPath } from '@helix/project';
import express, { type ErrorRequestHandler, type Request, Router } from 'express';
import type { Access } from '../web/access.ts';
import { HttpError } from '../web/http-error.ts';

/** The page shows what agents wrote. Should that ever become markup, it still can't run or call out. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  "img-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

/** One page for every path. It holds no data, so a browser that is signed out gets it too, with 401. */
export function dashboard(access: Access): Router {
  const folder = installedPath('dist', 'ui');
  const router = Router();
  router.use((_request, response, next) => {
    response.set({ 'content-security-policy': POLICY, 'cache-control': 'no-cache' });
    next();
  });
  router.use('/assets', express.static(`${folder}/assets`, { cacheControl: false }));
  router.use(async (request, response, next) => {
    if (!['GET', 'HEAD'].includes(request.method) || request.path.startsWith('/assets/')) {
      return next();
    }
    if (!isSignedIn(access, request)) response.status(401).set('www-authenticate', 'Bearer');
    response.type('html').send(await readFile(`${folder}/index.html`));
  });
  return router;
}

/** Whether a person has opened this address in a browser. Programs ask for JSON, or for anything. */
export function wantsPage(request: Request): boolean {
  const isBrowsing = request.method === 'GET' && request.get('authorization') === undefined;
  return isBrowsing && request.accepts(['json', 'html']) === 'html';
}

/** Leads a browser that is refused to the page where it can sign in, and from there back. */
export const offerSignIn: ErrorRequestHandler = (error: unknown, request, response, next) => {
  if (!(error instanceof HttpError && error.status === 401 && wantsPage(request)))
    return next(error);
  const query: Record<string, string> =
    request.path === '/sign-in'
      ? { link: 'used', next: typeof request.query.next === 'string' ? request.query.next : '/ui' }
      : { next: request.originalUrl };
  response.redirect(303, `/ui/sign-in?${new URLSearchParams(query)}`);
};

function isSignedIn(access: Access, request: Request): boolean {
  try {
    access.authorize(request, 'viewer');
    return true;
  } catch (error) {
    if (error instanceof HttpError && error.status === 401) return false;
    throw error;
  }
}
