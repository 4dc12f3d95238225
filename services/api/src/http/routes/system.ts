// The API's health, and a browser's session.
import type * as http from '@helix/client';
import * as schemas from '@helix/client/schemas';
import { fullDiskWarning } from '@helix/files/disk-space';
import { type Call, route, type Route } from '../../web/route.ts';
import { NO_REDIS } from '../error-answer.ts';

export async function health({ api, response }: Call): Promise<http.Health> {
  const [redis, scheduler] = await Promise.all([
    api.store.ping().catch(() => false),
    api.store.hasLeader().catch(() => false),
  ]);
  const fullDisk = fullDiskWarning(api.settings.home);
  response.status(redis ? 200 : 503);
  return {
    status: redis ? 'healthy' : 'unhealthy',
    service: 'helix',
    version: api.build.version,
    build_id: api.build.id,
    home_id: api.settings.homeId,
    pid: process.pid,
    redis,
    scheduler,
    ...(!redis && { detail: NO_REDIS }),
    ...(fullDisk !== null && { disk_full: true, detail: fullDisk }),
  };
}

export function signInLink({ api, caller }: Call): http.SignInLink {
  return { path: `/sign-in?code=${api.access.issueCode(caller)}` };
}

export function signIn({ api, input, request, response }: Call<http.SignInQuery>): void {
  const { name, value, maxAgeMs } = api.access.redeemCode(input.code);
  const secure = request.get('x-forwarded-proto') === 'https';
  response.cookie(name, value, { httpOnly: true, sameSite: 'lax', secure, maxAge: maxAgeMs });
  response.redirect(303, input.next);
}

export const SESSION_ROUTES: Route[] = [
  route({
    method: 'get',
    path: '/helix/session',
    summary: "Read the caller's name and role",
    role: 'viewer',
    output: schemas.Session,
    handle: sessionOf,
  }),
  route({
    method: 'delete',
    path: '/helix/session',
    summary: 'Sign a browser out, and close its streams',
    role: 'viewer',
    output: schemas.Session,
    async handle(call) {
      const { access } = call.api;
      await access.signOut(call.request);
      access.closeLapsed(call.response);
      call.response.clearCookie(access.cookieName);
      return sessionOf(call);
    },
  }),
];

function sessionOf({ api, caller }: Call): schemas.Session {
  return { ...caller, auth: api.settings.auth };
}
