import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { decodeText } from '@helix/text';

/** One ecosystem's way to install what a tree lists. */
export interface Recipe {
  run: string;
  /** Globs of the files that decide what `run` makes. */
  key: string[];
}

const EVERYTHING = ['**'];
const NODE_KEY = [
  '**/package.json',
  '**/.npmrc',
  '{package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,pnpm-workspace.yaml,.pnpmfile.cjs}',
  '{yarn.lock,.yarnrc,.yarnrc.yml}',
  'patches/**',
  '**/*.tgz',
];
const REQUIREMENTS = ['requirements.txt', 'requirements-dev.txt', 'requirements-test.txt'];

/** Nothing is installed for a tree that lists no dependencies. */
export function detectRecipes(root: string): Recipe[] {
  const has = (name: string): boolean => isFile(path.join(root, name));
  const read = (name: string): string =>
    has(name) ? decodeText(readFileSync(path.join(root, name))) : '';
  return [node, python, cargo, go].flatMap((detect) => detect({ has, read }) ?? []);
}

function isFile(file: string): boolean {
  try {
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

interface Files {
  has: (name: string) => boolean;
  read: (name: string) => string;
}

function node({ has, read }: Files): Recipe | null {
  const manifest = jsonObject(read('package.json'));
  const lists = ['dependencies', 'devDependencies', 'optionalDependencies', 'workspaces'];
  const listed = lists.some((name) => Object.keys(manifest[name] ?? {}).length > 0);
  const isPnpmWorkspace = has('pnpm-workspace.yaml');
  if (!listed && !isPnpmWorkspace) return null;

  // A script that runs on install may build from any source file.
  const builds = Object.entries(manifest.scripts ?? {}).some(
    ([name, line]) => /^(prepare|(pre|post)?install)$/.test(name) && !/^husky\b/.test(String(line)),
  );
  const key = builds ? EVERYTHING : NODE_KEY;
  const manager = typeof manifest.packageManager === 'string' ? manifest.packageManager : '';
  if (has('pnpm-lock.yaml')) return { run: 'pnpm install --frozen-lockfile', key };
  if (isPnpmWorkspace || manager.startsWith('pnpm'))
    return { run: 'pnpm install --no-lockfile', key };
  if (has('.yarnrc.yml')) return { run: 'yarn install', key };
  if (has('yarn.lock')) return { run: 'yarn install --pure-lockfile', key };
  // Unlike `npm ci`, this follows a lockfile without failing on a dependency that was just added.
  return { run: 'npm install --no-save --no-audit --no-fund', key };
}

function python({ read }: Files): Recipe | null {
  const lists = REQUIREMENTS.filter((name) => /^[ \t]*[^#\s]/m.test(read(name)));
  const isPackage = /^[ \t]*dependencies\s*=\s*\[(\s|#.*\n)*["']/m.test(read('pyproject.toml'));
  if (lists.length === 0 && !isPackage) return null;
  const wanted = [...lists.map((name) => `-r ${name}`), ...(isPackage ? ['-e .'] : [])];
  const installsSource = lists.some((name) => /^[ \t]*\./m.test(read(name)));
  return {
    // The machine's packages stay in reach, since many projects don't list their test runner.
    run:
      'python3 -m venv --system-site-packages .venv && ' +
      `.venv/bin/python -m pip install --disable-pip-version-check ${wanted.join(' ')}`,
    key: installsSource
      ? EVERYTHING
      : ['**/{requirements,constraints}*.txt', 'requirements/**', 'pyproject.toml', '**/*.whl'],
  };
}

function cargo({ read }: Files): Recipe | null {
  const listed = /^\[.*dependencies(\](\s|#.*\n)*[\w"]|\.)|^\[workspace\]/m.test(
    read('Cargo.toml'),
  );
  return listed ? { run: 'cargo fetch', key: ['**/Cargo.{toml,lock}', '.cargo/**'] } : null;
}

function go({ read }: Files): Recipe | null {
  const listed = /^require\b/m.test(read('go.mod'));
  return listed ? { run: 'go mod download', key: ['**/go.{mod,sum,work}'] } : null;
}

/** A broken manifest lists nothing. Saying what is wrong with it is a gate's job. */
function jsonObject(text: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(text) as object) };
  } catch {
    return {};
  }
}
