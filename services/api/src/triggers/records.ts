// What is stored of triggers, so the fields keep their names. Times are milliseconds since 1970.
import type { LabelRequest, ScheduleRequest } from '@helix/client';

export type Trigger = Schedule | LabelTrigger;

interface Common {
  id: string;
  /** The home whose API runs it. */
  homeId: string;
  createdAt: number;
  by: string;
  timeZone: string;
  /** The PATH of whoever added it, on which its jobs find their agent and tools. */
  searchPath: string | null;
  noSandbox: boolean;
  lastRun: number | null;
  lastError: string | null;
}

export interface Schedule extends Common {
  kind: 'schedule';
  cron: string;
  project: Pick<
    ScheduleRequest,
    'project_path' | 'repo' | 'params' | 'request' | 'agent' | 'model'
  >;
  /** The first time that has not been dealt with. Null if the pattern has none left. */
  dueAt: number | null;
  lastJob: string | null;
}

export interface LabelTrigger extends Common {
  kind: 'label';
  label: string;
  /** A path or a URL, as a task takes it. */
  source: string;
  /** The repository's page on its forge. */
  url: string;
  everyMs: number;
  flags: { agent?: string; model?: string } & Pick<LabelRequest, 'check'>;
  maxJobs: number;
  daily: Amount;
  /** The forge's rate limit ends then. */
  notBefore?: number;
}

/** Dollars count for models that have a price, and tokens for the others. */
export interface Amount {
  usd: number;
  tokens: number;
}

/** One labelling of an issue. It outlives its trigger, so that adding that again repeats no work. */
export interface IssueRecord {
  number: number;
  url: string;
  /** The id of the trigger that has taken it up. */
  trigger: string;
  /** The id of the labelling. */
  labelling: number;
  /** As first polled. */
  title: string;
  body: string;
  stage: Stage;
  /** How many jobs it has had. The next one's id is made from this. */
  jobs: number;
  /** Its pull request, and the last job that moved that. */
  pull: { number: number; job: string } | null;
  /** The reviews and checks that have had their follow-up. */
  handled: string[];
  /** How many follow-ups there have been since a person was last asked. */
  followUps: number;
  /** What its jobs spent on the last day on which they spent anything. */
  spent: Amount & { day: string };
}

export type Stage =
  /** The label does not count. `reason` is posted on the issue. */
  | { name: 'refused'; reason: string }
  /** It waits for a slot and a share of the budget. */
  | { name: 'queued'; task: string }
  | Working
  /** It waits for a reply. */
  | { name: 'failed'; task: string; job: string; reason: string }
  /** Its pull request is open, and no job is at work on it. */
  | { name: 'in_review' }
  /** Its pull request was merged or closed. */
  | { name: 'done' };

/** Stored before the job is submitted, so that a crash in between submits the same one. */
export interface Working {
  name: 'working';
  task: string;
  job: string;
  budget: Amount;
  /** How much of the job's spend is in `spent` already. */
  counted: Amount;
  /** The earlier jobs that did this work and could not deliver it. */
  undelivered: string[];
  /** How often the job has been refused. */
  refusals: number;
}
