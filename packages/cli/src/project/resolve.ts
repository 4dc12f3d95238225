import path from 'node:path';
import { CliError, EXIT } from '../exit.ts';
import { findProject, hasPhases, isRepoUrl } from '../locate.ts';
import { readSettings } from '../session.ts';
import type { Selection } from './selection.ts';

/** The folder that PROJECT names. A shipped project also gets its repository: by default, the current one. */
export async function resolveProject<Options extends Selection>(
  name: string,
  options: Options,
): Promise<[folder: string, options: Options]> {
  const own = findProject(name);
  // The services are started only after this, so the usual case loads nothing more.
  if (own !== null && hasPhases(own)) return [own, options];
  const { copyShippedProject, isShippedProject } = await import('@helix/project');
  if (!isShippedProject(name)) return [own ?? (await unknown(name)), options];
  const { locateRepository } = await import('./task-request.ts');
  const { repo: given = '.' } = options;
  const repo = isRepoUrl(given)
    ? given
    : locateRepository(path.resolve(given), `The project ${name}`).root;
  const { home } = await readSettings();
  return [copyShippedProject(name, home, { repo, request: options.request }), { ...options, repo }];
}

async function unknown(name: string): Promise<never> {
  const { didYouMean, shippedProjects } = await import('@helix/project');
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
