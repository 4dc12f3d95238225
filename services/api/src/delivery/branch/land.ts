import { type Clone, joinCommit } from '@helix/workspace';
import { openClone } from '../../jobs/branches/branch-jobs.ts';
import { branchMoved, type Delivery } from './delivery.ts';

/** Moves the target to the tree that has passed the gates, if it is still where the merge began. */
export async function land(delivery: Delivery): Promise<void> {
  const { api, repo, commit, outputs } = delivery;
  const { base, branch = '', target = '', continues } = repo;
  const join = continues?.join;
  if (!join) throw new Error('The landing has no merge.');
  const clone = await openClone(api, repo);
  await clone.load(api.files, base, commit);
  const landed = await joinCommit(clone, repo, join, commit);

  const tip = await targetTip(clone, target);
  if (tip === null || !(await clone.contains(tip, landed))) {
    if (tip !== base.id) throw branchMoved(target);
    if (((await clone.tip(branch)) ?? join.head) !== join.head) throw branchMoved(branch);
    if (!(await moveTarget(delivery, clone, landed))) throw branchMoved(target);
  }
  Object.assign(outputs, {
    branch: target,
    landed: { from: branch, onto: target, commit: landed },
  });
  // A branch that was pushed stays on the remote, whose target does not have the work yet.
  await tidyUp(() =>
    clone.isCopy ? clone.removeFromRemote(branch, join.head) : clone.remove(branch, join.head),
  );
}

/** The work has landed, whatever becomes of this. */
export async function tidyUp(work: () => Promise<unknown>): Promise<void> {
  await work().catch(() => undefined);
}

function targetTip(clone: Clone, target: string): Promise<string | null> {
  return clone.isCopy ? clone.remoteTip(target) : clone.localTip(target);
}

async function moveTarget(
  { api, repo, commit }: Delivery,
  clone: Clone,
  to: string,
): Promise<boolean> {
  const { base, target = '' } = repo;
  if (!clone.isCopy) return clone.move(target, base.id, to);
  try {
    await clone.pushLfsObjects(api.files, base, commit);
    await clone.push(target, to, base.id);
    return true;
  } catch (error) {
    if ((await clone.remoteTip(target)) === base.id) throw error;
    return false;
  }
}
