import path from 'node:path';
import { copyShippedProject, didYouMean, isShippedProject, shippedProjects } from '@helix/project';
import { CliError, EXIT } from '../exit.ts';
import { findProject, isRepoUrl } from '../locate.ts';
import { readSettings } from '../session.ts';
import type { Selection } from './selection.ts';
import { locateRepository } from './task-request.ts';

/** The folder that PROJECT names. A shipped project also gets its repository: by default, the current one. */
export async function resolveProject<Options extends Selection>(
  name: string,
  options: Options,
): Promise<[folder: string, options: Options]> {
  if (!isShippedProject(name)) return [findProject(name) ?? unknown(name), options];
  const { repo: given = '.' } = options;
  const repo = isRepoUrl(given)
    ? given
    : locateRepository(path.resolve(given), `The project ${name}`).root;
  const { home } = await readSettings();
  return [copyShippedProject(name, home, { repo, request: options.request }), { ...options, repo }];
}

function unknown(name: string): never {
  const shipped = shippedProjects();
  const meant = didYouMean(name, shipped);
  const remedy = meant
    ? `Did you mean "${meant}"?`
    : `\`helix project create NAME\` makes one, and HELIX ships ${shipped.join(', ')}.`;
  throw new CliError(
    EXIT.usage,
    `There is no project "${name}": no such folder, here or in projects/. ${remedy}`,
  );
}
