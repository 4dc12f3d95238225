import { asWritten } from '@helix/model';
import type { StoredJob } from '@helix/store';
import { checkPush, checkRepository } from '../allowed-roots.ts';
import type { Api } from '../api.ts';
import { JobError } from '../job-error.ts';
import { confinementOf, type FrozenProject, locateProject } from './source.ts';

/**
 * The project as an earlier job got it, so that no flag is forgotten and no later edit slips in.
 * Whoever runs it again may have fewer rights than its first submitter, and is held to their own.
 */
export async function frozenProjectOf(
  api: Api,
  { job, plan, phases }: StoredJob,
  isAdmin: boolean,
): Promise<FrozenProject> {
  const { folder, projectKey, homeId } = job.origin;
  if (job.completedAt === null) throw new JobError('conflict', `Job ${job.id} has not ended.`);
  if (folder !== null && homeId !== api.settings.homeId) {
    throw new JobError('conflict', `Job ${job.id} ran on a folder of another API. Ask that one.`);
  }
  const confinement = confinementOf(api, isAdmin);
  if (folder !== null) await locateProject(confinement, folder);
  for (const { repo } of Object.values(plan.projects)) {
    if (!repo) continue;
    checkRepository(confinement, repo.source);
    checkPush(confinement, repo);
  }
  const own = phases.filter(({ record }) => record.parent === null);
  return {
    plan: { ...plan, phases: own.map(({ definition }) => asWritten(definition)) },
    warnings: [],
    key: projectKey,
    folder,
  };
}
