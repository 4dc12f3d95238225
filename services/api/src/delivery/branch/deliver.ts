import { joinCommit, publishBranch } from '@helix/workspace';
import { clonesFolder, openClone } from '../../jobs/branches/branch-jobs.ts';
import { branchMoved, type Delivery, step } from './delivery.ts';
import { land } from './land.ts';
import { landThroughForge } from './land-through-forge.ts';
import { deliverPullRequest } from './pull-request.ts';

/** Puts a job's commit where its repository's `Destination` says. Throws a `DeliveryError`. */
export async function deliver(delivery: Delivery): Promise<void> {
  const { base, continues, pullRequest } = delivery.repo;
  if (continues?.lands) {
    return step('not_landed', () => (pullRequest ? landThroughForge : land)(delivery));
  }
  const head = await step('branch_not_made', () =>
    (continues ? extendBranch : makeBranch)(delivery),
  );
  if (!pullRequest || (head === base.id && !continues)) return;
  await step('pull_request_failed', () => deliverPullRequest(delivery, head));
}

async function makeBranch({ api, stored, repo, commit, outputs }: Delivery): Promise<string> {
  const { id } = stored.job;
  const options = { clones: clonesFolder(api.settings.home) };
  // In two steps, so that a job whose push fails still knows its branch.
  const local = { ...repo, push: null };
  outputs.branch = (await publishBranch(api.files, local, commit, id, options)).branch;
  if (repo.push !== null) {
    await step('push_failed', () => publishBranch(api.files, repo, commit, id, options));
  }
  return commit.id;
}

/** Moves a follow-up's branch forward, and never past a commit that somebody else has added. */
async function extendBranch({ api, repo, commit, outputs }: Delivery): Promise<string> {
  const { base, branch = '', continues } = repo;
  const clone = await openClone(api, repo);
  await clone.load(api.files, base, commit);
  const head = continues?.join ? await joinCommit(clone, repo, continues.join, commit) : commit.id;
  const lacksHead = async (tip: string | null): Promise<boolean> => {
    if (tip === null) return true;
    if (await clone.contains(tip, head)) return false;
    if (await clone.contains(head, tip)) return true;
    throw branchMoved(branch);
  };

  const local = await clone.localTip(branch);
  const remote = await step('push_failed', () => clone.remoteTip(branch));
  const tips = [local, remote].filter((tip) => tip !== null);
  const haveBase = await Promise.all(tips.map((tip) => clone.contains(tip, base.id)));
  // Somebody has taken commits off the branch, which a fast-forward would bring back.
  if (tips.length > 0 && !haveBase.includes(true)) throw branchMoved(branch);
  const isLocalBehind = !clone.isCopy && (await lacksHead(local));
  // The remote comes first. The other way round, a lost race would leave the two diverged.
  if (clone.remote !== null) {
    await step('push_failed', async () => {
      if (!(await lacksHead(remote))) return;
      await clone.pushLfsObjects(api.files, base, commit);
      await clone.push(branch, head).catch(async (error: unknown) => {
        if (await lacksHead(await clone.remoteTip(branch))) throw error;
      });
    });
  }
  if (isLocalBehind && !(await clone.move(branch, local, head))) throw branchMoved(branch);
  outputs.branch = branch;
  return head;
}
