import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import type { Repo } from '@helix/model';
import type { Settings } from '@helix/project';
import { isUrl } from '@helix/workspace';
import { JobError } from './job-error.ts';

export type Confinement = Pick<Settings, 'allowedRoots' | 'home'>;

/** Any other form of address, `file://` above all, can lead git to this machine's disk. */
const NETWORK_URL = /^(?:(?:https?|ssh|git):\/\/|[^/:]+:(?!:|\/\/))/i;

/** Holds the projects that HELIX writes by itself, for `helix do` and for chats. */
export function ownProjectsFolder(home: string): string {
  return path.join(home, 'projects');
}

/** Links are followed, and the answer does not depend on whether the path exists. */
export function isAllowed({ allowedRoots, home }: Confinement, given: string): boolean {
  if (allowedRoots === null) return true;
  const place = path.join(realPathOf(given), path.sep);
  return [...allowedRoots, ownProjectsFolder(home)].some((root) =>
    place.startsWith(path.join(realPathOf(root), path.sep)),
  );
}

export function outsideRoots({ allowedRoots }: Confinement, given: string): JobError {
  return new JobError(
    'forbidden',
    `${given} is outside the folders that this API may use (${allowedRoots?.join(', ') || 'none'}). ` +
      'Move it there, or add its folder to allowed_roots in helix.yaml.',
  );
}

export function checkRepository(settings: Confinement, source: string): void {
  if (settings.allowedRoots === null || NETWORK_URL.test(source)) return;
  if (isUrl(source) || !isAllowed(settings, source)) throw outsideRoots(settings, source);
  // A job can put a repository with hooks of its own into its output, or into HELIX's home.
  const real = `${realPathOf(source)}/`;
  const home = `${realPathOf(settings.home)}/`;
  if (/\/phases\/.+\/output\//.test(real) || real.startsWith(home) || home.startsWith(real)) {
    throw new JobError(
      'forbidden',
      `${source} holds, or lies in, a folder that jobs write to. Use a repository elsewhere.`,
    );
  }
  // Git looks for a repository in each folder above the one that it is given.
  for (let folder = realPathOf(source); folder !== path.sep; folder = path.dirname(folder)) {
    if (!['.git', 'HEAD'].some((name) => existsSync(path.join(folder, name)))) continue;
    if (isAllowed(settings, folder)) return;
    throw outsideRoots(settings, folder);
  }
}

/** `push` names a remote, or is a path or a URL itself. */
export function checkPush(settings: Confinement, { source, push }: Repo): void {
  if (push === null) return;
  if (isUrl(push)) checkRepository(settings, push);
  else if (isUrl(source)) return;
  else if (push.startsWith('~') && settings.allowedRoots) throw outsideRoots(settings, push);
  else checkRepository(settings, path.resolve(source, push));
}

/** As far as the path exists. */
function realPathOf(given: string): string {
  try {
    return realpathSync.native(given);
  } catch {
    const parent = path.dirname(given);
    return parent === given ? given : path.join(realPathOf(parent), path.basename(given));
  }
}
