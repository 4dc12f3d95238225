import type * as http from '@helix/client';
import type { Result } from '@helix/model';
import { withUnpacked } from '../archive/unpack.ts';
import { HttpError } from '../http/http-error.ts';
import type { Call } from '../http/route.ts';
import { storeFix } from '../submit/hand-fix.ts';
import { attemptViews } from '../views/attempts.ts';
import { viewJob } from './jobs.ts';
import { command, findJob, findPhase } from './lookup.ts';

export async function listAttempts({ api, param }: Call): Promise<http.Attempt[]> {
  const stored = await findJob(api.store, param('job'));
  return attemptViews(stored, findPhase(stored, param('phase')), api.files);
}

export async function decide(
  { api, caller, input, param }: Call<http.DecisionRequest>,
  fixed: Result | null = null,
): Promise<http.Job> {
  const stored = await findJob(api.store, param('job'));
  await command(api.store, {
    kind: 'decide',
    jobId: stored.job.id,
    phase: findPhase(stored, param('phase')).record.id,
    action: input.action,
    message: input.message ?? null,
    tree: fixed?.tree ?? null,
    code: fixed?.code,
    by: caller.name,
  });
  return viewJob(api, stored.job.id);
}

/** The body is a result that a person has fixed by hand. */
export async function decideWithOutput(call: Call<http.DecisionRequest>): Promise<http.Job> {
  const { api, param } = call;
  if (call.input.action !== 'retry') {
    throw new HttpError(422, `Only "retry" takes an archive. Send "${call.input.action}" as JSON.`);
  }
  const stored = await findJob(api.store, param('job'));
  const phase = findPhase(stored, param('phase'));
  const fixed = await withUnpacked(call.request, api.settings, 'output', (folder) =>
    storeFix(api, stored, phase, folder),
  );
  return decide(call, fixed);
}
