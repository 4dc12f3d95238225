// What Gitea and GitHub do alike. Gitea's API was modelled on GitHub's.
import * as z from 'zod';
import type {
  ChangeRequest,
  Comment,
  CommitStatus,
  FailedCheck,
  Forge,
  Issue,
  Labelling,
  LineComment,
  MergeOutcome,
  MergeRequest,
  NewPullRequest,
  PullRequest,
} from './forge.ts';
import { type Answer, type Connection, RestClient } from './rest-client.ts';

/** The tighter of the two forges' limits, in characters. */
const LIMITS = { title: 255, body: 65_000, statusName: 255, statusDescription: 140 };
/** After a push, a forge takes a moment to find out whether a pull request merges. */
const MERGE_PAUSES_MS = [250, 250, 500, 1000, 1000, 2000, 2000, 4000, 4000];

export const TEXT = z
  .string()
  .nullish()
  .transform((text) => text ?? '');
/** The user of a deleted account is null, and has no login. */
export const LOGIN = z
  .object({ login: z.string() })
  .nullish()
  .transform((user) => user?.login ?? '');
export const TIME = z.iso.datetime({ offset: true }).transform((text) => Date.parse(text));
export const REVIEW = z.object({
  id: z.number(),
  user: LOGIN,
  body: TEXT,
  state: z.string(),
  dismissed: z.boolean().optional(),
});

const REPOSITORY_ID = z.object({ id: z.number() }).nullish();
const PULL = z.object({
  number: z.number(),
  html_url: z.string(),
  state: z.string(),
  title: z.string(),
  body: TEXT,
  merged_at: z.string().nullish(),
  merge_commit_sha: z.string().nullish(),
  mergeable: z.boolean().nullish(),
  mergeable_state: z.string().optional(),
  base: z.object({ ref: z.string(), repo: REPOSITORY_ID }),
  head: z.object({ ref: z.string(), sha: z.string(), repo: REPOSITORY_ID }),
});
const ISSUE = z.object({
  number: z.number(),
  html_url: z.string(),
  title: z.string(),
  body: TEXT,
  user: LOGIN,
  updated_at: TIME,
  labels: z.array(z.union([z.string(), z.object({ name: TEXT }).transform(({ name }) => name)])),
  pull_request: z.unknown().optional(),
});
const COMMENT = z.object({ id: z.number(), user: LOGIN, body: TEXT });

export type Pull = z.infer<typeof PULL>;
export type Review = z.infer<typeof REVIEW>;
/** `undecided`: the forge is still working out whether it merges. */
export type MergeRefusal = 'stale' | 'refused' | 'undecided';

export abstract class RestForge implements Forge {
  readonly url: string;
  protected readonly client: RestClient;
  /** The route of the repository. */
  protected readonly root: string;
  /** Asks for the largest page. */
  protected abstract readonly pageSize: string;

  constructor(connection: Connection, headers?: Record<string, string>) {
    this.url = `${connection.site}/${connection.repository}`;
    this.client = new RestClient(connection, headers);
    this.root = `/repos/${connection.repository}`;
  }

  abstract mayWrite(login: string): Promise<boolean>;
  abstract labelling(issue: Issue, label: string): Promise<Labelling | null>;
  abstract lineComments(number: number, review: number): Promise<LineComment[]>;
  abstract failedChecks(commit: string): Promise<FailedCheck[]>;
  protected abstract reviews(number: number): Promise<Review[]>;
  /** Narrows the list of open pull requests to a branch, if the forge can. */
  protected abstract branchFilter(branch: string): string;
  protected abstract sendMerge(number: number, request: MergeRequest): Promise<Answer>;
  /** What a 405 or a 409 means, for a pull request that is open and still has the wanted head. */
  protected abstract judgeRefusal(status: number, reason: string, pull: Pull): MergeRefusal;

  async defaultBranch(): Promise<string> {
    const shape = z.object({ default_branch: z.string() });
    return (await this.client.get(this.root, shape)).default_branch;
  }

  async openPull({ branch, target, title, body }: NewPullRequest): Promise<PullRequest> {
    const answer = await this.client.send('POST', `${this.root}/pulls`, {
      head: branch,
      base: target,
      title: cut(title, LIMITS.title),
      body: cut(body, LIMITS.body),
    });
    if (answer.status === 409 || answer.status === 422) {
      const route = `${this.root}/pulls?state=open&${this.pageSize}${this.branchFilter(branch)}`;
      const existing = (await this.client.list(route, z.array(PULL))).find(
        // A stranger's fork can have a branch of the same name.
        ({ head, base }) =>
          head.ref === branch && base.ref === target && head.repo?.id === base.repo?.id,
      );
      if (existing) return pullRequestOf(existing);
    }
    return pullRequestOf(this.client.read(answer, PULL));
  }

