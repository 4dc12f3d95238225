import type { Job, JobStatus } from '@helix/client';
import { EXIT, type ExitCode } from '../exit.ts';
import type { Session } from '../session.ts';
import { titleOf } from '../terminal/format.ts';
import { print, printJson, type ReportOptions } from '../terminal/output.ts';
import { Follower } from './follower.ts';
import { describeOutcome, type OutcomeOptions } from './outcome.ts';
import { Printed } from './repeats.ts';
import { plainView } from './view.ts';

const EXIT_CODES: Partial<Record<JobStatus, ExitCode>> = {
  completed: EXIT.done,
  failed: EXIT.failed,
  cancelled: EXIT.failed,
  waiting: EXIT.waiting,
};

const WORST_FIRST = [EXIT.detached, EXIT.failed, EXIT.environment, EXIT.waiting];

export interface WatchOptions extends ReportOptions, Omit<OutcomeOptions, 'printed'> {
  /** The id of the last event that is not to be shown. */
  after: number;
}

/** Shows a job as it runs, and then how it came out. */
export async function watch(
  session: Session,
  start: Job,
  options: WatchOptions,
): Promise<ExitCode> {
  const job = await follow(session, start, options);
  if (options.json) printJson(job);
  return exitCodeOf(job);
}

/** Shows one job after the other. `asList` is for JSON, which else is that of the only job. */
export async function watchAll(
  session: Session,
  starts: { job: Job; after: number }[],
  { json, asList, landFlags }: Omit<WatchOptions, 'after'> & { asList: boolean },
): Promise<ExitCode> {
  const jobs: Job[] = [];
  for (const { job: start, after } of starts) {
    if (jobs.length > 0 && !json) print('');
    const job = await follow(session, start, { json, after, landFlags });
    jobs.push(job);
    if (exitCodeOf(job) === EXIT.detached) break;
  }
  if (json) printJson(asList ? jobs : jobs[0]);
  const codes = jobs.map(exitCodeOf);
  return WORST_FIRST.find((code) => codes.includes(code)) ?? EXIT.done;
}

async function follow(session: Session, start: Job, options: WatchOptions): Promise<Job> {
  const { client } = session;
  const { json = false, after } = options;
  const onTerminal = process.stdout.isTTY && !json;
  const printed = new Printed();
  const view =
    onTerminal && process.env.TERM !== 'dumb'
      ? new (await import('./live-view.ts')).LiveView(() => client.job(start.job_id))
      : plainView(json, printed);
  view.say(`Job ${start.job_id}: ${titleOf(start) || start.project}`);
  // The event that said so came before we began to follow.
  if (start.status === 'paused') view.say(`It is paused until \`helix resume ${start.job_id}\`.`);

  const interactive = onTerminal && process.stdin.isTTY;
  const job = await new Follower(session, view, interactive, start, after).follow();
  if (!json) print('', ...(await describeOutcome(job, session, { ...options, printed })));
  return job;
}

function exitCodeOf(job: Job): ExitCode {
  if (job.status === 'failed' && job.bench_fault) return EXIT.environment;
  return EXIT_CODES[job.status] ?? EXIT.detached;
}
