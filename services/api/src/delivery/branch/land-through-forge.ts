// Lands a pull request. The forge makes the merge, under its own protections. It can pin the head but
// not the target, so what it has made is compared with the tree that passed, and checked if it differs.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Join } from '@helix/model';
import { type Clone, joinCommit } from '@helix/workspace';
import type { Forge, PullRequest } from '../../forge/forge.ts';
import { openClone } from '../../jobs/branches/branch-jobs.ts';
import { branchMoved, type Delivery, DeliveryError } from './delivery.ts';
import { tidyUp } from './land.ts';
import { deliverPullRequest, forgeFor, postStatuses } from './pull-request.ts';

/** A forge learns of a push a moment after it has taken it. */
const MERGE_TRIES = 6;
const RETRY_MS = 1000;

interface Landing extends Delivery {
  forge: Forge;
  clone: Clone;
  join: Join;
  branch: string;
  target: string;
}

export async function landThroughForge(delivery: Delivery): Promise<void> {
  const { api, repo, commit, outputs } = delivery;
  const { branch = '', target = '', continues, pullRequest } = repo;
  const [join, opened] = [continues?.join, pullRequest?.opened];
  if (!join || !opened) throw new Error('The landing has no merge.');
  const [forge, clone] = [await forgeFor(delivery), await openClone(api, repo)];
  const landing = { ...delivery, forge, clone, join, branch, target };
  await clone.load(api.files, repo.base, commit);

  let pull = await forge.pull(opened.number);
  if (pull.state === 'open') pull = await merge(landing, pull);
  if (pull.mergeCommit === null) throw new Error(`The pull request ${pull.url} was closed.`);
  const tip = await clone.remoteTip(target);
  const isChecked = (await clone.treeOf(pull.mergeCommit)) === commit.treeId;
  if (!isChecked && !join.isMerged) {
    throw new DeliveryError(
      'branch_moved',
      `The forge merged other files into ${target} than were checked.`,
    );
  }
  await tidyUp(() => clone.remove(branch, pull.head));
  if (!isChecked) return proposeMending(landing, pull);
  await tidyUp(() => clone.removeFromRemote(branch, pull.head));

  const landed = { from: branch, onto: target, commit: pull.mergeCommit };
  Object.assign(outputs, { branch: target, landed });
  if (tip !== null) await tidyUp(() => catchUp(clone, target, tip));
}

async function merge(landing: Landing, pull: PullRequest): Promise<PullRequest> {
  const { forge, clone, join, repo, commit, target } = landing;
  // The branch gets the merge too if an agent has mended it, or the forge wants it up to date.
  const joined = await joinCommit(clone, repo, { ...join, squash: false }, commit, 'head');
  const hasJoined = (await clone.remoteTip(landing.branch)) === joined;
  let head = commit.treeId === join.cleanTree && !hasJoined ? join.head : joined;
  const [title = '', ...body] = join.message.trim().split('\n');
  const words = { title: `${title} (#${pull.number})`, message: body.join('\n').trim() };

  for (let tries = 1; tries <= MERGE_TRIES; tries++) {
    await pushHead(landing, head);
    if ((await clone.remoteTip(target)) !== repo.base.id) throw branchMoved(target);
    await postStatuses(forge, landing.stored, head);
    const outcome = await forge.merge(pull.number, { head, squash: join.squash, ...words });
    if (outcome.kind === 'merged') return forge.pull(pull.number);
    if (outcome.kind === 'refused') {
      throw new Error(`The forge does not let ${pull.url} be merged: ${outcome.reason}`);
    }
    await sleep(RETRY_MS);
    if (tries > 1) head = joined;
  }
  throw new Error(`The forge says that ${pull.url} is out of date, although no branch has moved.`);
}

/** `landed` is a tip that has been merged, and may thus be replaced. */
async function pushHead(
  { api, clone, repo, commit, branch }: Landing,
  head: string,
  landed?: string,
): Promise<void> {
  const tip = await clone.remoteTip(branch);
  if (tip === head) return;
  if (tip !== null && tip !== landed && !(await clone.contains(head, tip)))
    throw branchMoved(branch);
  await clone.pushLfsObjects(api.files, repo.base, commit);
  await clone.push(branch, head, tip ?? '');
}

/** What the forge merged has failed the gates. The agent's fix lands through a pull request of its own. */
async function proposeMending(landing: Landing, merged: PullRequest): Promise<never> {
  const { clone, repo, join, commit, target } = landing;
  const head = await joinCommit(clone, repo, join, commit);
  // The branch is replaced and not deleted: a forge may learn of a deletion late, and close the new pull request.
  await pushHead(landing, head, merged.head);
  await deliverPullRequest({ ...landing, repo: { ...repo, pullRequest: {} } }, head);
  const { url } = landing.outputs.pullRequest ?? {};
  throw new DeliveryError(
    'branch_moved',
    `${target} failed the gates after the merge. ${url} mends it.`,
  );
}

/** The user's own copy of the target follows, if that is a fast-forward and touches no edit of theirs. */
async function catchUp(clone: Clone, target: string, tip: string): Promise<void> {
  const local = await clone.localTip(target);
  if (local !== null && (await clone.contains(tip, local))) await clone.move(target, local, tip);
}
