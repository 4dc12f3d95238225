import type { Command } from 'commander';
import { openSession } from '../session.ts';
import { printDocument, printJson, type ReportOptions } from '../terminal/output.ts';

export function define(command: Command): void {
  command
    .argument('<job>')
    .option('--phase <id>', "only this phase's or candidate's change")
    .action(async (jobId: string, { json, phase }: ReportOptions & { phase?: string }) => {
      const { client } = await openSession();
      if (json) printJson({ diff: await client.diff(jobId, phase) });
      else if (process.stdout.isTTY) printDocument(await client.diff(jobId, phase));
      else for await (const chunk of await client.patch(jobId, phase)) process.stdout.write(chunk);
    });
}
