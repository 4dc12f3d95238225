import path from 'node:path';
import type { Repo } from '@helix/model';
import { listSome } from '@helix/text';
import { misconfigured, refused, rejection } from '../failures.ts';
import { Checkout } from '../git/checkout.ts';
import { restoreDraft } from '../git/draft.ts';
import { RepoError } from '../git/git.ts';
import type { Opened } from '../workspace.ts';
import { RepoWorkspace } from './repo-workspace.ts';
import type { WorkspaceOptions, WorkspaceSpec } from './workspace-spec.ts';

/** Checks the task's code out. Work also gets it set up. */
export async function openRepoWorkspace(
  spec: WorkspaceSpec,
  repo: Repo,
  options: WorkspaceOptions,
): Promise<Opened> {
  const { task, context } = spec;
  const hasAgent = task.kind === 'work' && task.phase.work?.kind === 'agent';
  const fail = (message: string): Opened =>
    refused(rejection(task, context, { message, blame: 'final' }));

  let checkout;
  try {
    checkout = await checkOut(spec, repo, options);
  } catch (error) {
    if (error instanceof RepoError) return misconfigured(error.message);
    throw error;
  }
  if (checkout.conflicts.size > 0 && !hasAgent) {
    return fail(
      `The phases before "${task.phase.id}" changed ${listSome([...checkout.conflicts.keys()])} in ways ` +
        'that conflict. Join them in a phase with an agent, or make one depend on the other.',
    );
  }

  const workspace = await RepoWorkspace.open(spec, repo, checkout);
  if (task.kind !== 'work') return { kind: 'ready', workspace };
  const prepared = await workspace.prepareTree();
  if (prepared.kind === 'ready') return { kind: 'ready', workspace };
  if (prepared.misconfigured) return misconfigured(prepared.message);
  // If earlier work or a conflict broke the set-up, the agent is the one who can mend it.
  if (!hasAgent || checkout.current === repo.base.treeId) return fail(prepared.message);
  context.log.write(`${prepared.message}\n`);
  return { kind: 'ready', workspace };
}

async function checkOut(
  { task, context, root, result, draft }: WorkspaceSpec,
  repo: Repo,
  { reuse, leaveOut }: WorkspaceOptions,
): Promise<Checkout> {
  const place = { folder: path.join(root, 'repo'), gitDir: path.join(root, 'git') };
  const checkout = await Checkout.create(place, repo.base, context);
  const { heads } = task;
  const code = result?.code;
  const open = task.phase.inherits?.result?.code.commit.conflicts;
  const write = (): Promise<void> =>
    code && task.kind !== 'work'
      ? checkout.showResult(code)
      : checkout.mergeHeads(heads, { previous: code, open, leaveOut });
  await (reuse ? reuse.layOut(checkout, { heads, code }, write) : write());
  if (repo.hidden && task.kind === 'work') {
    const hidden = await context.files.getTree(repo.hidden);
    await checkout.view.conceal(
      new Set(hidden.map((entry) => entry.path)),
      repo.visibleBase ?? repo.base,
    );
  }
  if (draft) await restoreDraft(checkout, draft, context);
  await checkout.view.share();
  return checkout;
}
