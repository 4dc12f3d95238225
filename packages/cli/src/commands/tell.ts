import type { Command } from 'commander';
import { describeOutcome } from '../follow/outcome.ts';
import { handOver, openSession } from '../session.ts';
import { report, type ReportOptions } from '../terminal/output.ts';

export function define(command: Command): void {
  command
    .argument('<job>')
    .argument('<text>', "the answer to the agent's question, or anything else that it should know")
    .option('--phase <id>', 'whose agent, if several could be meant')
    .action(async (jobId: string, text: string, options: ReportOptions & { phase?: string }) => {
      const session = await openSession();
      const { phase } = options;
      const job = await session.client.tell(jobId, { text, phase, env: handOver(session) });
      const lines = await describeOutcome(job, session);
      report(options, job, () => ['The agent will go on with your message.', ...lines]);
    });
}
