import type { Trigger, TriggerRequest } from '@helix/client';
import { DEFAULT_BUDGET } from '@helix/model';
import { parseDuration } from '@helix/project';
import { formatDollars, formatDuration, localTimeZone } from '@helix/text';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { CliError, EXIT } from '../exit.ts';
import { absoluteRepo } from '../locate.ts';
import {
  assignments,
  positiveInteger,
  positiveNumber,
  repeated,
  someText,
} from '../option-values.ts';
import { resolveProject } from '../project/resolve.ts';
import { handOver, openSession, readSettings } from '../session.ts';
import { commandLine, formatTime, indent } from '../terminal/format.ts';
import { report, type ReportOptions } from '../terminal/output.ts';
import { table } from '../terminal/table.ts';

interface AddOptions extends ReportOptions {
  cron?: string;
  label?: string;
  repo?: string;
  timeZone?: string;
  agent?: string;
  model?: string;
  sandbox: boolean;
  param?: Record<string, string>;
  request?: string;
  every?: number;
  check?: string[];
  maxJobs?: number;
  dailyUsd?: number;
  dailyTokens?: number;
}

export function define(command: Command): void {
  const only = (kind: 'cron' | 'label', flags: string, text: string): Option =>
    new Option(flags, `with --${kind}: ${text}`).conflicts(kind === 'cron' ? 'label' : 'cron');
  command
    .command('add')
    .description('Run a project on a schedule, or turn labelled issues into pull requests')
    .argument('[project]', 'with --cron: a folder, a name under projects/, or a shipped project')
    .addOption(
      new Option('--cron <pattern>', 'five fields, or six with the seconds first').conflicts(
        'label',
      ),
    )
    .option('--label <name>', 'the label that asks for a pull request', someText)
    .option('--repo <path>', 'the repository (default with --label: the current one)', someText)
    .option('--time-zone <name>', 'of the schedule, or of the daily budget (default: yours)')
    .option('--agent <name>', 'the agent of its jobs')
    .option('-m, --model <model>', "the agent's model")
    .option('--no-sandbox', 'run its jobs with all the rights of your user')
    .addOption(
      only('cron', '--param <name=value>', "a parameter's value (repeatable)").argParser(
        assignments,
      ),
    )
    .addOption(
      only('cron', '--request <text>', "in place of the project's request.md").argParser(someText),
    )
    .addOption(
      only('label', '--every <time>', 'how often the forge is asked (default: 60s)').argParser(
        seconds,
      ),
    )
    .addOption(only('label', '--check <command>', 'must pass (repeatable)').argParser(repeated))
    .addOption(only('label', '--max-jobs <n>', 'at once (default: 2)').argParser(positiveInteger))
    .addOption(
      only(
        'label',
        '--daily-usd <dollars>',
        `the most to spend in a day (default: ${DEFAULT_BUDGET.usd})`,
      ).argParser(positiveNumber),
    )
    .addOption(
      only('label', '--daily-tokens <tokens>', 'the same for models that have no price').argParser(
        positiveInteger,
      ),
    )
    .action(add);
  command
    .command('list')
    .description('List the triggers, with their next and last runs')
    .action(list);
  command.command('remove <id>').description('Remove a trigger. Its jobs go on').action(remove);
}

async function add(project: string | undefined, options: AddOptions): Promise<void> {
  const settings = await readSettings();
  const request = await requestOf(project, options, settings.url === null);
  const session = await openSession(settings);
  const trigger = await session.client.addTrigger({ ...request, env: handOver(session) });
  report(options, trigger, () => [
    trigger.kind === 'schedule'
      ? `Trigger ${trigger.id} runs ${trigger.project}, first at ${timeOf(trigger.next_run)}.`
      : `Trigger ${trigger.id} turns the issues of ${trigger.repo} with the label "${trigger.label}" into pull requests: ` +
        `${trigger.max_jobs} at a time, for at most ${formatDollars(trigger.daily_usd)} a day.`,
    `It works while HELIX is up. To end it: ${commandLine('trigger', 'remove', trigger.id)}`,
  ]);
}

