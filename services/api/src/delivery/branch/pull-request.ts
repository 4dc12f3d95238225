import { gateStatus } from '@helix/model';
import type { StoredJob } from '@helix/store';
import { withoutReferences } from '@helix/text';
import type { Forge } from '../../forge/forge.ts';
import { forgeOf } from '../../jobs/branches/forge-of.ts';
import type { Delivery } from './delivery.ts';
import { describeJob, gatesOf, withSection } from './pull-request-body.ts';

const MAX_STATUSES = 100;
const CAVEATS = {
  passed: '',
  failed: '',
  'not checked': 'Not checked: ',
  'left to a person': 'Approved by a person: ',
};

export function forgeFor({ api, stored, repo }: Delivery): Promise<Forge> {
  return forgeOf(api, repo, api.settings.handedOver.get(stored.job.id));
}

/** Opens the branch's pull request, or adds this job's evidence to the one that is open. */
export async function deliverPullRequest(delivery: Delivery, head: string): Promise<void> {
  const { stored, repo, commit, outputs } = delivery;
  const { job } = stored;
  const { first, lands } = repo.continues ?? {};
  const { issue, opened } = repo.pullRequest ?? {};
  const forge = await forgeFor(delivery);
  const section = describeJob(stored);
  const bodyAfter = (body: string): string => withSection(body, commit.id, section);
  const title = first?.title ?? job.title ?? job.project;

  // A person may have given it another target, under which the forge would open a second one.
  const known = opened && (await forge.pull(opened.number));
  const pull =
    known?.state === 'open'
      ? known
      : await forge.openPull({
          branch: repo.branch ?? `helix/${job.id}`,
          target: repo.target ?? (await forge.defaultBranch()),
          title: lands ? `Mend the merge of "${title}"` : title,
          body: bodyAfter(issue === undefined ? '' : `Closes #${issue}`),
        });
  outputs.pullRequest = { url: pull.url, number: pull.number };
  const body = bodyAfter(pull.body);
  if (body !== pull.body) await forge.setBody(pull.number, body);
  await postStatuses(forge, stored, head);
}

/** Only a job that has passed delivers, and forges have no state for a gate that found nothing to check. */
export async function postStatuses(forge: Forge, stored: StoredJob, commit: string): Promise<void> {
  for (const { name, result } of gatesOf(stored).slice(0, MAX_STATUSES)) {
    const [line = ''] = result.message.split('\n');
    await forge.setStatus(commit, {
      name: `helix/${name}`,
      state: result.passed ? 'success' : 'failure',
      description: withoutReferences(CAVEATS[gateStatus(result)] + line),
    });
  }
}
