import path from 'node:path';
import { INSTALLABLE_AGENTS } from '@helix/model';
import type { Command } from 'commander';
import { CliError, EXIT } from '../exit.ts';
import { displayPath } from '../locate.ts';
import { createProject, type NewProject, templateTypes } from '../project/templates.ts';
import { commandLine } from '../terminal/format.ts';
import { report, type ReportOptions } from '../terminal/output.ts';
import { define as defineRun } from './run.ts';
import { define as defineStatus } from './status.ts';

export function define(command: Command): void {
  command
    .command('create')
    .alias('new')
    .description('Write a new project to projects/NAME')
    .argument('<name>')
    .option('-t, --type <type>', templateTypes().join(', '), 'simple')
    .option('--request <text>', 'what you want done; it goes into request.md')
    .option('--repo <path>', 'the git repository to work on')
    .option('--agent <name>', `default: the first on PATH of ${INSTALLABLE_AGENTS.join(', ')}`)
    .action(create);
  defineRun(command.command('run').description('The same as `helix run`'));
  defineStatus(command.command('status').description('The same as `helix status`'));
}

function create(name: string, options: NewProject & ReportOptions): void {
  if (name.trim() === '' || /^\.|[/\\\p{Cc}]/u.test(name)) {
    const rule = 'It names a folder in projects/, so it has no slash and no leading dot.';
    throw new CliError(EXIT.usage, `"${name}" can't be a project's name. ${rule}`);
  }
  if (options.request?.trim() === '') throw new CliError(EXIT.usage, '--request is empty.');
  const folder = path.resolve('projects', name);
  createProject(folder, options);
  const shown = displayPath(folder);
  report(options, { project: name, type: options.type, path: folder }, () => [
    `Created ${shown}.`,
    ...(options.request === undefined ? [`Say what you want in ${shown}/request.md.`] : []),
    `To run it: ${commandLine('run', shown)}`,
  ]);
}
