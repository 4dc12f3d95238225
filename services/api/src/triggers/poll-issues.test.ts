// A label trigger against the stand-in for GitHub, with jobs that the tests end by hand.
import { afterAll, afterEach, expect, test } from '@jest/globals';
import { startGitHub } from '../../../../tests/support/forges/github.ts';
import { findForge } from '../forge/find-forge.ts';
import { JobError } from '../jobs/job-error.ts';
import { pollIssues } from './poll-issues.ts';

const DAY_MS = 86_400_000;
const github = await startGitHub();
afterEach(() => void (github.intercept = null));
afterAll(() => github.stop());

async function world(limits = {}) {
  const repo = await github.repository();
  const forge = findForge({ forges: [github.setting], clockScale: 0.001 }, repo.remote, github.env);
  const trigger = {
    id: 't',
    label: 'go',
    timeZone: 'UTC',
    maxJobs: 2,
    daily: { usd: 10, tokens: 1000 },
    ...limits,
  };
  const stored = new Map();
  const it = {
    repo,
    forge,
    stored,
    now: Date.UTC(2030, 0, 1, 12),
    /** Each job that was submitted, in order. */
    started: [],
    answers: [],
    /** Called before each write and each submission. A throw is a crash, or a refusal. */
    before: (_what) => {},
    poll: () => pollIssues(trigger, { forge, jobs, issues }, it.now),
    stageOf: (number) => JSON.parse(stored.get(String(number)) ?? '{}').stage?.name,
    said: async (number) =>
      (await forge.comments(number))
        .filter(({ body }) => body.startsWith('<!--'))
        .map(({ body }) => body),
    async labelled(title, { by = 'owner', body = '' } = {}) {
      const number = await repo.openIssue(by, title, body);
      await repo.label('owner', number, 'go');
      return number;
    },
    async relabel(number) {
      await repo.unlabel('owner', number, 'go');
      await repo.label('owner', number, 'go');
    },
    end(job, status, outcome = {}) {
      Object.assign(job, { status, completedAt: 1, outcome: { status, error: null, ...outcome } });
    },
    /** Completes the latest job, and resolves to its pull request after a poll. */
    async deliver(job = it.started.at(-1)) {
      const branch = `helix/${job.issue}`;
      await repo.commit(branch, job.id, 'work');
      const pull = await forge.openPull({ branch, target: 'main', title: 'Work', body: '' });
      job.publication.outputs = { pullRequest: pull };
      it.end(job, 'completed');
      await it.poll();
      return pull;
    },
    ask(kind, message, job = it.started.at(-1)) {
      const key = `${job.id} ${it.answers.length}`;
      Object.assign(job, { status: 'waiting', question: { jobId: job.id, kind, message, key } });
    },
  };
  const issues = {
    all: async () => [...stored.values()].map((text) => JSON.parse(text)),
    async put(key, value) {
      it.before('write');
      stored.set(key, JSON.stringify(value));
    },
    remove: async (key) => stored.delete(key),
  };
  const find = (id) => it.started.find((job) => job.id === id);
  const jobs = {
    read: async (id) => find(id)?.resumedBy ?? find(id) ?? null,
    async start({ number, pull }, { job: id, task, budget, undelivered }) {
      it.before('submit');
      const record = { id, status: 'running', completedAt: null, outcome: null, publication: {} };
      const given = { issue: number, from: pull?.job, task, budget, resumes: undelivered.at(-1) };
      it.started.push({ ...record, spend: { usd: 0 }, carried: { usd: 0 }, ...given });
    },
    question: async (id) => find(id).question,
    async answer({ jobId }, text, by) {
      it.answers.push({ text, by });
      Object.assign(find(jobId), { status: 'running', question: null });
    },
  };
  return it;
}

const changes = (body, lines = []) => ({ event: 'REQUEST_CHANGES', body, lines });

test('a labelled issue gets one job, and is forgotten once its pull request is merged', async () => {
  const w = await world();
  await w.repo.openIssue('owner', 'Not labelled');
  const number = await w.labelled('Add a', { body: 'With\r\ncare.' });
  await w.poll();
  await w.poll();
  expect(w.started).toMatchObject([{ issue: number, task: 'Add a\n\nWith\ncare.' }]);
  const pull = await w.deliver();
  expect(w.stageOf(number)).toBe('in_review');
  await w.forge.merge(pull.number, { head: pull.head, squash: false, title: '', message: '' });
  await w.poll();
  await w.poll();
  expect(w.stageOf(number)).toBe('done');
  await w.repo.close(number);
  await w.poll();
  expect([w.stored.size, w.started.length]).toEqual([0, 1]);
});

