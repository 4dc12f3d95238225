// One repository of the stand-in for GitHub. It has no git: a commit is a set of files.
import { randomBytes } from 'node:crypto';
import type { SiteRepository, SiteReview, User } from './site.ts';

type Reply = [status: number, body: unknown];
interface Request {
  /** The values in the route, after the owner and the name. */
  values: string[];
  query: URLSearchParams;
  body: any;
}

const PERMISSIONS = { owner: 'admin', bot: 'write', reader: 'read' };

export class GitHubRepository implements SiteRepository {
  readonly remote: string;
  /** How far the clock is ahead, so that a test need not wait for the next second. */
  aheadMs = 0;
  readonly #page: string;
  readonly #commits = new Map<string, { files: Record<string, string>; base: string }>();
  readonly #branches = new Map<string, string>();
  /** Issues and pull requests, which share their numbers. */
  readonly #items = [];
  readonly #statuses = new Map<string, Map<string, object>>();
  readonly #checkRuns = [];
  #rule: string | null = null;
  #lastId = 0;

  constructor(page: string) {
    this.#page = page;
    this.remote = `${page}.git`;
    this.#write('main', {}, '');
  }

  async commit(branch: string, file: string, text: string) {
    const main = this.#branches.get('main');
    const parent = this.#commits.get(this.#branches.get(branch) ?? main);
    const base = this.#branches.has(branch) ? parent.base : main;
    return this.#write(branch, { ...parent.files, [file]: text }, base);
  }

  async tip(branch: string) {
    return this.#branches.get(branch);
  }

  async protect(rule: string) {
    this.#rule = rule;
  }

  async openIssue(by: User, title: string, body = '') {
    return this.#add({ by, title, body }).number;
  }

  async editIssue(_by: User, number: number, body: string) {
    this.#touch(number).body = body;
  }

  async label(by: User, number: number, name: string) {
    this.#event(by, number, 'labeled', name).labels.add(name);
  }

  async unlabel(by: User, number: number, name: string) {
    this.#event(by, number, 'unlabeled', name).labels.delete(name);
  }

  async close(number: number) {
    this.#touch(number).state = 'closed';
  }

  async comment(by: User, number: number, body: string) {
    this.#touch(number).comments.push({ id: ++this.#lastId, user: { login: by }, body });
  }

  async review(by: User, number: number, { event, body, lines = [] }: SiteReview) {
    const state = { REQUEST_CHANGES: 'CHANGES_REQUESTED', COMMENT: 'COMMENTED' }[event] ?? event;
    const user = { login: by };
    const comments = lines.map((line) => ({ ...line, user, diff_hunk: '@@ -0,0 +1 @@' }));
    this.#touch(number).reviews.push({ id: ++this.#lastId, user, body, state, comments });
  }

  async status(commit: string, context: string, state: string, description = '') {
    const all = this.#statuses.get(commit) ?? new Map();
    this.#statuses.set(commit, all.set(context, { context, state, description }));
  }

  checkRun(head_sha: string, name: string, conclusion: string, summary = ''): void {
    this.#checkRuns.push({ head_sha, name, conclusion, output: { summary } });
  }

