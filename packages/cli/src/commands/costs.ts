import type { Cost, Costs, CostsQuery } from '@helix/client';
import { formatCost, localTimeZone, startOfLastDays } from '@helix/text';
import { type Command, Option } from 'commander';
import { positiveInteger } from '../option-values.ts';
import { openSession } from '../session.ts';
import { titleOf } from '../terminal/format.ts';
import { report, type ReportOptions } from '../terminal/output.ts';
import { table } from '../terminal/table.ts';
import { fit } from '../terminal/width.ts';

const TITLE_COLUMNS = 60;
/** `--json` has them all. */
const LISTED_JOBS = 50;
/** More would lead to before the calendar's first year. */
const MAX_DAYS = 36_500;

type CostsOptions = ReportOptions & CostsQuery & { days?: number };

export function define(command: Command): void {
  command
    .argument('[job]', 'only this job, by attempt and phase')
    .option('--project <name>', "only this project's jobs")
    .option('--since <day>', 'from this day, such as 2026-03-31')
    .option('--until <day>', 'up to and including this day')
    .addOption(
      new Option('--days <count>', 'the last so many days, today included')
        .argParser(positiveInteger)
        .conflicts(['since', 'until']),
    )
    .action(async (job: string | undefined, options: CostsOptions) => {
      const { project, days, until } = options;
      const since = days ? startOfLastDays(Math.min(days, MAX_DAYS)) : options.since;
      const { client } = await openSession();
      const limit = options.json ? undefined : LISTED_JOBS + 1;
      const time_zone = localTimeZone();
      const costs = await client.costs({ job, project, since, until, time_zone, limit });
      report(options, costs, () => render(costs));
    });
}

function render({ total, attempts, phases, models, days, jobs, projects }: Costs): string[] {
  if (attempts.length === 0) return ['No model has been used.'];
  const details =
    jobs.length === 1
      ? [
          section(['PHASE', 'ATTEMPT', 'MODEL', 'ENDING'], attempts, (entry) => [
            entry.phase_id,
            String(entry.attempt),
            entry.model ?? '',
            entry.ending ?? 'running',
          ]),
          section(['PHASE'], phases, (entry) => [entry.phase_id]),
        ]
      : [
          section(['JOB', 'PROJECT', 'TITLE'], jobs.slice(0, LISTED_JOBS), (entry) => [
            entry.job_id,
            entry.project,
            fit(titleOf(entry), TITLE_COLUMNS),
          ]),
          jobs.length > LISTED_JOBS
            ? [
                `Those are the newest ${LISTED_JOBS} jobs. The sums cover all, and --json lists all.`,
                '',
              ]
            : [],
          section(['PROJECT'], projects, (entry) => [entry.project]),
        ];
  return [
    ...section(['DAY'], days, (entry) => [entry.day]),
    ...details.flat(),
    ...section(['MODEL'], models, (entry) => [entry.model ?? 'unknown']),
    `Total: ${formatCost(total) || 'nothing'}`,
  ];
}

function section<Entry extends { cost: Cost }>(
  header: string[],
  entries: Entry[],
  cells: (entry: Entry) => string[],
): string[] {
  const rows = entries.map((entry) => [...cells(entry), formatCost(entry.cost)]);
  return [...table([...header, 'COST'], rows), ''];
}
