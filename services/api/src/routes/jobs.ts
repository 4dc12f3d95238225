import type * as http from '@helix/client';
import type { Budget } from '@helix/model';
import type { Api } from '../api.ts';
import { HttpError } from '../http/http-error.ts';
import type { Call } from '../http/route.ts';
import { agentsOnPath } from '../submit/hand-over.ts';
import { folderKey, locateProject, uploadKey } from '../submit/source.ts';
import { jobSummary, jobView } from '../views/job.ts';
import { JobWatch } from './job-watch.ts';
import { command, findJob, findRecord } from './lookup.ts';

/** Long enough for processes to be ended and the last results to be published. */
const STOP_WAIT_MS = 8000;

export async function viewJob({ store, files }: Api, jobId: string): Promise<http.Job> {
  return jobView(await findJob(store, jobId), files);
}

export async function listJobs({
  api,
  input,
}: Call<{ limit: number; offset: number }>): Promise<http.JobSummary[]> {
  if (input.limit === 0) return [];
  return (await api.store.listJobs(input.limit, input.offset)).map(jobSummary);
}

export async function latestJob({ api, input }: Call<http.LatestJobQuery>): Promise<http.Job> {
  const given = input.project_path ?? input.key;
  if (given === undefined) throw new HttpError(422, 'Give project_path or key.');
  const key = input.project_path
    ? folderKey(api, await locateProject(api, given))
    : uploadKey(given);
  const record = await api.store.latestJob(key);
  if (!record) throw new HttpError(404, `${given} has no job yet. Start one with \`helix run\`.`);
  return viewJob(api, record.id);
}

export async function stopJob({ api, caller, param, signal }: Call): Promise<http.StopReply> {
  const { store } = api;
  const { id, completedAt } = await findRecord(store, param('job'));
  if (completedAt !== null) return { status: 'already_stopped', job_id: id };

  const watch = new JobWatch(store, id, signal);
  try {
    const changed = await command(store, { kind: 'stop', jobId: id, by: caller.name });
    const deadline = Date.now() + STOP_WAIT_MS;
    while (Date.now() < deadline && (await store.readRecord(id))?.completedAt === null) {
      await watch.changes(deadline - Date.now());
    }
    return { status: changed ? 'cancelled' : 'already_stopped', job_id: id };
  } finally {
    watch.close();
  }
}

export async function pauseJob({ api, caller, param }: Call): Promise<http.Job> {
  const { id } = await findRecord(api.store, param('job'));
  await command(api.store, { kind: 'pause', jobId: id, by: caller.name });
  return viewJob(api, id);
}

export async function resumeJob(call: Call<http.ResumeRequest>): Promise<http.Job> {
  const { api, caller, input } = call;
  const { id } = await findRecord(api.store, call.param('job'));
  await resumeWith(api, id, { by: caller.name, budget: newBudget(input), env: input.env });
  return viewJob(api, id);
}

/** Lets a job go on, with the variables that its caller hands over anew. */
export async function resumeWith(
  { store, handOver }: Api,
  jobId: string,
  { by, budget, env }: { by: string; budget: Budget | null; env: http.ResumeRequest['env'] },
): Promise<void> {
  const agents = env?.PATH === undefined ? null : agentsOnPath(env.PATH);
  await handOver.during(jobId, env, () =>
    command(store, { kind: 'resume', jobId, by, budget, agents }),
  );
}

function newBudget({ budget_usd: usd, budget_tokens: tokens }: http.ResumeRequest): Budget | null {
  return usd || tokens ? { ...(usd && { usd }), ...(tokens && { tokens }) } : null;
}