  /** By the method and the route below `/repos/{owner}/{repo}`. */
  readonly handlers: Record<string, (request: Request) => Reply> = {
    'GET ': () => [200, { default_branch: 'main' }],
    'GET /collaborators/{username}/permission': ({ values: [login] }) =>
      login in PERMISSIONS
        ? [200, { permission: PERMISSIONS[login] }]
        : [404, { message: 'Not Found' }],
    'GET /issues': ({ query }) => [
      200,
      this.#items
        .filter(
          ({ state, labels }) => state === query.get('state') && labels.has(query.get('labels')),
        )
        .map((item) => this.#issueOf(item))
        .reverse(),
    ],
    'GET /issues/{issue_number}/events': ({ values }) => [200, this.#item(values).events],
    'GET /issues/{issue_number}/comments': ({ values }) => [200, this.#item(values).comments],
    'POST /issues/{issue_number}/comments': ({ values, body }) => {
      void this.comment('bot', Number(values[0]), body.body);
      return [201, this.#item(values).comments.at(-1)];
    },
    'GET /pulls': ({ query }) => [
      200,
      this.#items
        .filter(
          ({ branch, state }) =>
            `owner:${branch}` === query.get('head') && state === query.get('state'),
        )
        .map((item) => this.#pullOf(item)),
    ],
    'POST /pulls': ({ body: { head: branch, title, body } }) => {
      const refuse = (error): Reply => [422, { message: 'Validation Failed', errors: [error] }];
      if (!this.#branches.has(branch)) return refuse({ field: 'head', code: 'invalid' });
      if (this.#items.some((it) => it.branch === branch && it.state === 'open')) {
        return refuse({
          code: 'custom',
          message: `A pull request already exists for owner:${branch}.`,
        });
      }
      return [201, this.#fullPullOf(this.#add({ by: 'bot', title, body, branch }))];
    },
    'GET /pulls/{pull_number}': ({ values }) =>
      this.#item(values)
        ? [200, this.#fullPullOf(this.#item(values))]
        : [404, { message: 'Not Found' }],
    'PATCH /pulls/{pull_number}': ({ values, body }) => [
      200,
      this.#fullPullOf(Object.assign(this.#item(values), body)),
    ],
    'PUT /pulls/{pull_number}/merge': ({ values, body }) =>
      this.#merge(this.#item(values), body.sha),
    'GET /pulls/{pull_number}/reviews': ({ values }) => [
      200,
      this.#item(values).reviews.map(({ id, user, body, state }) => ({ id, user, body, state })),
    ],
    'GET /pulls/{pull_number}/reviews/{review_id}/comments': ({ values }) => [
      200,
      this.#item(values).reviews.find(({ id }) => id === Number(values[1])).comments,
    ],
    'POST /statuses/{sha}': ({ values: [commit], body: { context, state, description } }) => {
      if (description.length > 140)
        throw new Error('GitHub takes 140 characters of a description.');
      void this.status(commit, context, state, description);
      return [201, { context, state, description }];
    },
    'GET /commits/{ref}/status': ({ values: [commit] }) => [
      200,
      { statuses: [...(this.#statuses.get(commit)?.values() ?? [])] },
    ],
    'GET /commits/{ref}/check-runs': ({ values: [commit] }) => [
      200,
      { check_runs: this.#checkRuns.filter(({ head_sha }) => head_sha === commit) },
    ],
  };

  #merge(pull, wanted: string | undefined): Reply {
    const head = this.#branches.get(pull.branch);
    const state = this.#mergeableState(pull);
    if (pull.state !== 'open' || state === 'dirty')
      return [405, { message: 'Pull Request is not mergeable' }];
    if (wanted !== undefined && wanted !== head) {
      return [409, { message: 'Head branch was modified. Review and try the merge again.' }];
    }
    if (state === 'behind')
      return [405, { message: '1 of 1 required status checks are expected.' }];
    if (state === 'blocked') {
      return [
        405,
        { message: 'At least 1 approving review is required by reviewers with write access.' },
      ];
    }
    const files = [this.#branches.get('main'), head].map((id) => this.#commits.get(id).files);
    const sha = this.#write('main', Object.assign({}, ...files), '');
    Object.assign(pull, { state: 'closed', mergedAt: this.#now(), mergeCommit: sha });
    return [200, { sha, merged: true }];
  }

  #mergeableState({ branch, reviews }): string {
    const main = this.#branches.get('main');
    const { files, base } = this.#commits.get(this.#branches.get(branch));
    const theirs = this.#commits.get(main).files;
    if (Object.keys(files).some((name) => name in theirs && theirs[name] !== files[name]))
      return 'dirty';
    if (this.#rule === 'up-to-date' && base !== main) return 'behind';
    const isApproved = reviews.some(({ state }) => state === 'APPROVED');
    return this.#rule === 'approval' && !isApproved ? 'blocked' : 'clean';
  }

  #issueOf({ number, title, body, by, updatedAt, labels, branch }) {
    return {
      number,
      title,
      body: body || null,
      html_url: `${this.#page}/issues/${number}`,
      user: { login: by },
      updated_at: updatedAt,
      labels: [...labels].map((name) => ({ name })),
      ...(branch && { pull_request: {} }),
    };
  }

  #pullOf({ number, title, body, state, branch, mergedAt = null, mergeCommit = 'f'.repeat(40) }) {
    return {
      number,
      title,
      body,
      state,
      html_url: `${this.#page}/pull/${number}`,
      merged_at: mergedAt,
      merge_commit_sha: mergeCommit,
      base: { ref: 'main', repo: { id: 1 } },
      head: { ref: branch, sha: this.#branches.get(branch), repo: { id: 1 } },
    };
  }

  #fullPullOf(item) {
    const state = this.#mergeableState(item);
    return { ...this.#pullOf(item), mergeable: state !== 'dirty', mergeable_state: state };
  }

  #add(fields: object) {
    const lists = { labels: new Set(), events: [], comments: [], reviews: [] };
    return this.#touch(
      this.#items.push({ ...fields, ...lists, number: this.#items.length + 1, state: 'open' }),
    );
  }

  #item([number]: string[]) {
    return this.#items[Number(number) - 1];
  }

  #touch(number: number) {
    return Object.assign(this.#items[number - 1], { updatedAt: this.#now() });
  }

  #event(login: User, number: number, event: string, name: string) {
    const item = this.#touch(number);
    const created_at = item.updatedAt;
    item.events.push({ id: ++this.#lastId, event, actor: { login }, created_at, label: { name } });
    return item;
  }

  #write(branch: string, files: Record<string, string>, base: string): string {
    const id = randomBytes(20).toString('hex');
    this.#commits.set(id, { files, base });
    this.#branches.set(branch, id);
    return id;
  }

  #now(): string {
    return new Date(Date.now() + this.aheadMs).toISOString().replace(/\.\d+/, '');
  }
}
