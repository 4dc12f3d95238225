import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { type StoredTask, TASK_FILE } from '@helix/project';
import { execaSync } from 'execa';
import { CliError, EXIT } from '../exit.ts';
import { makePrivateFolder } from '../local/layout.ts';
import { isA } from '../locate.ts';
import { oneLine } from '../terminal/printable.ts';

export interface TaskOptions extends Omit<StoredTask['flags'], 'env' | 'secrets'> {
  /** Each is `NAME=VALUE`, or the `NAME` of a secret. */
  env?: string[];
  repo?: string;
}

/** A folder with one of these is a package, whose tests run there. */
const MANIFESTS = [
  ...['package.json', 'deno.json', 'pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt'],
  ...['Cargo.toml', 'go.mod', 'pom.xml', 'build.gradle', 'build.gradle.kts', 'Gemfile'],
  ...['composer.json', 'mix.exs', 'Package.swift', 'platformio.ini', 'CMakeLists.txt'],
];

/** Writes the request and the flags of `helix do` into the home, and returns their folder. */
export function writeTaskProject(home: string, request: string, options: TaskOptions): string {
  const { check, agent, model, budgetUsd, budgetTokens, base, dirty, prove, setup } = options;
  const { root, below } = locateRepository(path.resolve(options.repo ?? '.'), '`helix do`');
  const variables = splitVariables(options.env ?? []);
  const task: StoredTask = {
    format: 1,
    name: path.basename(root),
    repo: root,
    folder: packageFolder(root, below, options),
    flags: {
      check,
      agent,
      model,
      budgetUsd,
      budgetTokens,
      base,
      dirty,
      prove,
      candidates: options.candidates,
      setup,
      ...variables,
    },
  };
  const folder = mkdtempSync(path.join(makePrivateFolder(path.join(home, 'projects')), 'do-'));
  writeFileSync(path.join(folder, TASK_FILE), `${JSON.stringify(task, null, 2)}\n`);
  writeFileSync(path.join(folder, 'request.md'), `${request}\n`);
  return folder;
}

/** Of two flags for one name, the last counts. */
function splitVariables(flags: string[]): Pick<StoredTask['flags'], 'env' | 'secrets'> {
  if (flags.length === 0) return {};
  const env = new Map<string, string>();
  const secrets = new Set<string>();
  for (const flag of flags) {
    const [name = '', ...value] = flag.split('=');
    env.delete(name);
    secrets.delete(name);
    if (value.length > 0) env.set(name, value.join('='));
    else secrets.add(name);
  }
  const unset = [...secrets].find((name) => !process.env[name]);
  if (unset !== undefined) {
    throw new CliError(
      EXIT.usage,
      `--env: the secret ${JSON.stringify(unset)} has no value in your shell. Export it, or give ` +
        'a value that may be stored, as NAME=VALUE.',
    );
  }
  return { env: Object.fromEntries(env), secrets: [...secrets] };
}

/** The nearest folder at or above `below` that has a manifest in the base. The root is left out. */
function packageFolder(root: string, below: string, options: TaskOptions): string | undefined {
  for (let folder = below; folder !== '.'; folder = path.dirname(folder)) {
    for (const name of MANIFESTS) {
      const text = readAtBase(root, `${folder}/${name}`, options);
      // Without project(), a CMakeLists.txt is only a part of the one above it.
      if (text !== null && (name !== 'CMakeLists.txt' || /^\s*project\s*\(/im.test(text))) {
        return folder;
      }
    }
  }
  return undefined;
}

function readAtBase(root: string, file: string, { base, dirty }: TaskOptions): string | null {
  if (!isA('file', path.join(root, file)) && base === undefined) return null;
  try {
    if (dirty) return readFileSync(path.join(root, file), 'utf8');
    return git(root, 'cat-file', 'blob', '--end-of-options', `${base ?? 'HEAD'}:${file}`);
  } catch {
    return null;
  }
}

/** The root of the repository around a folder, and the folder's path from there. */
export function locateRepository(
  folder: string,
  neededBy: string,
): { root: string; below: string } {
  try {
    const ask = (flag: string): string => git(folder, 'rev-parse', flag);
    const below = ask('--show-prefix').replace(/\/$/, '') || '.';
    return { root: ask('--show-toplevel'), below };
  } catch (error) {
    const { code, stderr = '' } = error as { code?: string; stderr?: string };
    if (code === 'ENOENT') throw new CliError(EXIT.environment, `${neededBy} needs git on PATH.`);
    const reason = oneLine(stderr);
    throw new CliError(
      EXIT.usage,
      `${neededBy} works on a git repository. Run it inside one, or add --repo PATH. (${reason})`,
    );
  }
}

function git(folder: string, ...args: string[]): string {
  return execaSync('git', ['-C', folder, ...args]).stdout;
}