  async pull(number: number): Promise<PullRequest> {
    return pullRequestOf(await this.#readPull(number));
  }

  async setBody(number: number, body: string): Promise<void> {
    const change = { body: cut(body, LIMITS.body) };
    const answer = await this.client.send('PATCH', `${this.root}/pulls/${number}`, change);
    this.client.requireSuccess(answer);
  }

  async setStatus(commit: string, { name, state, description }: CommitStatus): Promise<void> {
    // GitHub refuses a status that has an emoji, or any other character of four bytes.
    const plain = (text: string): string => text.replace(/[\u{10000}-\u{10ffff}]/gu, '?');
    const answer = await this.client.send('POST', `${this.root}/statuses/${commit}`, {
      context: cut(plain(name), LIMITS.statusName),
      state,
      description: cut(plain(description), LIMITS.statusDescription),
    });
    this.client.requireSuccess(answer);
  }

  async merge(number: number, request: MergeRequest): Promise<MergeOutcome> {
    for (const pause of MERGE_PAUSES_MS) {
      const answer = await this.sendMerge(number, request);
      if (answer.status < 300) return { kind: 'merged' };
      const pull = await this.#readPull(number);
      if (pull.head.sha !== request.head) return { kind: 'stale' };
      // The answer to an earlier try may have been lost.
      if (pull.merged_at) return { kind: 'merged' };
      if (pull.state !== 'open') return { kind: 'refused', reason: 'The pull request is closed' };
      if (answer.status !== 405 && answer.status !== 409) this.client.requireSuccess(answer);
      const reason = this.client.reasonOf(answer);
      const kind = this.judgeRefusal(answer.status, reason, pull);
      if (kind === 'refused') return { kind, reason };
      if (kind === 'stale') return { kind };
      await this.client.pause(pause);
    }
    return { kind: 'stale' };
  }

  async ownUser(): Promise<string> {
    return (await this.client.get('/user', z.object({ login: z.string() }))).login;
  }

  async labelledIssues(label: string): Promise<Issue[]> {
    const route = `${this.root}/issues?state=open&labels=${encodeURIComponent(label)}&${this.pageSize}`;
    // Both forges list pull requests too, and Gitea lists every issue if the label does not exist.
    return (await this.client.list(route, z.array(ISSUE)))
      .filter((it) => !it.pull_request && it.labels.some((name) => isSameName(name, label)))
      .map(({ number, html_url: url, title, body, user: author, updated_at: updatedAt }) => ({
        number,
        url,
        title,
        body,
        author,
        updatedAt,
      }))
      .sort((a, b) => a.number - b.number);
  }

  async comments(number: number): Promise<Comment[]> {
    const route = `${this.root}/issues/${number}/comments?${this.pageSize}`;
    return (await this.client.list(route, z.array(COMMENT))).map(commentOf);
  }

  async addComment(number: number, body: string): Promise<void> {
    const route = `${this.root}/issues/${number}/comments`;
    const answer = await this.client.sendOnce('POST', route, { body: cut(body, LIMITS.body) });
    this.client.requireSuccess(answer);
  }

  async changeRequests(number: number): Promise<ChangeRequest[]> {
    const reviews = (await this.reviews(number)).sort((a, b) => a.id - b.id);
    const isWithdrawn = ({ id, user }: Review): boolean =>
      reviews.some((later) => later.id > id && later.user === user && later.state === 'APPROVED');
    return reviews
      .filter(({ state }) => state === 'REQUEST_CHANGES' || state === 'CHANGES_REQUESTED')
      .filter((review) => !review.dismissed && !isWithdrawn(review))
      .map(commentOf);
  }

  #readPull(number: number): Promise<Pull> {
    return this.client.get(`${this.root}/pulls/${number}`, PULL);
  }
}

/** Logins and labels have no letter case. */
export function isSameName(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

function pullRequestOf(pull: Pull): PullRequest {
  const unmerged = pull.state === 'open' ? 'open' : 'closed';
  return {
    number: pull.number,
    url: pull.html_url,
    state: pull.merged_at ? 'merged' : unmerged,
    title: pull.title,
    body: pull.body,
    target: pull.base.ref,
    head: pull.head.sha,
    // Before the merge, GitHub names a trial merge here.
    mergeCommit: pull.merged_at ? (pull.merge_commit_sha ?? null) : null,
  };
}

function commentOf({ id, user, body }: z.infer<typeof COMMENT>): Comment {
  return { id, author: user, body };
}

function cut(text: string, characters: number): string {
  if (text.length <= characters) return text;
  return `${text.slice(0, characters - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}
