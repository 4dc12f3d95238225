// The way of a task to main: starting one, following up, opening its pull request, and landing it.
import * as schemas from '@helix/client/schemas';
import * as z from 'zod';
import { listBranches } from '../../jobs/branches/branch-jobs.ts';
import { findJob } from '../../jobs/lookup.ts';
import { withPullRequest } from '../../jobs/submit/rerun.ts';
import { freezeLanding, freezeTask } from '../../jobs/submit/task.ts';
import { patchOfBranch } from '../../jobs/views/changes.ts';
import { route, type Route } from '../../web/route.ts';
import { execute } from './execute.ts';

export const TASK_ROUTES: Route[] = [
  route({
    method: 'post',
    path: '/helix/tasks',
    summary: 'Have an agent do a task in a repository, or follow up on one',
    role: 'operator',
    input: schemas.TaskRequest,
    output: schemas.Job,
    handle: (call) =>
      execute(call, call.input.task, () =>
        freezeTask(call.api, call.input, call.caller.role === 'admin'),
      ),
  }),
  route({
    method: 'post',
    path: '/helix/jobs/:job/land',
    summary: "Start a job that merges this job's branch, checks the merge, and moves its target",
    role: 'operator',
    input: schemas.LandRequest,
    output: schemas.Job,
    handle(call) {
      const { api, input, caller } = call;
      const job = call.param('job');
      return execute({ ...call, input: { ...input, resume: true } }, `land ${job}`, () =>
        freezeLanding(api, job, input, caller.role === 'admin'),
      );
    },
  }),
  route({
    method: 'post',
    path: '/helix/jobs/:job/pull-request',
    summary: "Start a job that pushes this job's branch, and opens its pull request",
    role: 'operator',
    input: schemas.OpenPullRequest,
    output: schemas.Job,
    async handle(call) {
      const stored = await findJob(call.api.store, call.param('job'));
      return execute(
        { ...call, input: { ...call.input, resume: true } },
        `pull ${stored.job.id}`,
        () => withPullRequest(call.api, stored, call.input.seen, call.caller.role === 'admin'),
      );
    },
  }),
  route({
    method: 'get',
    path: '/helix/jobs/:job/branch-diff',
    summary: 'Read what this job and those that it follows up on changed, as a patch',
    role: 'viewer',
    output: 'text/plain',
    async handle({ api, param, response }) {
      const patch = await patchOfBranch(await findJob(api.store, param('job')), api);
      response.type('text/plain; charset=utf-8').send(patch);
    },
  }),
  route({
    method: 'get',
    path: '/helix/branches',
    summary: 'List the branches of recent jobs that have not been landed',
    role: 'viewer',
    output: z.array(schemas.Branch),
    handle: ({ api }) => listBranches(api),
  }),
];
