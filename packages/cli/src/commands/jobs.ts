import type { JobSummary } from '@helix/client';
import { formatCost } from '@helix/text';
import type { Command } from 'commander';
import { positiveInteger } from '../option-values.ts';
import { openSession } from '../session.ts';
import { formatSpan, formatTime, titleOf } from '../terminal/format.ts';
import { report, type ReportOptions } from '../terminal/output.ts';
import { table } from '../terminal/table.ts';
import { fit } from '../terminal/width.ts';

const HEADER = ['JOB', 'PROJECT', 'STATUS', 'PHASES', 'CREATED', 'TIME', 'COST', 'TITLE'];
const TITLE_COLUMNS = 60;

interface JobsOptions extends ReportOptions {
  limit: number;
  status?: string;
  project?: string;
  search?: string;
}

export function define(command: Command): void {
  command
    .option('-n, --limit <count>', 'how many to list', positiveInteger, 20)
    .option('--status <status>', 'only those with this status, such as waiting or failed')
    .option('--project <name>', "only this project's")
    .option(
      '--search <words>',
      'only those with all these words in the title, project, id or error',
    )
    .action(async (options: JobsOptions) => {
      const { limit, status, project, search: q } = options;
      const { client } = await openSession();
      const jobs = await client.jobs({ limit, status, project, q });
      const none =
        status || project || q ? 'No job matches.' : 'No jobs yet. `helix run PROJECT` starts one.';
      report(options, jobs, () => (jobs.length === 0 ? [none] : table(HEADER, jobs.map(row))));
    });
}

function row(job: JobSummary): string[] {
  return [
    job.job_id,
    job.project,
    job.status,
    `${job.progress.completed}/${job.progress.total}`,
    formatTime(job.created_at),
    formatSpan(job.started_at, job.completed_at),
    formatCost(job.cost),
    fit(titleOf(job), TITLE_COLUMNS),
  ];
}
