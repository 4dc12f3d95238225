import type { Repo } from '@helix/model';
import { Clone, isBranchName, isUrl, RepoError } from '@helix/workspace';
import { ForgeError } from '../../forge/forge.ts';
import type { Api } from '../api.ts';
import { JobError } from '../job-error.ts';
import { openClone } from './branch-jobs.ts';
import { forgeOf, type HandedOver } from './forge-of.ts';

/** Refuses a job whose result could not be delivered, before anything is paid for. */
export async function checkDestination(
  api: Api,
  repo: Repo | null | undefined,
  { env, resumes }: { env: HandedOver; resumes: boolean },
): Promise<void> {
  if (!repo || repo.continues?.lands) return;
  await asJobErrors(async () => {
    if (repo.branch !== undefined && !repo.continues)
      await checkBranch(api, repo, repo.branch, resumes);
    if (repo.pullRequest) await checkPullRequest(api, repo, env);
  });
}

/** What git or a forge objects to is the caller's to put right. */
export async function asJobErrors<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof RepoError) throw new JobError('invalid', error.message);
    if (error instanceof ForgeError) throw new JobError('unavailable', error.message);
    throw error;
  }
}

async function checkBranch(api: Api, repo: Repo, branch: string, resumes: boolean): Promise<void> {
  if (!(await isBranchName(branch))) {
    throw new JobError('invalid', `git takes no branch named ${JSON.stringify(branch)}.`);
  }
  // The branch of a resumed job may be its own.
  if (resumes) return;
  const clone = await openClone(api, repo);
  const names = await clone.git.lines([
    'for-each-ref',
    '--format=%(refname:strip=2)',
    'refs/heads',
  ]);
  const inTheWay = names.find(
    (it) => `${it}/`.startsWith(`${branch}/`) || branch.startsWith(`${it}/`),
  );
  const taken = inTheWay ?? ((await clone.remoteTip(branch)) && branch);
  if (!taken) return;
  throw new JobError(
    'conflict',
    `There is a branch "${taken}" already. Choose another name, or add to a job's branch with --from JOB.`,
  );
}

async function checkPullRequest(api: Api, repo: Repo, env: HandedOver): Promise<void> {
  const forge = await forgeOf(api, repo, env);
  // This also shows that the forge answers, and takes the token.
  const usual = await forge.defaultBranch();
  const { target = usual } = repo;
  if (isUrl(repo.source) || (await (await Clone.at(repo.source, repo)).remoteTip(target))) return;
  throw new JobError(
    'invalid',
    `A pull request would go to ${target}, which ${forge.url} does not have. Push that branch first.`,
  );
}
