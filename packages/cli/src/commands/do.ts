import type { Job } from '@helix/client';
import { DEFAULT_BUDGET, INSTALLABLE_AGENTS } from '@helix/model';
import { type Command, Option } from 'commander';
import { CliError, EXIT, type ExitCode, exitsWith } from '../exit.ts';
import { positiveInteger, positiveNumber, repeated } from '../option-values.ts';
import { readBacklog } from '../project/backlog.ts';
import { followOrDetach, openForTask } from '../project/submit.ts';
import { taskFields, type TaskOptions } from '../project/task-request.ts';
import { handOver, readSettings } from '../session.ts';
import { commandLine } from '../terminal/format.ts';
import { report, type ReportOptions, warn } from '../terminal/output.ts';
import { oneLine } from '../terminal/printable.ts';

interface DoOptions extends TaskOptions, ReportOptions {
  background?: boolean;
  each?: string;
}

export function define(command: Command): void {
  command
    .argument('[task]', 'what the agent is to do')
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
    .option('--repo <path>', 'a path or a URL; default: the repository of the current folder')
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
    .option('--branch <name>', 'for the result (default: helix/<job id>)')
    .option('--push', 'push the branch to origin (default for a URL)')
    .option('--no-push', 'keep the branch from a URL')
    .addOption(new Option('--pr', 'push the branch, and open a pull request').conflicts('dirty'))
    .addOption(
      new Option(
        '--from <job>',
        "follow up: go on with that job's request, checks and branch",
      ).conflicts(['base', 'dirty', 'branch']),
    )
    .addOption(
      new Option(
        '--each <file>',
        'one job for each line, in the background (- for standard input)',
      ).conflicts(['from', 'branch']),
    )
    .option('--no-sandbox', 'run with all the rights of your user')
    .option('--background', 'return as soon as the job is made (also -bg)')
    .action(exitsWith(doTask));
}

async function doTask(given: string | undefined, options: DoOptions): Promise<ExitCode> {
  const { each, json, background, sandbox } = options;
  if ((given === undefined) === (each === undefined)) {
    throw new CliError(EXIT.usage, 'Give a task, or --each with a file of tasks.');
  }
  if (given?.trim() === '') throw new CliError(EXIT.usage, 'The task is empty. Say what to do.');
  if (options.check?.some((command) => command.trim() === '')) {
    throw new CliError(EXIT.usage, '--check is empty. Give a command, such as "npm test".');
  }
  const tasks = each === undefined ? [given ?? ''] : await readBacklog(each);
  const settings = await readSettings();
  const fields = await taskFields(options, settings.url !== null);
  const session = await openForTask(settings, { ...fields, task: tasks[0] ?? '' });
  const start = (task: string): Promise<Job> =>
    session.client.startTask({ ...fields, task, env: handOver(session) });

  if (given !== undefined) {
    const job = await start(given);
    return followOrDetach({ session, job }, job.folder ?? '', { json, background, sandbox });
  }
  const jobs: Job[] = [];
  try {
    for (const task of tasks) jobs.push(await start(task));
  } catch (error) {
    // These run on, so their ids must not be lost with the error.
    if (jobs.length > 0)
      warn(
        ...describeStarted(jobs),
        `Task ${jobs.length + 1} and those after it were not started.`,
      );
    throw error;
  }
  warn(...new Set(jobs.flatMap((job) => job.warnings)));
  report(options, jobs, () => describeStarted(jobs));
  return EXIT.done;
}

function describeStarted(jobs: Job[]): string[] {
  return [
    ...jobs.map((job) => `${job.job_id}  ${oneLine(job.title)}`),
    `To follow them: ${commandLine('wait', ...jobs.map((job) => job.job_id))}`,
  ];
}
