// A registry's login must never meet the tree's code, which an agent may have written. So in a sandbox,
// a step that may need one is preceded by a download: the package manager alone, with its scripts off,
// in a folder that holds only the manifests. The step then finds the packages in the cache.
import { mkdir, mkdtemp, readFile } from 'node:fs/promises';
import path from 'node:path';
import { globMatcher } from '@helix/project';
import { decodeText } from '@helix/text';
import { inheritedVariables } from '../process/inherited-variables.ts';
import { succeeded } from '../process/programs.ts';
import { removeFolder } from '../remove-folder.ts';
import { WHEELS } from '../sandbox/private-home.ts';
import { writeBelow } from '../write-below.ts';
import type { SetupTarget, Step } from './setup-target.ts';

/** None of these names a program to run. `.npmrc` can, so only its registries are taken. */
const isManifest = globMatcher(
  [
    '{package.json,package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,pnpm-workspace.yaml,yarn.lock,.npmrc,*.tgz}',
    '{pyproject.toml,uv.lock,*requirements*.txt,*constraints*.txt,requirements/*.txt,*.whl}',
    '{Cargo.toml,Cargo.lock,go.mod,go.sum,go.work,go.work.sum}',
  ].map((glob) => `**/${glob}`),
);
const REGISTRY_LINE = /^(?:@[\w.-]+:)?registry\s*=[^$\n]*$/gm;
const NO_SCRIPTS = {
  npm_config_ignore_scripts: 'true',
  npm_config_git: 'false',
  PIP_ONLY_BINARY: ':all:',
  UV_NO_BUILD: '1',
  GOTOOLCHAIN: 'local',
};

/** Returns the variables with which the step takes what was downloaded. None if the user has no login. */
export async function downloadWithLogins(
  { download, folder }: Step,
  target: SetupTarget,
): Promise<Record<string, string>> {
  const { sandbox, context, task, log } = target;
  const logins = download === undefined ? undefined : sandbox?.home.findLogins();
  if (!download || !sandbox || !logins?.size) return {};

  const root = await mkdtemp(path.join(path.dirname(target.folder), 'download-'));
  try {
    const tree = path.join(root, 'tree');
    await copyManifests(target, tree);
    const downloader = await sandbox.beside(root);
    downloader.home.addLogins(logins);
    await downloader.warmUp();
    const users = inheritedVariables(context.environment);
    const named = [...[...logins.values()].join('\n').matchAll(/\$\{(\w+)\}/g)].flatMap(
      ([, name = '']) => {
        const value = context.environment[name];
        return value === undefined ? [] : [[name, value] as const];
      },
    );
    context.log.hide(named.map(([, value]) => value));
    log(`Download: ${download}\n`);
    const exit = await downloader.runner({ downloads: true }).start({
      argv: ['/bin/sh', '-c', download],
      cwd: path.join(tree, folder),
      env: {
        ...users,
        ...Object.fromEntries(named),
        ...NO_SCRIPTS,
        HOME: downloader.homePath,
        WHEELS: path.join(downloader.homePath, WHEELS),
      },
      timeoutMs: task.phase.timeoutMs,
      onOutput: (chunk) => log(chunk),
    }).exit;
    await downloader.home.keepDownloads();
    await sandbox.home.findDownloads();
    // The step itself says what is missing, if it can't do without.
    if (!succeeded(exit)) return {};
    return {
      npm_config_prefer_offline: 'true',
      UV_OFFLINE: '1',
      UV_FIND_LINKS: path.join(sandbox.homePath, WHEELS),
      PIP_FIND_LINKS: path.join(sandbox.homePath, WHEELS),
    };
  } finally {
    await removeFolder(root);
  }
}

async function copyManifests({ listing, folder }: SetupTarget, to: string): Promise<void> {
  await mkdir(to, { recursive: true });
  for (const { kind, path: name } of await listing()) {
    if (kind !== 'file' || !isManifest(name)) continue;
    const bytes = await readFile(path.join(folder, name));
    const isNpmrc = path.basename(name) === '.npmrc';
    await writeBelow(
      to,
      name,
      isNpmrc ? (decodeText(bytes).match(REGISTRY_LINE) ?? []).join('\n') : bytes,
    );
    // Cargo refuses a package that has no source at all.
    if (name.endsWith('Cargo.toml'))
      await writeBelow(to, path.join(path.dirname(name), 'src/lib.rs'), '');
  }
}
