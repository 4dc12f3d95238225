import type * as http from '@helix/client';
import { calendarOf } from '@helix/text';
import { isoTime } from '../jobs/views/format.ts';
import { spentOn } from './allowance.ts';
import type { IssueRecord, Trigger } from './records.ts';

/** `issues` are those that the trigger has taken up. */
export function triggerView(trigger: Trigger, issues: IssueRecord[]): http.Trigger {
  const { id, createdAt, by, timeZone, lastRun, lastError } = trigger;
  const next =
    trigger.kind === 'schedule'
      ? trigger.dueAt
      : Math.max(lastRun === null ? createdAt : lastRun + trigger.everyMs, trigger.notBefore ?? 0);
  const common = {
    created_at: isoTime(createdAt),
    created_by: by,
    time_zone: timeZone,
    next_run: next === null ? null : isoTime(next),
    last_run: lastRun === null ? null : isoTime(lastRun),
    last_error: lastError,
  };
  if (trigger.kind === 'schedule') {
    const { kind, cron, project, lastJob } = trigger;
    return { id, kind, cron, project: project.project_path, ...common, last_job_id: lastJob };
  }
  return {
    id,
    kind: trigger.kind,
    label: trigger.label,
    repo: trigger.url,
    ...common,
    every_seconds: trigger.everyMs / 1000,
    max_jobs: trigger.maxJobs,
    daily_usd: trigger.daily.usd,
    daily_tokens: trigger.daily.tokens,
    spent_today: spentOn(calendarOf(timeZone)(Date.now()), issues),
    issues: issues.flatMap(issueView).sort((a, b) => a.number - b.number),
  };
}

function issueView({ number, title, url, stage, pull }: IssueRecord): http.TriggerIssue[] {
  if (stage.name === 'done') return [];
  const job_id = 'job' in stage ? stage.job : (pull?.job ?? null);
  return [{ number, title, url, stage: stage.name, job_id, pull_request: pull?.number ?? null }];
}
