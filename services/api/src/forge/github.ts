// github.com and GitHub Enterprise.
import * as z from 'zod';
import type { FailedCheck, Issue, Labelling, LineComment, MergeRequest } from './forge.ts';
import type { Answer, Connection } from './rest-client.ts';
import {
  isSameName,
  LOGIN,
  type MergeRefusal,
  type Pull,
  RestForge,
  REVIEW,
  type Review,
  TEXT,
  TIME,
} from './rest-forge.ts';

const HEADERS = { accept: 'application/vnd.github+json', 'x-github-api-version': '2022-11-28' };
/** A label's event and the issue's own time are written apart, and each in whole seconds. */
const CLOCK_SLACK_MS = 1000;

const EVENT = z.object({
  id: z.number(),
  event: z.string(),
  actor: LOGIN,
  created_at: TIME,
  label: z.object({ name: z.string() }).nullish(),
});
const LINE_COMMENT = z.object({
  user: LOGIN,
  body: TEXT,
  path: z.string(),
  diff_hunk: TEXT,
  line: z.number().nullish(),
  original_line: z.number().nullish(),
});
const STATUS = z.object({
  state: z.string(),
  context: z.string(),
  description: TEXT,
  target_url: z.string().nullable(),
});
const CHECK_RUN = z.object({
  name: z.string(),
  conclusion: z.string().nullable(),
  html_url: z.string().nullable(),
  output: z.object({ title: TEXT, summary: TEXT }),
});

/** The root of the API of the GitHub whose front page is `site`. */
export function githubApi(site: string): string {
  const { protocol, host } = new URL(site);
  const isHosted = host === 'github.com' || host.endsWith('.ghe.com');
  return isHosted ? `${protocol}//api.${host}` : `${site}/api/v3`;
}

export class GitHub extends RestForge {
  protected readonly pageSize = 'per_page=100';
  readonly #owner: string;

  constructor(connection: Connection) {
    super(connection, HEADERS);
    this.#owner = connection.repository.replace(/\/.*/, '');
  }

  async mayWrite(login: string): Promise<boolean> {
    if (login === '') return false;
    const route = `${this.root}/collaborators/${encodeURIComponent(login)}/permission`;
    const answer = await this.client.send('GET', route);
    if (answer.status === 404) return false;
    const { permission } = this.client.read(answer, z.object({ permission: z.string() }));
    return permission === 'write' || permission === 'admin';
  }

  async labelling(issue: Issue, label: string): Promise<Labelling | null> {
    const route = `${this.root}/issues/${issue.number}/events?${this.pageSize}`;
    const event = (await this.client.list(route, z.array(EVENT))).findLast(
      (it) => it.event === 'labeled' && isSameName(it.label?.name ?? '', label),
    );
    if (!event) return null;
    const changedSince = issue.updatedAt > event.created_at + CLOCK_SLACK_MS;
    return { id: event.id, by: event.actor, changedSince };
  }

  async lineComments(number: number, review: number): Promise<LineComment[]> {
    const route = `${this.root}/pulls/${number}/reviews/${review}/comments?${this.pageSize}`;
    return (await this.client.list(route, z.array(LINE_COMMENT))).map((it) => ({
      author: it.user,
      path: it.path,
      line: it.line ?? it.original_line ?? null,
      hunk: it.diff_hunk,
      body: it.body,
    }));
  }

  /** Outside services post statuses. GitHub Actions and apps make check runs. */
  async failedChecks(commit: string): Promise<FailedCheck[]> {
    const route = `${this.root}/commits/${commit}`;
    const statuses = await this.client.list(
      `${route}/status?${this.pageSize}`,
      z.object({ statuses: z.array(STATUS) }).transform((page) => page.statuses),
    );
    const runs = await this.client.list(
      `${route}/check-runs?filter=latest&${this.pageSize}`,
      z.object({ check_runs: z.array(CHECK_RUN) }).transform((page) => page.check_runs),
    );
    return [
      ...statuses
        .filter(({ state }) => state === 'failure' || state === 'error')
        .map((it) => ({ name: it.context, description: it.description, url: it.target_url })),
      ...runs
        .filter(({ conclusion }) => conclusion === 'failure' || conclusion === 'timed_out')
        .map(({ name, output, html_url: url }) => ({
          name,
          description: [output.title, output.summary].filter(Boolean).join('\n'),
          url,
        })),
    ];
  }

  protected reviews(number: number): Promise<Review[]> {
    const route = `${this.root}/pulls/${number}/reviews?${this.pageSize}`;
    return this.client.list(route, z.array(REVIEW));
  }

  protected branchFilter(branch: string): string {
    return `&head=${encodeURIComponent(`${this.#owner}:${branch}`)}`;
  }

  protected sendMerge(number: number, request: MergeRequest): Promise<Answer> {
    return this.client.send('PUT', `${this.root}/pulls/${number}/merge`, {
      merge_method: request.squash ? 'squash' : 'merge',
      commit_title: request.title,
      commit_message: request.message,
      sha: request.head,
    });
  }

  protected judgeRefusal(status: number, reason: string, pull: Pull): MergeRefusal {
    // The wanted head is the present one, so GitHub had not yet seen it when it answered 409.
    if (status === 409 || pull.mergeable === null) return 'undecided';
    if (/Base branch was modified/i.test(reason)) return 'stale';
    return pull.mergeable === false || pull.mergeable_state === 'behind' ? 'stale' : 'refused';
  }
}
