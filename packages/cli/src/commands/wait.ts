import type { Command } from 'commander';
import { exitsWith } from '../exit.ts';
import { watchAll } from '../follow/watch.ts';
import { openSession } from '../session.ts';
import type { ReportOptions } from '../terminal/output.ts';

export function define(command: Command): void {
  command.argument('<job...>').action(
    exitsWith(async (ids: string[], { json }: ReportOptions) => {
      const session = await openSession();
      const jobs = await Promise.all(ids.map((id) => session.client.job(id)));
      const starts = jobs.map((job) => ({ job, after: job.last_event_id }));
      return watchAll(session, starts, { json, asList: ids.length > 1 });
    }),
  );
}
