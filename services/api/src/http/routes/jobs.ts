// Reading and steering one job, and answering its phases.
import type * as http from '@helix/client';
import type { Budget, Result } from '@helix/model';
import { withUnpacked } from '../../archive/unpack.ts';
import type { Api } from '../../jobs/api.ts';
import { resumeWith, sendCommand, stopAndWait } from '../../jobs/commands.ts';
import { findJob, findPhase, findRecord } from '../../jobs/lookup.ts';
import { storeFix } from '../../jobs/manual-fix.ts';
import { checkForwardedEnv } from '../../jobs/submit/safeguards.ts';
import { confinementOf, folderKey, locateProject, uploadKey } from '../../jobs/submit/source.ts';
import { attemptViews } from '../../jobs/views/attempts.ts';
import { jobView } from '../../jobs/views/job.ts';
import { HttpError } from '../../web/http-error.ts';
import type { Call } from '../../web/route.ts';

export async function viewJob({ store, files }: Api, jobId: string): Promise<http.Job> {
  return jobView(await findJob(store, jobId), files);
}

export async function latestJob({
  api,
  caller,
  input,
}: Call<http.LatestJobQuery>): Promise<http.Job> {
  const given = input.project_path ?? input.key;
  if (given === undefined) throw new HttpError(422, 'Give project_path or key.');
  const key = input.project_path
    ? folderKey(api, await locateProject(confinementOf(api, caller.role === 'admin'), given))
    : uploadKey(given);
  const record = await api.store.latestJob(key);
  if (!record) throw new HttpError(404, `${given} has no job yet. Start one with \`helix run\`.`);
  return viewJob(api, record.id);
}

export async function stopJob({ api, caller, param, signal }: Call): Promise<http.StopReply> {
  const { store } = api;
  const { id, completedAt } = await findRecord(store, param('job'));
  if (completedAt !== null) return { status: 'already_stopped', job_id: id };
  const changed = await stopAndWait(store, id, caller.name, signal);
  return { status: changed ? 'cancelled' : 'already_stopped', job_id: id };
}

export async function pauseJob({ api, caller, param }: Call): Promise<http.Job> {
  const { id } = await findRecord(api.store, param('job'));
  await sendCommand(api.store, { kind: 'pause', jobId: id, by: caller.name });
  return viewJob(api, id);
}

export async function resumeJob(call: Call<http.ResumeRequest>): Promise<http.Job> {
  const { api, caller, input } = call;
  const { id } = await findRecord(api.store, call.param('job'));
  await resumeWith(api, id, {
    by: caller.name,
    isAdmin: caller.role === 'admin',
    budget: newBudget(input),
    env: input.env,
  });
  return viewJob(api, id);
}

export async function tellAgent(call: Call<http.TellRequest>): Promise<http.Job> {
  const { api, caller, input } = call;
  const { id: jobId } = await findRecord(api.store, call.param('job'));
  const { text, phase = null, attempt, env } = input;
  checkForwardedEnv(api.settings, caller.role === 'admin', env);
  // The services may have been restarted while the question waited, and have lost the agent's key.
  await api.forwardedEnv.during(jobId, api.settings.handedOver.has(jobId) ? null : env, () =>
    sendCommand(api.store, { kind: 'tell', jobId, phase, text, attempt, by: caller.name }),
  );
  return viewJob(api, jobId);
}

function newBudget({ budget_usd: usd, budget_tokens: tokens }: http.ResumeRequest): Budget | null {
  return usd || tokens ? { ...(usd && { usd }), ...(tokens && { tokens }) } : null;
}

export async function listAttempts({ api, param }: Call): Promise<http.Attempt[]> {
  const stored = await findJob(api.store, param('job'));
  return attemptViews(api, stored, findPhase(stored, param('phase')));
}

export async function decide(
  { api, caller, input, param }: Call<http.DecisionRequest>,
  fixed: Result | null = null,
): Promise<http.Job> {
  const stored = await findJob(api.store, param('job'));
  await sendCommand(api.store, {
    kind: 'decide',
    jobId: stored.job.id,
    phase: findPhase(stored, param('phase')).record.id,
    action: input.action,
    message: input.message ?? null,
    attempt: input.attempt,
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
