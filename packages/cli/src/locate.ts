import { createHash } from 'node:crypto';
import { realpathSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import { CliError, EXIT } from './exit.ts';

/** The folder that PROJECT names: a path, the path of a project's file, or a name in `projects/`. */
export function findProject(name: string): string | null {
  const folders = [path.resolve(name), path.resolve('projects', name)];
  if (/^(phases|project)\.ya?ml$/.test(path.basename(name))) {
    folders.push(path.resolve(path.dirname(name)));
  }
  const existing = folders.filter((folder) => isA('folder', folder));
  return existing.find(hasPhases) ?? existing[0] ?? null;
}

export function locateProject(name: string): string {
  const folder = findProject(name);
  if (folder !== null) return folder;
  throw new CliError(
    EXIT.usage,
    `There is no project "${name}": no such folder, here or in projects/. ` +
      '`helix project create NAME` makes one.',
  );
}

/** Whether a `--repo` is an address for git, such as `https://host/name` or `git@host:name`, and no folder. */
export function isRepoUrl(repo: string): boolean {
  return /^[^/]+:/.test(repo) && !isA('folder', repo);
}

/** What a `--repo` names, in a form that holds in any folder. */
export function absoluteRepo(repo: string): string {
  return isRepoUrl(repo) ? repo : path.resolve(repo);
}

export function hasPhases(folder: string): boolean {
  return ['phases.yaml', 'phases.yml'].some((name) => isA('file', path.join(folder, name)));
}

/** Relative if it lies in the current folder. */
export function displayPath(file: string): string {
  const relative = path.relative(process.cwd(), file) || '.';
  return relative.startsWith('..') || relative.startsWith('-') ? file : relative;
}

export function isA(kind: 'file' | 'folder', file: string): boolean {
  try {
    return kind === 'file' ? statSync(file).isFile() : statSync(file).isDirectory();
  } catch {
    return false;
  }
}

/** What another machine's API knows this folder by. Two users' `demo` are not the same project. */
export function uploadKey(folder: string): string {
  const place = `${hostname()}:${realpathSync(folder)}`;
  return createHash('sha256').update(place).digest('hex');
}
