import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';

let root: string | undefined;

/** A path inside this installation of HELIX, whether that is a checkout or a package. */
export function installedPath(...parts: string[]): string {
  root ??= findRoot(import.meta.dirname);
  return path.join(root, ...parts);
}

function findRoot(folder: string): string {
  if (existsSync(path.join(folder, 'config', 'agents.yaml'))) return folder;
  const parent = path.dirname(folder);
  if (parent === folder) throw new Error('config/ is missing from this installation of HELIX.');
  return findRoot(parent);
}

/**
 * Copies a folder of the installation for the user to edit. `fs.cp` would carry over the modes of
 * a read-only one. `wanted` gets each path below `source`.
 */
export function copyShipped(
  source: string,
  target: string,
  wanted: (file: string) => boolean = () => true,
): void {
  const copyFolder = (folder: string): void => {
    mkdirSync(path.join(target, folder), { recursive: true });
    const names = readdirSync(path.join(source, folder));
    for (const file of names.map((name) => path.join(folder, name)).filter(wanted)) {
      if (statSync(path.join(source, file)).isDirectory()) copyFolder(file);
      else copyFile(path.join(source, file), path.join(target, file));
    }
  };
  copyFolder('.');
}

function copyFile(source: string, target: string): void {
  const mode = statSync(source).mode & 0o100 ? 0o777 : 0o666;
  // It may be a link, and writing through that would change another file.
  rmSync(target, { force: true });
  writeFileSync(target, readFileSync(source), { mode });
}
