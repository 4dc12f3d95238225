// One poll of a label trigger: takes up new issues, counts what their jobs have spent, and moves each on.
import type { JobRecord } from '@helix/engine';
import type { Table } from '@helix/store';
import { calendarOf, messageOf } from '@helix/text';
import { type Forge, ForgeError, type Issue } from '../forge/forge.ts';
import { Allowance, minus, NOTHING, plus, spendOf, spentOn } from './allowance.ts';
import type { IssueJobs } from './issue-jobs.ts';
import { type Poll, step } from './issue-steps.ts';
import type { IssueRecord, LabelTrigger } from './records.ts';
import { issueTask, labelRefusal } from './texts.ts';
import { Threads } from './thread.ts';

export interface PollParts {
  forge: Forge;
  jobs: IssueJobs;
  /** Those of the repository. Polls that share them must not overlap. */
  issues: Table<IssueRecord>;
}

/** Resolves to what went wrong with single issues, or held them up. Throws if the forge can't be used. */
export async function pollIssues(
  trigger: LabelTrigger,
  { forge, jobs, issues }: PollParts,
  now = Date.now(),
): Promise<string[]> {
  const labelled = new Map(
    (await forge.labelledIssues(trigger.label)).map((it) => [it.number, it]),
  );
  const known = new Map((await issues.all()).map((issue) => [issue.number, issue]));
  const today = calendarOf(trigger.timeZone)(now);
  const threads = new Threads(forge);
  const problems: string[] = [];
  const own = (): IssueRecord[] =>
    [...known.values()]
      .filter((it) => it.trigger === trigger.id)
      .sort((a, b) => a.number - b.number);
  const save = async (issue: IssueRecord): Promise<IssueRecord> => {
    await issues.put(String(issue.number), issue);
    known.set(issue.number, issue);
    return issue;
  };
  /** One issue's trouble must not hold up the others. */
  const guarded = (number: number, work: () => Promise<unknown>): Promise<unknown> =>
    work().catch((error: unknown) => {
      if (error instanceof ForgeError && error.retryAt !== undefined) throw error;
      problems.push(`Issue ${number}: ${messageOf(error)}`);
    });

  const unsettled = new Set<number>();
  for (const found of labelled.values()) {
    unsettled.add(found.number);
    await guarded(found.number, async () => {
      const fresh = await takeUp(trigger, { forge, threads }, found, known.get(found.number));
      if (fresh) await save(fresh);
      unsettled.delete(found.number);
    });
  }

  const records = new Map<string, JobRecord>();
  for (const issue of own()) {
    const { stage } = issue;
    const record = 'job' in stage ? await jobs.read(stage.job) : null;
    if (!record) continue;
    records.set(record.id, record);
    const counted = caughtUp(issue, record, today);
    if (counted) await save(counted);
  }
  const allowance = new Allowance(trigger, spentOn(today, own()));
  for (const { stage } of own()) {
    if (stage.name !== 'working') continue;
    const record = records.get(stage.job);
    const isIdle = record && (record.status === 'waiting' || isOver(record));
    if (!isIdle) allowance.setAside(minus(stage.budget, stage.counted));
  }

  const poll: Poll = { forge, threads, jobs, allowance, records };
  for (let issue of own()) {
    const { number } = issue;
    if (unsettled.has(number)) continue;
    if (!labelled.has(number) && !isUnderWay(issue)) {
      // Its spend counts until the day is over.
      if (issue.spent.day !== today) await issues.remove(String(number));
      continue;
    }
    await guarded(number, async () => {
      for (let next = await step(poll, issue); next; next = await step(poll, issue)) {
        issue = await save(next.issue);
        if (next.rests) break;
      }
    });
  }
  if (allowance.isShort)
    problems.push('Issues wait, since the daily budget is spent or set aside for jobs that run.');
  return problems;
}

/** Once work has begun, it goes on without the label. */
function isUnderWay({ stage, pull }: IssueRecord): boolean {
  return stage.name === 'working' || (pull !== null && stage.name !== 'done');
}

/** A job that has yet to be delivered again is not. */
function isOver({ completedAt, outcome }: JobRecord): boolean {
  return completedAt !== null && !outcome?.code;
}

/** The record for a labelling that has none, or for one that no longer counts. */
async function takeUp(
  trigger: LabelTrigger,
  { forge, threads }: Pick<Poll, 'forge' | 'threads'>,
  found: Issue,
  known: IssueRecord | undefined,
): Promise<IssueRecord | null> {
  if (known && isUnderWay(known)) return null;
  const labelling = await forge.labelling(found, trigger.label);
  if (!labelling) return null;
  const { number, url, title, body, author } = found;
  const refusal = (cause: 'labeller' | 'edited'): IssueRecord['stage'] => ({
    name: 'refused',
    reason: labelRefusal(trigger.label, cause),
  });

  if (known && labelling.id <= known.labelling) {
    const isEdited = known.title !== title || known.body !== body;
    const isWaiting = known.stage.name === 'queued' && known.jobs === 0;
    if (!isEdited || !isWaiting || (await threads.mayWrite(author))) return null;
    return { ...known, stage: refusal('edited') };
  }

  let stage: IssueRecord['stage'] = { name: 'queued', task: issueTask(found) };
  if (!(await threads.mayWrite(labelling.by))) stage = refusal('labeller');
  else if (labelling.changedSince && !(await threads.mayWrite(author))) stage = refusal('edited');
  const spent = known?.spent ?? { ...NOTHING, day: '' };
  const history = { jobs: 0, pull: null, handled: [], followUps: 0, spent };
  return {
    number,
    url,
    trigger: trigger.id,
    labelling: labelling.id,
    title,
    body,
    stage,
    ...history,
  };
}

/** Books what the issue's job has spent since the last poll, and follows a job that a person has resumed. */
function caughtUp(issue: IssueRecord, record: JobRecord, day: string): IssueRecord | null {
  const { stage } = issue;
  if (stage.name === 'failed' && record.id !== stage.job) {
    // That person chose its budget, and what it carries over is booked already.
    const counted = spendOf({ ...record, spend: { ...record.spend, usd: 0, unpricedTokens: 0 } });
    const work = {
      task: stage.task,
      job: record.id,
      budget: NOTHING,
      undelivered: [],
      refusals: 0,
    };
    const resumed: IssueRecord = { ...issue, stage: { name: 'working', counted, ...work } };
    return caughtUp(resumed, record, day) ?? resumed;
  }
  if (stage.name !== 'working') return null;
  const counted = spendOf(record);
  const more = minus(counted, stage.counted);
  const hasSpent = more.usd > 0 || more.tokens > 0;
  if (!hasSpent && record.id === stage.job) return null;
  const spent = hasSpent ? { ...plus(spentOn(day, [issue]), more), day } : issue.spent;
  return { ...issue, spent, stage: { ...stage, job: record.id, counted } };
}
