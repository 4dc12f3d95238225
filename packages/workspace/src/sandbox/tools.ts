// What a sandbox shows of the folders that it hides, so that the user's programs still run: the
// folders on PATH, what their links lead to, and each version manager's installations.
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { digest } from '@helix/model';
import { installedPath } from '@helix/project';
import { LRUCache } from 'lru-cache';
import { toolchainFolders } from '../process/toolchains.ts';
import { COVERED, innermost, isWithin, realPaths } from './rules.ts';

/** What programs need beside their `bin/`. The rest of that folder may hold sockets or logins. */
const BESIDE_BIN = ['lib', 'lib64', 'libexec', 'include', 'share', 'etc', 'ssl', 'pyvenv.cfg'];
/** A folder with one of these is an installation, all of which its programs may need. */
const INSTALLATION_MARKS = ['conda-meta', 'pyvenv.cfg', 'arm-none-eabi', 'sdk_version'];
const OWN_PARTS = ['dist', 'config', 'skills', 'package.json'];

/** Folders with no link in their paths. */
export interface Masks {
  /** The user's home folders, of which the tools are shown. */
  homes: string[];
  /** Of these nothing is shown. */
  closed: string[];
}

const known = new LRUCache<string, Map<string, string>>({ max: 16, ttl: 10_000 });

/** The source of each path that has to be put back. `variables` are the user's, never a project's. */
export function toolMounts(variables: Record<string, string>, masks: Masks): Map<string, string> {
  const key = digest([variables, masks]);
  const mounts = known.get(key) ?? findMounts(variables, masks);
  known.set(key, mounts, { noUpdateTTL: true });
  return mounts;
}

/** The same for one program, which may be named by its path. */
export function programMounts(program: string, masks: Masks): Map<string, string> {
  return mountsFor(installationOf(program, masks), masks);
}

function findMounts(variables: Record<string, string>, masks: Masks): Map<string, string> {
  const masked = [...realPaths(COVERED), ...masks.homes];
  const onPath = (variables.PATH ?? '').split(':').flatMap(spellingsOf);
  const links = onPath
    .filter((folder) => isWithin(folder, [...masked, '/usr/local']))
    .flatMap(linksIn);
  const tools = [
    ...onPath.flatMap((folder) => withLibraries(folder, masks)),
    ...links.flatMap((link) => installationOf(link, masks)),
    ...toolchainFolders(variables),
  ];
  const own = [
    ...OWN_PARTS.map((it) => installedPath(it)),
    ...installationOf(process.execPath, masks),
  ];
  const mayBeClosed = { homes: [...masks.homes, ...masks.closed], closed: [] };
  return new Map([...mountsFor(tools, masks), ...mountsFor(own, mayBeClosed)]);
}

function mountsFor(wanted: string[], { homes, closed }: Masks): Map<string, string> {
  const open = [...realPaths(COVERED), ...homes];
  const masked = [...open, ...closed];
  const tools = [...new Set(wanted)].filter((tool) => existsSync(tool));
  const mounts = new Map<string, string>();
  for (const tool of tools.sort((a, b) => a.length - b.length)) {
    const real = realpathSync.native(tool);
    // A project may lie in the home folder, and a home folder in a project.
    if (innermost(real, closed) > innermost(real, homes) || open.some((it) => isWithin(it, [real])))
      continue;
    const isShown = (name: string): boolean =>
      !isWithin(name, open) || innermost(name, [...mounts.keys()]) > innermost(name, masked);
    if (!isShown(real)) mounts.set(real, real);
    // A link on the way to it may be masked too. Under that name, what is masked below it would show.
    if (!isShown(tool) && !masked.some((it) => isWithin(it, [real]))) mounts.set(tool, real);
  }
  return mounts;
}

function installationOf(program: string, masks: Masks): string[] {
  return spellingsOf(program).flatMap((file) => {
    // A program from npm needs its package, and that its neighbours.
    const packages = /^.*?\/node_modules(?=\/)/.exec(file)?.[0];
    const folder = path.dirname(file);
    return [
      file,
      ...(packages ? [packages] : []),
      ...(isBin(folder) ? withLibraries(folder, masks) : []),
    ];
  });
}

function withLibraries(folder: string, { homes }: Masks): string[] {
  if (!isBin(folder)) return [folder];
  const prefix = path.dirname(folder);
  // `~/bin` and `~/.local/bin` lie beside the data of all the user's programs.
  if (homes.some((home) => [home, path.join(home, '.local')].includes(prefix))) {
    return [folder, ...['lib', 'libexec', 'include'].map((name) => path.join(prefix, name))];
  }
  const isInstallation = INSTALLATION_MARKS.some((mark) => existsSync(path.join(prefix, mark)));
  const names = isInstallation
    ? readdirSync(prefix).filter((it) => !it.startsWith('.'))
    : BESIDE_BIN;
  return [folder, ...names.map((name) => path.join(prefix, name))];
}

function linksIn(folder: string): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    return entries.filter((it) => it.isSymbolicLink()).map((it) => path.join(folder, it.name));
  } catch {
    // PATH may name a file, or a folder of another user.
    return [];
  }
}

function spellingsOf(file: string): string[] {
  return path.isAbsolute(file) && existsSync(file)
    ? [path.resolve(file), realpathSync.native(file)]
    : [];
}

function isBin(folder: string): boolean {
  return path.basename(folder) === 'bin';
}
