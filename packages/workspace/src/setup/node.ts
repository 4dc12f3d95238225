import path from 'node:path';
import { globMatcher } from '@helix/project';
import { parse as parseYaml } from 'yaml';
import type { Step } from './setup-target.ts';
import { WHOLE_TREE } from './step.ts';
import { at, resolveIn, stringsOf, tableOf, type TreeFiles, upFrom } from './tree-files.ts';

const KEY = [
  '**/{package.json,.npmrc,*.tgz}',
  '**/{package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,pnpm-workspace.yaml,.pnpmfile.cjs}',
  '**/{yarn.lock,.yarnrc,.yarnrc.yml}',
  '**/patches/**',
];
const LISTS = ['dependencies', 'devDependencies', 'optionalDependencies'];
const INSTALL_SCRIPT = /^((pre|post)?(install|prepare)|prepublish)$/;
// Unlike `npm ci`, this follows a lockfile without failing on a dependency that was just added.
const NPM = 'npm install --no-save --no-audit --no-fund';

/** The folder to install in, for a command that runs in `folder`: its package or its workspace. */
export function nodeRootOf(folder: string, files: TreeFiles): string | null {
  const isRoot = (it: string): boolean =>
    files.has(it, 'package.json') || files.has(it, 'pnpm-workspace.yaml');
  const [nearest, ...above] = upFrom(folder).filter(isRoot);
  if (nearest === undefined) return null;
  return above.find((root) => memberMatcher(root, files)?.(nearest)) ?? nearest;
}

/** Null if the package neither lists nor builds anything. */
export async function nodeStep(
  folder: string,
  files: TreeFiles,
  paths: () => Promise<string[]>,
): Promise<Step | null> {
  const isMember = memberMatcher(folder, files);
  const isDue = isMember || versionsIn(folder, files).length > 0 || builds(folder, files);
  if (!isDue) return null;

  const manifests = isMember ? (await paths()).filter((it) => it.endsWith('/package.json')) : [];
  const members = manifests.map((it) => path.dirname(it)).filter((it) => isMember?.(it));
  const packages = new Set([folder, ...members]);
  const local = new Set<string>();
  for (const owner of packages) {
    for (const version of versionsIn(owner, files)) {
      const name = /^(?:file:|link:|portal:|(?=\.\.?\/))(.+)/.exec(version)?.[1];
      const target = name === undefined ? null : resolveIn(owner, name);
      if (target === null) continue;
      packages.add(target);
      local.add(target === '.' ? '**' : target);
    }
  }
  const run = commandFor(folder, files);
  const download = run === 'yarn install' ? `${run} --mode=skip-build` : `${run} --ignore-scripts`;
  const step = { run, download, folder };
  // A script that runs on install may build from any source file.
  if ([...packages].some((it) => builds(it, files))) return { ...step, key: WHOLE_TREE };
  // npm links a local package, and the others may copy it.
  return { ...step, key: run === NPM ? KEY : [...KEY, ...local] };
}

function commandFor(folder: string, files: TreeFiles): string {
  const has = (name: string): boolean => files.has(folder, name);
  const [manager = ''] = stringsOf(at(files.json(folder, 'package.json'), 'packageManager'));
  if (has('pnpm-lock.yaml')) return 'pnpm install --frozen-lockfile';
  if (has('pnpm-workspace.yaml') || manager.startsWith('pnpm')) return 'pnpm install --no-lockfile';
  if (has('.yarnrc.yml') || /^yarn@(?!1\.)/.test(manager)) return 'yarn install';
  if (/^__metadata:/m.test(files.text(folder, 'yarn.lock'))) return 'yarn install';
  return has('yarn.lock') || manager.startsWith('yarn') ? 'yarn install --pure-lockfile' : NPM;
}

function versionsIn(folder: string, files: TreeFiles): string[] {
  const manifest = files.json(folder, 'package.json');
  return LISTS.flatMap((list) => stringsOf(Object.values(tableOf(at(manifest, list)))));
}

function builds(folder: string, files: TreeFiles): boolean {
  const scripts = Object.entries(tableOf(at(files.json(folder, 'package.json'), 'scripts')));
  return (
    files.has(folder, 'binding.gyp') ||
    scripts.some(
      ([name, line]) => INSTALL_SCRIPT.test(name) && !/^husky[\w ./]*$/.test(String(line)),
    )
  );
}

/** Null if `root` is not the root of a workspace. */
function memberMatcher(root: string, files: TreeFiles): ((folder: string) => boolean) | null {
  const isPnpm = files.has(root, 'pnpm-workspace.yaml');
  const listed = at(files.json(root, 'package.json'), 'workspaces');
  const globs = isPnpm ? pnpmGlobs(root, files) : stringsOf(at(listed, 'packages') ?? listed);
  if (globs.length === 0 && !isPnpm) return null;
  const matcher = (some: string[]): ((name: string) => boolean) =>
    globMatcher(some.map((glob) => path.join(glob.replace(/^!/, ''), 'package.json')));
  const isListed = matcher(globs.filter((glob) => !glob.startsWith('!')));
  const isExcluded = matcher(globs.filter((glob) => glob.startsWith('!')));
  return (folder) => {
    const manifest = path.join(path.relative(root, folder), 'package.json');
    return isListed(manifest) && !isExcluded(manifest);
  };
}

function pnpmGlobs(root: string, files: TreeFiles): string[] {
  try {
    return stringsOf(at(parseYaml(files.text(root, 'pnpm-workspace.yaml')), 'packages'));
  } catch {
    // pnpm says what is wrong with the file.
    return [];
  }
}
