import path from 'node:path';
import type { Plan } from '@helix/model';
import {
  formatProblem,
  loadProject,
  type LoadResult,
  type Problem,
  type Settings,
  TASK_FILE,
} from '@helix/project';
import { plural } from '@helix/text';
import { CliError, EXIT } from '../exit.ts';
import { absoluteRepo, displayPath, isA } from '../locate.ts';
import type { Selection } from './selection.ts';

export interface CheckedProject {
  plan: Plan;
  warnings: Problem[];
}

/** Reads a project as the local services would, but stores nothing. */
export function loadLocally(
  folder: string,
  { home, limits, url }: Settings,
  { agent, model, phase, redo, repo, param, request }: Selection = {},
): Promise<LoadResult> {
  return loadProject(folder, {
    limits,
    agent,
    model,
    phases: phase,
    redo,
    params: param,
    request,
    repo: repo && absoluteRepo(repo),
    home,
    // Loaded only for a project that has a repository, which keeps the others' start quick.
    readRepoSettings: async (...args) =>
      (await import('@helix/workspace')).readRepoSettings(...args),
    assumeTrusted: url !== null,
  });
}

/** Reads a project with no services. Throws all its problems at once if one is an error. */
export async function checkProject(
  folder: string,
  settings: Settings,
  selection?: Selection,
): Promise<CheckedProject> {
  const { plan, problems } = await loadLocally(folder, settings, selection);
  if (plan) return { plan, warnings: problems };
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  const isUsers = !isA('file', path.join(folder, TASK_FILE));
  const summary = isUsers ? [`${displayPath(folder)} has ${plural(errors, 'error')}.`] : [];
  const message = [...problems.map(formatProblem), ...summary].join('\n');
  throw new CliError(EXIT.usage, message, { valid: false, problems });
}