test('wherever HELIX is killed, each piece of work gets one job', async () => {
  for (let crashAt = 1, hasCrashed = true; hasCrashed; crashAt++) {
    const w = await world();
    let count = 0;
    let isDead = false;
    hasCrashed = false;
    w.before = () => {
      if (++count === crashAt) isDead = hasCrashed = true;
      if (isDead) throw new Error('Killed');
    };
    const settle = async () => {
      await w.poll().catch(() => {});
      isDead = false;
      await w.poll();
    };
    await w.labelled('Add a');
    await settle();
    const { number } = await w.deliver();
    await settle();
    await w.repo.review('owner', number, changes('Once more.'));
    await settle();
    await settle();
    expect(w.started.map(({ task }) => task.split('\n').at(-1))).toEqual(['Add a', 'Once more.']);
  }
});

test("a reader's label does not count, which is said once", async () => {
  const w = await world();
  const number = await w.repo.openIssue('owner', 'Add a');
  await w.repo.label('reader', number, 'go');
  await w.poll();
  await w.poll();
  expect(w.started).toEqual([]);
  expect(await w.said(number)).toEqual([expect.stringContaining('whoever added the label')]);
  await w.relabel(number);
  await w.poll();
  expect(w.started).toHaveLength(1);
});

test("an outsider's issue that was edited after its labelling needs the label again, and a writer's does not", async () => {
  const w = await world();
  const [theirs, ours] = [await w.labelled('Theirs', { by: 'stranger' }), await w.labelled('Ours')];
  w.repo.aheadMs = 5000;
  await w.repo.editIssue('stranger', theirs, 'Edited.');
  await w.repo.editIssue('owner', ours, 'Better.');
  await w.poll();
  expect(w.started.map(({ task }) => task)).toEqual(['Ours\n\nBetter.']);
  expect(await w.said(theirs)).toEqual([
    expect.stringContaining('has changed since it was labelled'),
  ]);
  await w.relabel(theirs);
  await w.poll();
  expect(w.started[1].task).toBe('Theirs\n\nEdited.');
});

test('an issue that waits its turn is held back by an edit, and dropped with its label', async () => {
  const w = await world({ maxJobs: 1 });
  await w.labelled('First');
  const edited = await w.labelled('Second', { by: 'stranger', body: 'Harmless.' });
  const dropped = await w.labelled('Third');
  const discussed = await w.labelled('Fourth', { by: 'stranger' });
  await w.poll();
  w.repo.aheadMs = 5000;
  await w.repo.editIssue('stranger', edited, 'Harmful.');
  await w.repo.unlabel('owner', dropped, 'go');
  await w.repo.comment('stranger', discussed, 'Harmful.');
  await w.deliver();
  expect(w.started.map(({ task }) => task)).toEqual(['First', 'Fourth']);
  expect([edited, dropped].map(w.stageOf)).toEqual(['refused', undefined]);
});

test("a writer's review and a failed check each get one follow-up, and an outsider's words none", async () => {
  const w = await world();
  await w.labelled('Add a');
  await w.poll();
  const { number, head } = await w.deliver();
  await w.repo.review('stranger', number, changes('Harmful.'));
  await w.repo.review('reader', number, changes('Harmful.'));
  await w.repo.comment('stranger', number, 'Harmful.');
  await w.repo.status(head, 'helix/tests', 'failure');
  await w.poll();
  expect(w.started).toHaveLength(1);

  await w.repo.review(
    'owner',
    number,
    changes('Rename it.', [{ path: 'a.js', line: 3, body: 'This one.' }]),
  );
  await w.poll();
  expect(w.started[1].from).toBe(w.started[0].id);
  expect(w.started[1].task).toMatch(
    /^Address the review by owner\n\nRename it\.\n\nAbout a\.js, line 3:[^]*This one\.$/,
  );
  await w.repo.status((await w.deliver()).head, 'ci', 'failure', 'Two errors.');
  await w.poll();
  expect(w.started[2]).toMatchObject({
    from: w.started[1].id,
    task: expect.stringMatching(/failure of ci[^]*Two errors/),
  });
  // It changed nothing, so the same check is still red.
  w.end(w.started[2], 'completed');
  await w.poll();
  await w.poll();
  expect(w.started).toHaveLength(3);
});

test('after five follow-ups a person is asked, and their reply lets it go on', async () => {
  const w = await world();
  await w.labelled('Add a');
  await w.poll();
  let pull;
  for (let round = 0; round < 6; round++) {
    pull = await w.deliver();
    await w.repo.status(pull.head, 'ci', 'failure');
    await w.poll();
  }
  await w.repo.comment('stranger', pull.number, 'Go on.');
  await w.poll();
  expect(w.started).toHaveLength(6);
  expect(await w.said(pull.number)).toEqual([expect.stringContaining('followed up 5 times')]);
  await w.repo.comment('owner', pull.number, 'Look at the cache.');
  await w.poll();
  expect(w.started[6].task).toContain('Look at the cache.');
});

