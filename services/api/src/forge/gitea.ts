// Gitea, and so Forgejo.
import * as z from 'zod';
import type { FailedCheck, Issue, Labelling, LineComment, MergeRequest } from './forge.ts';
import type { Answer } from './rest-client.ts';
import {
  isSameName,
  LOGIN,
  type MergeRefusal,
  RestForge,
  REVIEW,
  type Review,
  TEXT,
  TIME,
} from './rest-forge.ts';

const EVENT = z.object({
  id: z.number(),
  type: z.string(),
  user: LOGIN,
  body: TEXT,
  created_at: TIME,
  label: z.object({ name: z.string() }).nullish(),
});
const LINE_COMMENT = z.object({
  user: LOGIN,
  body: TEXT,
  path: z.string(),
  diff_hunk: TEXT,
  /** The line's number in the new file, or 0 for a line that was removed. */
  position: z.number(),
});
const STATUS = z.object({
  id: z.number(),
  status: z.string(),
  context: z.string(),
  description: TEXT,
  target_url: TEXT,
});
const TEAM = z.object({
  id: z.number(),
  permission: z.string(),
  units_map: z.record(z.string(), z.string()).nullish(),
});
const WRITING = ['write', 'admin', 'owner'];

/** Gitea writes an empty list as null. */
function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
}

export class Gitea extends RestForge {
  protected readonly pageSize = 'limit=50';

  /**
   * Only an admin may ask for another user's permission, and the collaborators include readers.
   * The assignees are exactly the writers, except that an organization adds its teams' readers.
   */
  async mayWrite(login: string): Promise<boolean> {
    const { client, root } = this;
    const assignees = await client.get(`${root}/assignees`, listOf(LOGIN));
    if (!assignees.some((name) => isSameName(name, login))) return false;
    const listed = await client.send('GET', `${root}/teams`);
    if (listed.status === 405) return true;

    const teams = client.read(listed, listOf(TEAM));
    const writing = teams.filter((it) =>
      WRITING.includes(it.units_map?.['repo.code'] ?? it.permission),
    );
    if (writing.length === teams.length) return true;

    // A team shows its members only to them and to the organization's owners. In doubt, the answer is no.
    for (const { id } of writing) {
      if ((await client.send('GET', `/teams/${id}/members/${login}`)).status === 200) return true;
    }
    const answer = await client.send('GET', `${root}/collaborators/${login}/permission`);
    if (answer.status === 403) return false;
    return WRITING.includes(client.read(answer, z.object({ permission: z.string() })).permission);
  }

  async labelling(issue: Issue, label: string): Promise<Labelling | null> {
    const route = `${this.root}/issues/${issue.number}/timeline?${this.pageSize}`;
    const event = (await this.client.listByNumber(route, listOf(EVENT))).findLast(
      // The event of a label that was taken off has no body.
      (it) => it.type === 'label' && it.body === '1' && isSameName(it.label?.name ?? '', label),
    );
    if (!event) return null;
    return { id: event.id, by: event.user, changedSince: issue.updatedAt > event.created_at };
  }

  async lineComments(number: number, review: number): Promise<LineComment[]> {
    const route = `${this.root}/pulls/${number}/reviews/${review}/comments`;
    return (await this.client.get(route, listOf(LINE_COMMENT))).map((it) => ({
      author: it.user,
      path: it.path,
      line: it.position || null,
      hunk: it.diff_hunk,
      body: it.body,
    }));
  }

  async failedChecks(commit: string): Promise<FailedCheck[]> {
    const page = z.object({ statuses: listOf(STATUS) }).transform(({ statuses }) => statuses);
    const route = `${this.root}/commits/${commit}/status?${this.pageSize}`;
    return (await this.client.listByNumber(route, page))
      .filter(({ status }) => status === 'failure' || status === 'error')
      .map((it) => ({ name: it.context, description: it.description, url: it.target_url || null }));
  }

  protected reviews(number: number): Promise<Review[]> {
    const route = `${this.root}/pulls/${number}/reviews?${this.pageSize}`;
    return this.client.listByNumber(route, listOf(REVIEW));
  }

  protected branchFilter(): string {
    return '';
  }

  protected sendMerge(number: number, request: MergeRequest): Promise<Answer> {
    return this.client.send('POST', `${this.root}/pulls/${number}/merge`, {
      Do: request.squash ? 'squash' : 'merge',
      MergeTitleField: request.title,
      MergeMessageField: request.message,
      head_commit_id: request.head,
    });
  }

  protected judgeRefusal(status: number, reason: string): MergeRefusal {
    // A hook that rejects the merge's push is a 409 too.
    if (status === 409) return /PushRejected/i.test(reason) ? 'refused' : 'stale';
    // Gitea says the same of a conflict, which shows only in that it goes on saying so.
    if (/try again later/i.test(reason)) return 'undecided';
    return /behind the base/i.test(reason) ? 'stale' : 'refused';
  }
}
