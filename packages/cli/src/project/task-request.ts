// What the flags of `helix do` ask the API for.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { TaskRequest } from '@helix/client';
import type { StoredTask } from '@helix/project';
import { plural } from '@helix/text';
import { execaSync } from 'execa';
import { CliError, EXIT } from '../exit.ts';
import { isA, isRepoUrl } from '../locate.ts';
import { warn } from '../terminal/output.ts';
import { oneLine } from '../terminal/printable.ts';

export interface TaskOptions extends Omit<StoredTask['flags'], 'env' | 'secrets'> {
  /** Each is `NAME=VALUE`, or the `NAME` of a secret. */
  env?: string[];
  repo?: string;
  from?: string;
  sandbox: boolean;
}

export type TaskFields = Omit<TaskRequest, 'task'>;

/** A folder with one of these is a package, whose tests run there. */
const MANIFESTS = [
  ...['package.json', 'deno.json', 'pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt'],
  ...['Cargo.toml', 'go.mod', 'pom.xml', 'build.gradle', 'build.gradle.kts', 'Gemfile'],
  ...['composer.json', 'mix.exs', 'Package.swift', 'platformio.ini', 'CMakeLists.txt'],
];

/** `isRemote`: the API is on another machine, and has to fetch the repository. */
export async function taskFields(options: TaskOptions, isRemote: boolean): Promise<TaskFields> {
  const { check, agent, model, base, dirty, prove, candidates, setup, branch, push, pr, from } =
    options;
  return {
    ...{ check, agent, model, base, dirty, prove, candidates, setup, branch, push, pr, from },
    budget_usd: options.budgetUsd,
    budget_tokens: options.budgetTokens,
    no_sandbox: !options.sandbox,
    ...splitVariables(options.env ?? [], isRemote),
    ...(from === undefined && (await repositoryFields(options, isRemote))),
    ...(from !== undefined &&
      options.repo !== undefined && { repo: (await repositoryFields(options, isRemote)).repo }),
  };
}

async function repositoryFields(options: TaskOptions, isRemote: boolean): Promise<TaskFields> {
  const { repo = '.' } = options;
  const authorIn = async (folder: string): Promise<TaskFields['author']> =>
    (await (await import('@helix/workspace')).readAuthor(folder)) ?? undefined;
  if (isRepoUrl(repo)) return { repo, author: await authorIn('.') };

  const { root, below } = locateRepository(path.resolve(repo), '`helix do`');
  const folder = packageFolder(root, below, options);
  if (!isRemote) return { repo: root, folder };
  return { ...pushedState(root, options), folder, author: await authorIn(root) };
}

/** Another machine gets the repository from its remote. Credentials in that address are the user's own, and stay here. */
function pushedState(
  root: string,
  { base, dirty }: TaskOptions,
): Pick<TaskFields, 'repo' | 'base'> {
  const ask = (...args: string[]): string | undefined => {
    const { failed, stdout } = execaSync('git', ['-C', root, ...args], { reject: false });
    return failed ? undefined : stdout;
  };
  const url = ask('remote', 'get-url', 'origin');
  if (url === undefined || dirty) {
    const lack = dirty ? "can't see uncommitted changes" : `${root} has no remote "origin"`;
    throw new CliError(
      EXIT.usage,
      `The API at HELIX_URL fetches the repository itself, and ${lack}. Push your work, or unset HELIX_URL.`,
    );
  }
  const start =
    base ?? ask('symbolic-ref', '--short', '--quiet', 'HEAD') ?? ask('rev-parse', 'HEAD');
  const unpushed =
    base === undefined ? Number(ask('rev-list', '--count', `origin/${start}..HEAD`)) : 0;
  if (unpushed > 0)
    warn(`The job starts from origin/${start}, without ${plural(unpushed, 'commit')} of yours.`);
  const repo = isRepoUrl(url)
    ? url.replace(/^(https?:\/\/)[^/]*@/i, '$1')
    : path.resolve(root, url);
  return { repo, base: start?.replace(/^origin\//, '') };
}

/** Of two flags for one name, the last counts. */
function splitVariables(flags: string[], isRemote: boolean): TaskFields {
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
  // Another machine's workers have their own values.
  const unset = [...secrets].find((name) => !isRemote && !process.env[name]);
  if (unset !== undefined) {
    throw new CliError(
      EXIT.usage,
      `--env: the secret ${JSON.stringify(unset)} has no value in your shell. Export it, or give ` +
        'a value that may be stored, as NAME=VALUE.',
    );
  }
  return { variables: Object.fromEntries(env), secrets: [...secrets] };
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
