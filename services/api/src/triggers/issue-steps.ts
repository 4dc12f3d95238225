// The life of a labelled issue:
//
//   refused    queued → working → in_review → done
//                ↑         ↓          │
//                ├────── failed       │     a reply
//                └────────────────────┘     a review, or a failed check
//
// A step looks at the forge and the job, and returns the issue's next record, or null to wait. What
// it does besides can be repeated without harm, so HELIX may be killed anywhere.
import type { JobRecord } from '@helix/engine';
import { digest } from '@helix/model';
import type { Forge } from '../forge/forge.ts';
import { type Allowance, minus, NOTHING, spendOf } from './allowance.ts';
import type { IssueJobs } from './issue-jobs.ts';
import type { IssueRecord, Stage, Working } from './records.ts';
import { isRefusal } from './submitter.ts';
import {
  failureComment,
  type Feedback,
  feedbackTask,
  limitComment,
  questionComment,
  replyText,
  withReplies,
} from './texts.ts';
import type { Threads } from './thread.ts';

const MAX_FOLLOW_UPS = 5;
const MAX_REDELIVERIES = 3;
/** A git server that is away for a moment looks like a repository that can't be used. */
const MAX_REFUSALS = 3;
/** The statuses of HELIX's own gates are named so. */
const OWN_CHECKS = 'helix/';

/** What all steps of one poll share. */
export interface Poll {
  forge: Forge;
  threads: Threads;
  jobs: IssueJobs;
  allowance: Allowance;
  /** By id, as they were when the poll began. */
  records: Map<string, JobRecord>;
}

/** `rests`: the next step belongs to the next poll. */
export type Step = { issue: IssueRecord; rests?: true } | null;

export async function step(poll: Poll, issue: IssueRecord): Promise<Step> {
  const { stage, pull } = issue;
  if (stage.name === 'done') return null;
  if (stage.name === 'working') return follow(poll, issue, stage);
  const open = pull && (await poll.forge.pull(pull.number));
  if (open && open.state !== 'open') return moveTo(issue, { name: 'done' });

  switch (stage.name) {
    case 'refused':
      await poll.threads.post(issue.number, ['refused', issue.labelling], stage.reason);
      return null;
    case 'queued': {
      const budget = poll.allowance.grant();
      if (!budget) return null;
      return withNewJob(issue, { task: stage.task, budget, counted: NOTHING, undelivered: [] });
    }
    case 'failed': {
      const { job, reason, task } = stage;
      const replies = await poll.threads.post(threadOf(issue), [job], failureComment(job, reason));
      if (replies.length === 0) return null;
      return moveTo(issue, { name: 'queued', task: withReplies(task, replies) });
    }
    case 'in_review':
      return open && followUp(poll, issue, open);
  }
}

async function follow(poll: Poll, issue: IssueRecord, stage: Working): Promise<Step> {
  const record = poll.records.get(stage.job);
  if (!record) return start(poll, issue, stage);
  if (record.status === 'waiting') await passOnQuestion(poll, issue, stage, record);
  if (record.completedAt === null) return null;

  const { task, job, undelivered } = stage;
  if (record.outcome?.code && undelivered.length < MAX_REDELIVERIES) {
    return withNewJob(issue, { ...stage, undelivered: [...undelivered, job] });
  }
  const number = record.publication.outputs?.pullRequest?.number ?? issue.pull?.number;
  if (record.status === 'completed' && number !== undefined) {
    return moveTo({ ...issue, pull: { number, job } }, { name: 'in_review' });
  }
  const usual = record.status === 'completed' ? 'It made no pull request.' : 'It was stopped.';
  return moveTo(issue, { name: 'failed', task, job, reason: record.outcome?.error ?? usual });
}

async function start({ jobs }: Poll, issue: IssueRecord, stage: Working): Promise<Step> {
  try {
    if (!(await jobs.read(stage.job))) await jobs.start(issue, stage);
    return null;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    const { task, job } = stage;
    const refusals = stage.refusals + 1;
    if (refusals < MAX_REFUSALS) return { ...moveTo(issue, { ...stage, refusals }), rests: true };
    return moveTo(issue, { name: 'failed', task, job, reason: error.message });
  }
}

async function passOnQuestion(
  { jobs, threads, allowance }: Poll,
  issue: IssueRecord,
  { budget }: Working,
  record: JobRecord,
): Promise<void> {
  const question = await jobs.question(record.id);
  if (!question) return;
  const replies = await threads.post(threadOf(issue), [question.key], questionComment(question));
  const [first] = replies;
  if (!first || question.kind === 'other') return;
  if (!allowance.readmit(minus(budget, spendOf(record)))) return;
  await jobs.answer(question, replyText(replies), first.author);
}

/** Takes one review at a time. Failed checks go with it, since the next commit would hide them. */
async function followUp(
  { forge, threads }: Poll,
  issue: IssueRecord,
  { number, head }: { number: number; head: string },
): Promise<Step> {
  const isNew = (key: string): boolean => !issue.handled.includes(key);
  const reviewKey = ({ id }: { id: number }): string => `review ${id}`;
  const checkKey = ({ name }: { name: string }): string => `check ${head} ${name}`;
  const requests = (await forge.changeRequests(number)).filter((it) => isNew(reviewKey(it)));
  const [request] = await threads.byWriters(requests);
  const checks = (await forge.failedChecks(head)).filter(
    (it) => !it.name.startsWith(OWN_CHECKS) && isNew(checkKey(it)),
  );
  if (!request && checks.length === 0) return null;

  const isAtLimit = issue.followUps >= MAX_FOLLOW_UPS;
  const key = ['limit', issue.labelling, issue.jobs];
  const replies = isAtLimit ? await threads.post(number, key, limitComment(MAX_FOLLOW_UPS)) : [];
  if (isAtLimit && replies.length === 0) return null;

  const review: Feedback['review'] = request
    ? { ...request, lines: await threads.byWriters(await forge.lineComments(number, request.id)) }
    : null;
  const handled = [
    ...issue.handled,
    ...(request ? [reviewKey(request)] : []),
    ...checks.map(checkKey),
  ];
  return moveTo(
    { ...issue, handled, followUps: isAtLimit ? 1 : issue.followUps + 1 },
    { name: 'queued', task: withReplies(feedbackTask({ review, checks }), replies) },
  );
}

function withNewJob(issue: IssueRecord, work: Omit<Working, 'name' | 'job' | 'refusals'>): Step {
  const jobs = issue.jobs + 1;
  const job = digest([issue.url, issue.labelling, jobs]).slice(0, 12);
  return moveTo({ ...issue, jobs }, { ...work, name: 'working', job, refusals: 0 });
}

function moveTo(issue: IssueRecord, stage: Stage): { issue: IssueRecord } {
  return { issue: { ...issue, stage } };
}

function threadOf({ number, pull }: IssueRecord): number {
  return pull?.number ?? number;
}
