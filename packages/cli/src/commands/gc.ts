import type { Branch, Collected } from '@helix/client';
import { parseDuration } from '@helix/project';
import { plural, formatBytes } from '@helix/text';
import { type Command, InvalidArgumentError } from 'commander';
import { openSession } from '../session.ts';
import { report, type ReportOptions, warn } from '../terminal/output.ts';
import { oneLine } from '../terminal/printable.ts';

interface GcOptions extends ReportOptions {
  olderThan?: number;
  dryRun?: boolean;
}

export function define(command: Command): void {
  command
    .option('--older-than <time>', 'such as 30d, in place of limits.retention_days', secondsOf)
    .option('--dry-run', 'count, and remove nothing')
    .action(async (options: GcOptions) => {
      const { olderThan, dryRun = false } = options;
      const { client } = await openSession();
      // First, since a branch is known only through its job.
      const branches = await client.branches();
      const collected = await client.collect({ older_than_seconds: olderThan, dry_run: dryRun });
      warn(...collected.warnings);
      report(options, { ...collected, branches }, () => [
        ...describe(collected, dryRun),
        ...describeBranches(branches),
      ]);
    });
}

function secondsOf(text: string): number {
  // Everywhere else a bare number is seconds. Here it would more likely be meant as days.
  const ms = /[a-z]/i.test(text) ? parseDuration(text) : null;
  if (ms === null) throw new InvalidArgumentError('Give a time with its unit, such as 30d or 12h.');
  return ms / 1000;
}

function describe(collected: Collected, dryRun: boolean): string[] {
  const { jobs, memos, projects, caches, files, bytes, files_pending: pending } = collected;
  const parts = [
    plural(jobs, 'job'),
    plural(memos, 'reusable result'),
    plural(projects, 'task folder'),
    plural(caches, 'cache'),
  ];
  const stored = `${plural(files, 'stored file')} (${formatBytes(bytes)})`;
  return [
    `${dryRun ? 'Would remove' : 'Removed'} ${parts.join(', ')} and ${stored}.`,
    ...(pending > 0
      ? [`${plural(pending, 'more file')} will go after a day of not being used.`]
      : []),
  ];
}

function describeBranches(branches: Branch[]): string[] {
  if (branches.length === 0) return [];
  return [
    'These branches were not landed, and stay until you land or delete them:',
    ...branches
      .map(({ branch, repo, title, job_id, target, merged }) =>
        oneLine(
          `${branch} in ${repo}: ${title} (job ${job_id}${merged ? `, all in ${target} already` : ''})`,
        ),
      )
      .map((line) => `  ${line}`),
  ];
}
