import { rmSync } from 'node:fs';
import { DEFAULT_BUDGET, INSTALLABLE_AGENTS } from '@helix/model';
import { type Command, Option } from 'commander';
import { CliError, EXIT, type ExitCode, exitsWith } from '../exit.ts';
import { positiveInteger, positiveNumber, repeated } from '../option-values.ts';
import { followOrDetach, submitProject } from '../project/submit.ts';
import { type TaskOptions, writeTaskProject } from '../project/task-project.ts';
import { readSettings } from '../session.ts';
import type { ReportOptions } from '../terminal/output.ts';

interface DoOptions extends TaskOptions, ReportOptions {
  background?: boolean;
  sandbox: boolean;
}

export function define(command: Command): void {
  command
    .argument('<task>', 'what the agent is to do')
    .option(
      '--check <command>',
      'must pass (repeatable; default: the checks of .helix.yaml, or the detected tests)',
      repeated,
    )
    .option('--agent <name>', `default: the first on PATH of ${INSTALLABLE_AGENTS.join(', ')}`)
    .option('-m, --model <model>', "the agent's model")
    .option(
      '--budget-usd <dollars>',
      `the most to spend (default: ${DEFAULT_BUDGET.usd})`,
      positiveNumber,
    )
    .option('--budget-tokens <tokens>', 'the same in tokens', positiveInteger)
    .option('--repo <path>', 'default: the repository of the current folder')
    .option('--base <ref>', 'start from this commit (default: HEAD)')
    .addOption(
      new Option('--dirty', 'start from the working tree, which stays untouched').conflicts('base'),
    )
    .option(
      '--env <name[=value]>',
      'a variable; without a value, a secret from your shell (repeatable)',
      repeated,
    )
    .option('--setup <command>', 'prepares each checkout (default: detected)')
    .option('--prove', 'reject a change unless some test fails without it')
    .option(
      '--candidates <n>',
      'so many independent attempts; the first to pass wins',
      positiveInteger,
    )
    .option('--no-sandbox', 'run with all the rights of your user')
    .option('--background', 'return as soon as the job is made (also -bg)')
    .action(exitsWith(doTask));
}

async function doTask(task: string, options: DoOptions): Promise<ExitCode> {
  const { home, url } = await readSettings();
  if (task.trim() === '') throw new CliError(EXIT.usage, 'The task is empty. Say what to do.');
  if (options.check?.some((command) => command.trim() === '')) {
    throw new CliError(EXIT.usage, '--check is empty. Give a command, such as "npm test".');
  }
  if (url !== null) {
    throw new CliError(
      EXIT.usage,
      "`helix do` works on a repository on this machine, which the API at HELIX_URL can't " +
        'reach. Unset HELIX_URL.',
    );
  }
  const folder = writeTaskProject(home, task, options);
  const submitted = await submitProject(folder, { sandbox: options.sandbox }).catch(
    (error: unknown) => {
      rmSync(folder, { recursive: true, force: true });
      throw error;
    },
  );
  return followOrDetach(submitted, folder, { json: options.json, background: options.background });
}
