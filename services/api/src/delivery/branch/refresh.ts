import { isDiskFull } from '@helix/files';
import type { RefreshTask, TaskResult } from '@helix/model';
import { compilePhases } from '@helix/project';
import { isRedisAway } from '@helix/store';
import { messageOf } from '@helix/text';
import type { Api } from '../../jobs/api.ts';
import { refuseForgeTokens, withSafeguards } from '../../jobs/submit/safeguards.ts';
import { freezeFolder } from '../../jobs/submit/source.ts';

/** Loads a follow-up or a landing anew, on the branch as it is now, with its submitter's rights. */
export async function refresh(api: Api, { jobId }: RefreshTask): Promise<TaskResult> {
  const round = await api.store.readJob(jobId);
  const folder = round?.job.origin.folder;
  if (!round || !folder) return { kind: 'misconfigured', reason: "The job's folder is gone." };
  const isAdmin = !round.plan.sandbox?.isLocked;
  const env = api.settings.handedOver.get(jobId);
  try {
    const { plan } = await freezeFolder(api, { project_path: folder, env, round }, isAdmin);
    refuseForgeTokens(api.settings, plan);
    const { projects, phases } = withSafeguards(
      plan,
      folder,
      { isAdmin, optsOut: false },
      api.settings,
    );
    return { kind: 'finished', plan: { projects, phases: compilePhases(phases) } };
  } catch (error) {
    // Neither is the job's fault, so the task is sent again.
    if (isDiskFull(error) || isRedisAway(error)) throw error;
    return { kind: 'misconfigured', reason: messageOf(error) };
  }
}
