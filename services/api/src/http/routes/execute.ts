import { randomBytes } from 'node:crypto';
import type * as http from '@helix/client';
import { digest } from '@helix/model';
import { findJob } from '../../jobs/lookup.ts';
import { checkRepeatable, frozenProjectOf } from '../../jobs/submit/rerun.ts';
import { gatherReuse } from '../../jobs/submit/reuse.ts';
import {
  freezeFolder,
  freezeUpload,
  type FrozenProject,
  listOf,
} from '../../jobs/submit/source.ts';
import { submitJob } from '../../jobs/submit/submit-job.ts';
import { planPreview } from '../../jobs/views/plan.ts';
import type { Call } from '../../web/route.ts';
import { viewJob } from './jobs.ts';
import { holderOf, readBench } from './lab.ts';

type Options = Pick<http.ExecuteRequest, 'resume' | 'redo' | 'env' | 'no_sandbox' | 'bench' | 'by'>;

export function executeFolder(call: Call<http.ExecuteRequest>): Promise<http.Job> {
  return execute(call, call.input.project_path, () =>
    freezeFolder(call.api, call.input, call.caller.role === 'admin'),
  );
}

export function executeUpload(call: Call<http.UploadQuery>): Promise<http.Job> {
  return execute(call, call.input.key ?? call.input.name ?? '', () =>
    freezeUpload(call.api, call.request, call.input, call.caller.role === 'admin'),
  );
}

export async function rerunJob(call: Call<http.RerunRequest>): Promise<http.Job> {
  const stored = await findJob(call.api.store, call.param('job'));
  const { name: bench, by } = stored.job.origin.bench ?? {};
  const input = { ...call.input, bench, by, no_sandbox: stored.plan.sandbox?.confines === 'none' };
  return execute({ ...call, input }, stored.job.id, async () => {
    await checkRepeatable(call.api, stored);
    return frozenProjectOf(call.api, stored, call.caller.role === 'admin');
  });
}

export async function planFolder(call: Call<http.ExecuteRequest>): Promise<http.PlanPreview> {
  const project = await freezeFolder(call.api, call.input, call.caller.role === 'admin');
  return planPreview(project, await gatherReuse(call.api, project));
}

export async function planUpload(call: Call<http.UploadQuery>): Promise<http.PlanPreview> {
  const project = await freezeUpload(
    call.api,
    call.request,
    call.input,
    call.caller.role === 'admin',
  );
  return planPreview(project, await gatherReuse(call.api, project));
}

export async function paramsOfFolder({
  api,
  caller,
  input,
}: Call<http.ExecuteRequest>): Promise<http.ProjectParams> {
  return paramsOf(await freezeFolder(api, { ...input, onlyChecks: true }, caller.role === 'admin'));
}

export async function paramsOfUpload({
  api,
  caller,
  input,
  request,
}: Call<http.UploadQuery>): Promise<http.ProjectParams> {
  return paramsOf(
    await freezeUpload(api, request, { ...input, onlyChecks: true }, caller.role === 'admin'),
  );
}

function paramsOf({ plan }: FrozenProject): http.ProjectParams {
  const { name: project, description, needsRequest = false, params = [] } = plan;
  const declared = params.map(({ value: _value, ...param }) => param);
  return { project, description, requires_request: needsRequest, params: declared };
}

/** Makes a job of what `freeze` gives. `subject` tells requests with the same idempotency key apart. */
export async function execute(
  { api, caller, input, request }: Call<Options>,
  subject: string,
  freeze: () => Promise<FrozenProject>,
): Promise<http.Job> {
  let jobId = randomBytes(6).toString('hex');
  const idempotencyKey = request.get('idempotency-key');
  if (idempotencyKey) {
    // A key that is used again for another project must not answer with the first one's job.
    jobId = await api.store.bindKey(digest([caller.name, subject, idempotencyKey]), jobId);
    if (await api.store.readRecord(jobId)) return viewJob(api, jobId);
  }

  const resumes = Boolean(input.resume) || listOf(input.redo) !== undefined;
  const bench = input.bench ? await readBench(api.store, input.bench) : null;
  const project = await freeze().catch(async (error: unknown) => {
    // The twin of this request may have made the job meanwhile, and so have changed what is allowed.
    if (idempotencyKey && (await api.store.readRecord(jobId))) return null;
    throw error;
  });
  if (!project) return viewJob(api, jobId);
  await submitJob(api, {
    jobId,
    project,
    by: caller.name,
    isAdmin: caller.role === 'admin',
    noSandbox: input.no_sandbox ?? false,
    env: input.env,
    resumes,
    ...(bench && { bench: { name: bench.name, by: holderOf(caller, input.by) } }),
  });
  return viewJob(api, jobId);
}