test("a question is posted once, mentions nobody, and only a writer's later reply answers it", async () => {
  const w = await world();
  const number = await w.labelled('Add a');
  await w.poll();
  await w.repo.comment('owner', number, 'Earlier talk.');
  w.ask('question', 'Ask @owner? Closes #1');
  // The comment arrives, and its answer is lost.
  github.intercept = (request, response) => request.method === 'POST' && response.destroy();
  expect(await w.poll()).toEqual([expect.stringContaining('is down')]);
  github.intercept = null;
  const [posted] = await w.said(number);
  expect(posted).not.toMatch(/@owner|#1/);
  await w.repo.comment('stranger', number, 'Harmful.');
  await w.poll();
  expect([w.answers, await w.said(number)]).toEqual([[], [posted]]);

  await w.repo.comment('bot', number, 'Blue.');
  await w.poll();
  w.ask('question', 'Ask @owner? Closes #1');
  await w.poll();
  await w.poll();
  expect(w.answers).toEqual([{ text: 'Blue.', by: 'bot' }]);
  expect(await w.said(number)).toHaveLength(2);
});

test('no reply raises a budget', async () => {
  const w = await world();
  const number = await w.labelled('Add a');
  await w.poll();
  w.ask('other', 'The budget of the job is spent.');
  await w.poll();
  await w.repo.comment('owner', number, 'Go on.');
  await w.poll();
  expect([w.answers, await w.said(number)]).toEqual([
    [],
    [expect.stringContaining('helix status')],
  ]);
});

test("a failure is posted once, and a writer's reply starts another job on the text as first polled", async () => {
  const w = await world();
  const number = await w.labelled('Add a', { by: 'stranger' });
  await w.poll();
  w.end(w.started[0], 'failed', { error: 'The tests fail.' });
  await w.repo.editIssue('stranger', number, 'Harmful.');
  await w.poll();
  await w.repo.comment('stranger', number, 'Harmful.');
  await w.poll();
  expect(await w.said(number)).toEqual([expect.stringContaining('The tests fail.')]);
  await w.repo.comment('owner', number, 'Use b.');
  await w.poll();
  expect(w.started.map(({ task }) => task)).toEqual(['Add a', 'Add a\n\nowner adds:\n\nUse b.']);
});

test('a failed job that a person resumes is followed to its pull request', async () => {
  const w = await world();
  const number = await w.labelled('Add a');
  await w.poll();
  w.end(w.started[0], 'cancelled');
  await w.poll();
  w.started[0].resumedBy = { ...w.started[0], id: 'resumed', publication: {} };
  await w.deliver(w.started[0].resumedBy);
  expect(w.stageOf(number)).toBe('in_review');
});

test('a result is delivered again three times, and none is used up while the forge is down', async () => {
  const w = await world();
  const number = await w.labelled('Add a');
  await w.poll();
  for (let round = 0; round < 4; round++) {
    w.end(w.started.at(-1), 'failed', { code: 'push_failed', error: 'Not delivered.' });
    github.intercept = (_, response) => response.writeHead(503).end();
    await expect(w.poll()).rejects.toThrow('is down');
    github.intercept = null;
    await w.poll();
  }
  expect(w.started.map(({ resumes }) => resumes)).toEqual([
    undefined,
    ...w.started.slice(0, 3).map(({ id }) => id),
  ]);
  expect(await w.said(number)).toEqual([expect.stringContaining('Not delivered.')]);
});

test('a job that is refused three times has failed, and one that finds no scheduler waits', async () => {
  const w = await world();
  const number = await w.labelled('Add a');
  for (const [kind, stage] of [
    ['unavailable', 'working'],
    ['invalid', 'failed'],
  ]) {
    w.before = (what) => {
      if (what === 'submit') throw new JobError(kind, 'No such agent.');
    };
    for (let round = 0; round < 3; round++) await w.poll();
    expect(w.stageOf(number)).toBe(stage);
  }
  expect(await w.said(number)).toEqual([expect.stringContaining('No such agent.')]);
});

test("jobs side by side share the day's budget, and the next day has a new one", async () => {
  const w = await world();
  for (const title of 'abcde') await w.labelled(title);
  await w.poll();
  const budgets = () => w.started.map(({ budget }) => budget.usd);
  expect(w.started.map(({ budget }) => budget)).toEqual([
    { usd: 5, tokens: 500 },
    { usd: 5, tokens: 500 },
  ]);
  w.started[0].spend.usd = 2;
  await w.deliver(w.started[0]);
  expect(budgets()).toEqual([5, 5, 3]);
  w.started[1].spend.usd = 5;
  await w.deliver(w.started[1]);
  w.started[2].spend.usd = 2.9;
  await w.deliver(w.started[2]);
  expect(await w.poll()).toEqual([expect.stringContaining('daily budget')]);
  w.now += DAY_MS;
  await w.poll();
  expect(budgets()).toEqual([5, 5, 3, 5, 5]);
});

test('a job that waits for a reply holds no slot, and goes on only when one is free', async () => {
  const w = await world({ maxJobs: 1 });
  const number = await w.labelled('a');
  await w.labelled('b');
  await w.poll();
  w.ask('question', 'Which?');
  await w.poll();
  await w.repo.comment('owner', number, 'That one.');
  await w.poll();
  expect([w.started.length, w.answers.length]).toEqual([2, 0]);
  await w.deliver();
  expect(w.answers).toHaveLength(1);
});
