import path from 'node:path';
import type { ExecuteRequest, UploadQuery } from '@helix/client';
import { valueText } from '@helix/model';
import { withoutCredentials } from '@helix/text';
import type { Command } from 'commander';
import { CliError, EXIT } from '../exit.ts';
import { absoluteRepo, uploadKey } from '../locate.ts';
import { login } from '../login.ts';
import { assignments, repeated, someText } from '../option-values.ts';

/** The options that say what to run of a project, and how. `run` and `plan` share them. */
export interface Selection {
  resume?: boolean;
  phase?: string[];
  redo?: string[];
  agent?: string;
  model?: string;
  repo?: string;
  bench?: string;
  /** By name. The command line gives only text. */
  param?: Record<string, unknown>;
  request?: string;
  /** False with `--no-sandbox`. */
  sandbox?: boolean;
}

export function offerSelection(command: Command): Command {
  return command
    .argument('<project>', 'a folder, a name under projects/, or a shipped project')
    .option(
      '--param <name=value>',
      "a value for one of the project's parameters (repeatable)",
      assignments,
    )
    .option(
      '--request <text>',
      "what you want done, in place of the project's request.md",
      someText,
    )
    .option('--resume', 'reuse each accepted result whose definition and inputs are unchanged')
    .option('--redo <phase>', 'resume, but run this phase again (repeatable)', repeated)
    .option('-p, --phase <id>', 'only this phase and what it needs (repeatable)', repeated)
    .option('--agent <name>', 'the agent for the phases that name none')
    .option('-m, --model <model>', 'the model for every agent phase')
    .option('--repo <path>', 'work on this git repository: a path or a URL')
    .option('--bench <name>', 'use this bench, also while you have it reserved')
    .option('--no-sandbox', 'run with all the rights of your user');
}

export function localRequest(folder: string, selection: Selection): ExecuteRequest {
  const repo = selection.repo && absoluteRepo(selection.repo);
  return { ...commonFields(selection), project_path: folder, repo, params: selection.param };
}

export function uploadQuery(folder: string, selection: Selection): UploadQuery {
  if (selection.repo !== undefined) {
    throw new CliError(
      EXIT.usage,
      'A project that is uploaded to HELIX_URL takes no --repo. Unset HELIX_URL, or name ' +
        'the repository by `repo: { url: … }` in project.yaml.',
    );
  }
  const params = selection.param && JSON.stringify(selection.param);
  return {
    ...commonFields(selection),
    params,
    name: path.basename(folder),
    key: uploadKey(folder),
  };
}

/** The flags that a later `--resume` must repeat to continue the same work. */
export function repeatableFlags(selection: Selection): string[] {
  const { phase = [], agent, model, repo, bench, sandbox, param = {}, request } = selection;
  return [
    ...Object.entries(param).flatMap(([name, value]) => ['--param', `${name}=${valueText(value)}`]),
    ...(request === undefined ? [] : ['--request', request]),
    ...phase.flatMap((id) => ['--phase', id]),
    ...(agent === undefined ? [] : ['--agent', agent]),
    ...(model === undefined ? [] : ['--model', model]),
    ...(repo === undefined ? [] : ['--repo', withLoginToFillIn(repo)]),
    ...(bench === undefined ? [] : ['--bench', bench]),
    ...(sandbox === false ? ['--no-sandbox'] : []),
  ];
}

/** What is printed often ends up in a CI's log. */
function withLoginToFillIn(repo: string): string {
  const bare = withoutCredentials(repo);
  return bare === repo ? repo : bare.replace('://', '://LOGIN@');
}

function commonFields({
  resume,
  phase,
  redo,
  agent,
  model,
  bench,
  request,
  sandbox,
}: Selection): Omit<UploadQuery, 'params'> {
  return {
    resume: resume ?? redo !== undefined,
    phase_filter: phase,
    redo,
    agent,
    model,
    ...(bench !== undefined && { bench, by: login() }),
    request,
    ...(sandbox === false && { no_sandbox: true }),
  };
}
