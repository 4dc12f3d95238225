import type * as http from '@helix/client';
import * as schemas from '@helix/client/schemas';
import path from 'node:path';
import { formatProblem, grantTrust, reviewTrust, revokeTrust } from '@helix/project';
import { identifyRepository, isUrl, readRepoSettings, RepoError } from '@helix/workspace';
import { checkRepository } from '../../jobs/allowed-roots.ts';
import type { Api } from '../../jobs/api.ts';
import { HttpError } from '../../web/http-error.ts';
import { type Call, route, type Route } from '../../web/route.ts';

export const TRUST_ROUTES: Route[] = [
  route({
    method: 'get',
    path: '/helix/trust',
    summary: "Show the keys of a repository's .helix.yaml that need trust",
    role: 'admin',
    input: schemas.TrustQuery,
    output: schemas.Trust,
    handle: ({ api, input }) => review(api, input),
  }),
  route({
    method: 'post',
    path: '/helix/trust',
    summary: "Trust those keys of a repository's .helix.yaml",
    role: 'admin',
    input: schemas.TrustRequest,
    output: schemas.Trust,
    handle: grant,
  }),
  route({
    method: 'delete',
    path: '/helix/trust',
    summary: 'Forget all that was trusted in a repository',
    role: 'admin',
    input: schemas.RevokeTrustRequest,
    output: schemas.RevokedTrust,
    handle: revoke,
  }),
];

async function review(api: Api, { repo, base, dirty }: http.TrustRequest): Promise<http.Trust> {
  const request = { source: sourceOf(api, repo), base: base ?? null, dirty: dirty ?? false };
  const reviewed = await reviewTrust(readRepoSettings, request, api.settings);
  if (reviewed.kind === 'reviewed') return reviewed.trust;
  if (reviewed.kind === 'unreadable') throw new HttpError(422, reviewed.reason);
  throw new HttpError(422, reviewed.problems.map(formatProblem).join('\n'), reviewed.problems);
}

async function grant({ api, caller, input }: Call<http.TrustRequest>): Promise<http.Trust> {
  const trust = await review(api, input);
  const { repository, hash } = trust;
  if (input.hash && input.hash !== hash) {
    throw new HttpError(409, 'The keys have changed since they were shown. Review them again.');
  }
  api.settings.logger.info({ repository, hash, by: caller.name }, 'A repository was trusted');
  return grantTrust(api.settings.home, trust);
}

async function revoke(call: Call<http.RevokeTrustRequest>): Promise<http.RevokedTrust> {
  const { api, caller, input } = call;
  const repository = await identifyRepository(sourceOf(api, input.repo)).catch((error: unknown) => {
    throw error instanceof RepoError ? new HttpError(422, error.message) : error;
  });
  api.settings.logger.info({ repository, by: caller.name }, 'Trust in a repository was revoked');
  return { repository, revoked: revokeTrust(api.settings.home, repository) };
}

function sourceOf({ settings }: Api, repo: string): string {
  const source = isUrl(repo) ? repo : path.resolve(repo);
  checkRepository(settings, source);
  return source;
}