/** With `HELIX_URL`, paths are those of the API's machine, and stay as they were typed. */
async function requestOf(
  project: string | undefined,
  options: AddOptions,
  isLocal: boolean,
): Promise<TriggerRequest> {
  const { cron, label, agent, model } = options;
  const locate = (repo: string): string => (isLocal ? absoluteRepo(repo) : repo);
  const common = {
    time_zone: options.timeZone ?? localTimeZone(),
    agent,
    model,
    no_sandbox: !options.sandbox,
  };
  if (cron !== undefined && project !== undefined) {
    const [project_path, { repo }] = isLocal
      ? await resolveProject(project, options)
      : [project, options];
    const { param: params, request } = options;
    return {
      kind: 'schedule',
      cron,
      project_path,
      repo: repo && locate(repo),
      params,
      request,
      ...common,
    };
  }
  if (label === undefined || project !== undefined) {
    throw new CliError(
      EXIT.usage,
      'Give --cron "0 2 * * *" PROJECT, or --label NAME with no project.',
    );
  }
  if (!isLocal && options.repo === undefined) {
    throw new CliError(
      EXIT.usage,
      "With HELIX_URL, give --repo: a URL, or a path on the API's machine.",
    );
  }
  return {
    kind: 'label',
    label,
    repo: locate(options.repo ?? '.'),
    every_seconds: options.every,
    check: options.check,
    max_jobs: options.maxJobs,
    daily_usd: options.dailyUsd,
    daily_tokens: options.dailyTokens,
    ...common,
  };
}

async function list(options: ReportOptions): Promise<void> {
  const triggers = await (await openSession()).client.triggers();
  report(options, triggers, () => {
    if (triggers.length === 0) return ['There are no triggers. `helix trigger add` makes one.'];
    const [header = '', ...rows] = table(
      ['ID', 'WHEN', 'WHAT', 'NEXT RUN', 'LAST RUN'],
      triggers.map(rowOf),
    );
    return [
      header,
      ...triggers.flatMap((trigger, index) => [rows[index] ?? '', ...detailsOf(trigger)]),
    ];
  });
}

async function remove(id: string, options: ReportOptions): Promise<void> {
  const removed = await (await openSession()).client.removeTrigger(id);
  report(options, removed, () => [
    `Trigger ${removed.id} is removed. The jobs that it started go on.`,
  ]);
}

function rowOf(trigger: Trigger): string[] {
  const [when, what] =
    trigger.kind === 'schedule'
      ? [`${trigger.cron} (${trigger.time_zone})`, trigger.project]
      : [
          `every ${formatDuration(trigger.every_seconds * 1000)}`,
          `"${trigger.label}" on ${trigger.repo}`,
        ];
  return [trigger.id, when, what, timeOf(trigger.next_run), timeOf(trigger.last_run)];
}

function detailsOf(trigger: Trigger): string[] {
  const issues = (trigger.kind === 'label' ? trigger.issues : []).map((issue) => [
    `#${issue.number}`,
    issue.stage.replace('_', ' '),
    issue.job_id ?? '',
    issue.pull_request === null ? '' : `#${issue.pull_request}`,
    issue.title,
  ]);
  const lines = [
    ...(trigger.last_error === null ? [] : [trigger.last_error]),
    ...(issues.length > 0 ? table(['ISSUE', 'STAGE', 'JOB', 'PULL', 'TITLE'], issues) : []),
  ];
  return lines.flatMap((text) => indent(text));
}

function timeOf(time: string | null): string {
  return time === null ? 'never' : formatTime(time);
}

function seconds(text: string): number {
  const ms = parseDuration(text) ?? 0;
  if (ms < 1000 || ms > 86_400_000) {
    throw new InvalidArgumentError('It must be a time from 1s to 1d, such as 60s or 5m.');
  }
  return ms / 1000;
}
