import type { Command } from 'commander';

/** A file in `commands/` adds its arguments, options and action to the command that it is given. */
export type DefineCommand = (command: Command) => void;

interface CommandEntry {
  summary: string;
  /** Only the command that was asked for is loaded, which keeps every start quick. */
  load: () => Promise<{ define: DefineCommand }>;
}

function entry(summary: string, load: CommandEntry['load']): CommandEntry {
  return { summary, load };
}

/** In the order of `helix --help`. */
export const COMMANDS: Record<string, CommandEntry> = {
  run: entry('Run a project and show its progress', () => import('./commands/run.ts')),
  do: entry(
    'Have an agent do one task in this repository, on a new branch',
    () => import('./commands/do.ts'),
  ),
  land: entry(
    "Merge a job's branch, check the merge, and move the target branch",
    () => import('./commands/land.ts'),
  ),
  trigger: entry(
    'Start jobs on a schedule, or for labelled issues',
    () => import('./commands/trigger.ts'),
  ),
  discuss: entry(
    'Talk a request over with the consultant, and start its plan',
    () => import('./commands/discuss.ts'),
  ),
  validate: entry("Check a project's files", () => import('./commands/validate.ts')),
  plan: entry(
    'Show the order, the critical path and what --resume would redo',
    () => import('./commands/plan.ts'),
  ),
  project: entry('Create a project from a template', () => import('./commands/project.ts')),
  trust: entry(
    "Review and allow what a repository's .helix.yaml asks for",
    () => import('./commands/trust.ts'),
  ),
  status: entry("Show a job, or a project's latest one", () => import('./commands/status.ts')),
  jobs: entry('List jobs, newest first', () => import('./commands/jobs.ts')),
  logs: entry("Print a job's logs", () => import('./commands/logs.ts')),
  costs: entry('Show the dollars and tokens that were spent', () => import('./commands/costs.ts')),
  wait: entry('Follow jobs until they end', () => import('./commands/wait.ts')),
  stop: entry('Cancel a job', () => import('./commands/stop.ts')),
  pause: entry('Start nothing new in a job', () => import('./commands/pause.ts')),
  resume: entry('Let a paused or waiting job go on', () => import('./commands/resume.ts')),
  approve: entry('Accept a result that waits for approval', () => import('./commands/decide.ts')),
  reject: entry('Refuse a result that waits for approval', () => import('./commands/decide.ts')),
  retry: entry('Try a phase again that waits for help', () => import('./commands/decide.ts')),
  skip: entry('Go on without a phase that waits for help', () => import('./commands/decide.ts')),
  tell: entry(
    "Answer an agent's question, or reach it while it works",
    () => import('./commands/tell.ts'),
  ),
  ask: entry('Inside an attempt: put a question to a person', () => import('./commands/ask.ts')),
  pull: entry("Download a job's outputs or its final tree", () => import('./commands/pull.ts')),
  diff: entry('Print what a job changed, as a patch', () => import('./commands/diff.ts')),
  report: entry(
    'Describe a job in Markdown, for a pull request',
    () => import('./commands/report.ts'),
  ),
  gate: entry('Run a gate on a folder, with no services', () => import('./commands/gate.ts')),
  lab: entry('List, reserve, attach and drive benches', () => import('./commands/lab.ts')),
  prompts: entry(
    "Check reviewers' prompts, with no services",
    () => import('./commands/prompts.ts'),
  ),
  mcp: entry("Serve an editor's agent over MCP", () => import('./commands/mcp.ts')),
  up: entry('Start the local services', () => import('./commands/up.ts')),
  down: entry('Stop the local services', () => import('./commands/down.ts')),
  ui: entry('Open the dashboard in a browser', () => import('./commands/ui.ts')),
  token: entry("Print the API's token, or manage named ones", () => import('./commands/token.ts')),
  doctor: entry(
    'Check what HELIX needs, and which agents are usable',
    () => import('./commands/doctor.ts'),
  ),
  serve: entry('Run one service in the foreground', () => import('./commands/serve.ts')),
  schemas: entry('List the JSON Schemas for editors', () => import('./commands/schemas.ts')),
  health: entry('Check a service that `serve` runs here', () => import('./commands/health.ts')),
  gc: entry('Remove old jobs and the files that nothing needs', () => import('./commands/gc.ts')),
  backup: entry(
    'Write all jobs and their files to an archive',
    () => import('./commands/backup.ts'),
  ),
  restore: entry('Fill an empty home from a backup', () => import('./commands/restore.ts')),
  version: entry('Print the version', () => import('./commands/version.ts')),
};
