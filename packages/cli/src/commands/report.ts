import type { ReportQuery } from '@helix/client';
import { type Command, Option } from 'commander';
import { openSession } from '../session.ts';
import { printDocument, printJson, type ReportOptions } from '../terminal/output.ts';

export function define(command: Command): void {
  const format = new Option('--format <format>', 'markdown for people, or junit for CI');
  command
    .argument('<job>')
    .addOption(format.choices(['markdown', 'junit']).default('markdown'))
    .action(async (jobId: string, options: ReportOptions & Required<ReportQuery>) => {
      const { client } = await openSession();
      const text = await client.report(jobId, { format: options.format });
      if (options.json) printJson({ [options.format ?? 'markdown']: text });
      else printDocument(text);
    });
}
