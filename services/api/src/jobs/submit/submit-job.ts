import type { Origin } from '@helix/engine';
import { compilePhases } from '@helix/project';
import type { Api } from '../api.ts';
import { queueOf } from '../branches/branch-jobs.ts';
import { checkDestination } from '../branches/check-destination.ts';
import { sendCommand } from '../commands.ts';
import { agentsOnPath } from '../forwarded-env.ts';
import { gatherReuse } from './reuse.ts';
import { checkForwardedEnv, refuseForgeTokens, withSafeguards } from './safeguards.ts';
import type { FrozenProject } from './source.ts';

export interface Submission {
  jobId: string;
  project: FrozenProject;
  /** The name of the caller's token. */
  by: string;
  isAdmin: boolean;
  noSandbox?: boolean;
  /** The variables that a local command hands over. */
  env?: Record<string, string> | null;
  /** Whether it takes over the results of the project's earlier jobs. */
  resumes?: boolean;
  /** False for a job that no list shows. */
  listed?: boolean;
  bench?: Origin['bench'];
}

/** Makes a job of a frozen project, unless there is one with that id already. */
export async function submitJob(api: Api, submission: Submission): Promise<void> {
  const { jobId, project, by, env, resumes = false, listed = true, bench } = submission;
  const { warnings, key: projectKey, folder } = project;
  const { isAdmin } = submission;
  const optsOut = Boolean(submission.noSandbox) || Boolean(project.isUnconfined);
  checkForwardedEnv(api.settings, isAdmin, env);
  refuseForgeTokens(api.settings, project.plan);
  const guarded = withSafeguards(project.plan, folder, { isAdmin, optsOut }, api.settings);
  const plan = { ...guarded, phases: compilePhases(guarded.phases) };
  const repo = plan.projects['']?.repo;
  await checkDestination(api, repo, { env, resumes });
  const reuse = resumes ? await gatherReuse(api, project) : null;
  const agents = env?.PATH ? agentsOnPath(env.PATH) : [];
  const { homeId } = api.settings;
  const origin = { projectKey, homeId, folder, agents, listed, bench, queue: queueOf(repo) };
  // Freezing takes time, in which the twin of this request may have run the job to its end.
  if (await api.store.readRecord(jobId)) return;
  await api.forwardedEnv.during(jobId, env, () =>
    sendCommand(api.store, { kind: 'submit', jobId, plan, origin, reuse, warnings, by }),
  );
}
