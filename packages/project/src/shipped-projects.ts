// The projects that come with HELIX, and run by name on a repository.
import { existsSync, mkdirSync, readdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { digest } from '@helix/model';
import { copyShipped, installedPath } from './installation.ts';

export const SHIPPED_PROJECTS = 'config/projects';

export function shippedProjects(): string[] {
  const entries = readdirSync(installedPath(SHIPPED_PROJECTS), { withFileTypes: true });
  return entries.flatMap((entry) => (entry.isDirectory() ? entry.name : [])).sort();
}

/** A user's own project of the same name, here or in `projects/`, wins. */
export function isShippedProject(name: string): boolean {
  const own = [name, `projects/${name}`].flatMap((it) => [`${it}/phases.yaml`, `${it}/phases.yml`]);
  return shippedProjects().includes(name) && !own.some((file) => existsSync(file));
}

/**
 * A job publishes into its project's folder, and the installation is not ours to write to. So each
 * repository and request has a copy in the home, in which `--resume` finds the earlier results.
 */
export function copyShippedProject(
  name: string,
  home: string,
  { repo, request }: { repo: string; request?: string },
): string {
  const subject = digest([existsSync(repo) ? realpathSync.native(repo) : repo, request]);
  const folder = path.join(home, 'projects', `${name}-${subject.slice(0, 8)}`);
  mkdirSync(path.dirname(folder), { recursive: true, mode: 0o700 });
  copyShipped(installedPath(SHIPPED_PROJECTS, name), folder);
  return folder;
}
