import { appendFileSync } from 'node:fs';
import { MAX_MESSAGE_CHARACTERS, QUESTIONS_VARIABLE } from '@helix/model';
import { plural } from '@helix/text';
import type { Command } from 'commander';
import { CliError, EXIT } from '../exit.ts';
import { report, type ReportOptions } from '../terminal/output.ts';

const RECORDED =
  'Your question is recorded. End your turn now, and leave your files as they are. ' +
  'The answer will come as your next message.';

export function define(command: Command): void {
  command
    .argument('[text]', 'the question, with all that is needed to answer it')
    .option('--mcp', 'serve this command as the tool "ask", on the standard streams')
    .action(async (text: string | undefined, options: ReportOptions & { mcp?: boolean }) => {
      if (options.mcp) return (await import('../mcp/ask-server.ts')).serveAskTool(record);
      const said = record(text ?? '');
      report(options, { recorded: true }, () => [said]);
    });
}

/** The worker reads the file when the attempt ends. Returns what to tell the agent. */
function record(question: string): string {
  const file = process.env[QUESTIONS_VARIABLE];
  if (!file) {
    const why = "Only an agent that does a phase's work can ask, from inside its attempt.";
    throw new CliError(EXIT.usage, `${why} To speak to an agent, use \`helix tell\`.`);
  }
  if (question.trim() === '')
    throw new CliError(EXIT.usage, 'Give the question: helix ask "TEXT".');
  if (question.length > MAX_MESSAGE_CHARACTERS) {
    throw new CliError(
      EXIT.usage,
      `A question may have ${plural(MAX_MESSAGE_CHARACTERS, 'character')}. Shorten it.`,
    );
  }
  appendFileSync(file, `${JSON.stringify(question.trim())}\n`);
  return RECORDED;
}
