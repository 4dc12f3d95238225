import type { Cost, Costs, CostsQuery } from '@helix/client';
import { formatCost } from '@helix/text';
import type { Command } from 'commander';
import { openSession } from '../session.ts';
import { report, type ReportOptions } from '../terminal/output.ts';
import { table } from '../terminal/table.ts';

export function define(command: Command): void {
  command
    .argument('[job]', 'only this job, by attempt and phase')
    .option('--project <name>', "only this project's jobs")
    .action(async (job: string | undefined, options: ReportOptions & CostsQuery) => {
      const { client } = await openSession();
      const costs = await client.costs({ job, project: options.project });
      report(options, costs, () => render(costs));
    });
}

function render({ total, attempts, phases, models, jobs, projects }: Costs): string[] {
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
          section(['JOB', 'PROJECT'], jobs, (entry) => [entry.job_id, entry.project]),
          section(['PROJECT'], projects, (entry) => [entry.project]),
        ];
  return [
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
