import * as schemas from '@helix/client/schemas';
import * as z from 'zod';
import { isoTime } from '../../jobs/views/format.ts';
import { packBackup } from '../../maintenance/backup.ts';
import { OWNER } from '../../web/access.ts';
import { HttpError } from '../../web/http-error.ts';
import type { TokenRecord } from '../../web/named-tokens.ts';
import { type Call, route, type Route, sendDownload } from '../../web/route.ts';
import { describeApi } from '../openapi.ts';

/** The routes for whoever runs HELIX. `allRoutes` gives the table that these are a part of. */
export function operationsRoutes(allRoutes: () => Route[]): Route[] {
  return [
    route({
      method: 'get',
      path: '/openapi.json',
      summary: 'Read this description of the API',
      role: 'viewer',
      output: z.record(z.string(), z.unknown()),
      handle: ({ api }) => describeApi(allRoutes(), api.build.version),
    }),
    route({
      method: 'get',
      path: '/metrics',
      summary: 'Read metrics in the format of Prometheus',
      role: 'viewer',
      output: 'text/plain',
      handle: async (call) => (await import('./metrics.ts')).sendMetrics(call),
    }),
    route({
      method: 'get',
      path: '/helix/tokens',
      summary: 'List the named tokens',
      role: 'admin',
      output: z.array(schemas.NamedToken),
      handle: listTokens,
    }),
    route({
      method: 'post',
      path: '/helix/tokens',
      summary: 'Make a named token',
      role: 'admin',
      input: schemas.TokenRequest,
      output: schemas.NewToken,
      handle: createToken,
    }),
    route({
      method: 'delete',
      path: '/helix/tokens/:name',
      summary: 'Revoke a named token',
      role: 'admin',
      output: schemas.NamedToken,
      handle: revokeToken,
    }),
    route({
      method: 'post',
      path: '/helix/gc',
      summary: 'Remove old jobs, and the files that nothing needs',
      role: 'admin',
      input: schemas.CollectRequest,
      output: schemas.Collected,
      handle: ({ api, caller, input }) => api.collector.collectOnce(input, caller.name),
    }),
    route({
      method: 'post',
      path: '/helix/verify',
      summary: 'Name the stored files that are missing or damaged',
      role: 'admin',
      output: schemas.Verified,
      handle: ({ api }) => api.collector.verify(),
    }),
    route({
      method: 'get',
      path: '/helix/backup',
      summary: 'Download all jobs and their files',
      role: 'admin',
      output: 'application/gzip',
      handle: sendBackup,
    }),
  ];
}

async function listTokens({ api }: Call): Promise<schemas.NamedToken[]> {
  return (await api.access.tokens.list()).map(tokenView);
}

async function createToken(call: Call<schemas.TokenRequest>): Promise<schemas.NewToken> {
  const { api, caller } = call;
  const { name, role } = call.input;
  if (name === OWNER.name) {
    throw new HttpError(409, `"${name}" stands for HELIX_TOKEN. Use another name.`);
  }
  const made = await api.access.tokens.create(name, role, caller.name);
  api.settings.logger.info({ tokenName: name, role, by: caller.name }, 'A token was made');
  return { ...tokenView(made), token: made.token };
}

async function revokeToken({ api, caller, param, response }: Call): Promise<schemas.NamedToken> {
  const name = param('name');
  const revoked = await api.access.tokens.revoke(name);
  if (!revoked) throw new HttpError(404, `There is no token "${name}". See \`helix token list\`.`);
  api.access.closeLapsed(response);
  api.settings.logger.info({ tokenName: name, by: caller.name }, 'A token was revoked');
  return tokenView(revoked);
}

function tokenView({ name, role, createdAt, createdBy }: TokenRecord): schemas.NamedToken {
  return { name, role, created_at: isoTime(createdAt), created_by: createdBy };
}

async function sendBackup(call: Call): Promise<void> {
  const { api, caller } = call;
  await sendDownload(call, 'helix-backup.tar.gz', 'application/gzip', packBackup(api));
  api.settings.logger.info({ by: caller.name }, 'A backup was sent');
}
