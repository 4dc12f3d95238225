import { hasCode } from '@helix/files';
import { withoutCredentials } from '@helix/text';
import type { ProcessRunner } from '../process/process-runner.ts';
import { findProgram, runToEnd } from '../process/programs.ts';

const NO_GIT = 'A repo project needs git, which was not found. Install it.';
/** A remote that hangs must not hang a submission for ever. */
const TIMEOUT_MS = 15 * 60_000;
const FIXED_DATE = '2000-01-01T00:00:00Z';
const SETTINGS = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'gc.auto=0',
  'maintenance.auto=false',
];
/** Git LFS would else ask the server in `.lfsconfig` for an object that the job doesn't have. */
const OFFLINE_LFS = "'lfs.url=file:///dev/null' 'lfs.skipdownloaderrors=true'";
/** These would point git at another repository, as they do when HELIX is called from a hook. */
const LOCATING = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|.*OBJECT_DIRECTOR.*)$/;

/** Something about a repository that its user has to put right. */
export class RepoError extends Error {
  override readonly name = 'RepoError';

  /** Git repeats a remote's address in its messages, at times with the token in it. */
  constructor(message: string, options?: ErrorOptions) {
    super(withoutCredentials(message), options);
  }
}

export interface GitAnswer {
  code: number;
  stdout: string;
  stderr: string;
}

/** Runs git in one folder. No hook ever runs. */
export class Git {
  readonly #cwd: string;
  readonly #env: Record<string, string>;
  readonly #runner: ProcessRunner | undefined;

  /** With the user's own configuration, which has their credentials and safe directories. */
  static asUser(cwd: string): Git {
    const kept = Object.entries(process.env).filter(([name]) => !LOCATING.test(name));
    return new Git(cwd, Object.fromEntries(kept) as Record<string, string>);
  }

  /** With no configuration but that of `gitDir`, so that every worker does the same. */
  static isolated(gitDir: string, workTree?: string, runner?: ProcessRunner): Git {
    const env = {
      PATH: process.env.PATH ?? '',
      GIT_DIR: gitDir,
      ...(workTree !== undefined && { GIT_WORK_TREE: workTree }),
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_ATTR_NOSYSTEM: '1',
      GIT_CONFIG_PARAMETERS: OFFLINE_LFS,
    };
    return new Git(workTree ?? gitDir, env, runner);
  }

  private constructor(cwd: string, env: Record<string, string>, runner?: ProcessRunner) {
    this.#cwd = cwd;
    // Without the first, even `git status` writes to the index.
    this.#env = { ...env, GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C' };
    this.#runner = runner;
  }

  /** The same git, whose commits have ids that depend only on what is in them. */
  timeless(): Git {
    return this.with({ GIT_AUTHOR_DATE: FIXED_DATE, GIT_COMMITTER_DATE: FIXED_DATE });
  }

  /** The same git with further variables. */
  with(env: Record<string, string>): Git {
    return new Git(this.#cwd, { ...this.#env, ...env }, this.#runner);
  }

  /** Its output. Any failure is thrown. */
  async run(args: string[], input?: string): Promise<string> {
    const { code, stdout, stderr } = await this.try(args, input);
    if (code !== 0) throw new Error(`git ${args[0]} failed: ${stderr.trim() || stdout.trim()}`);
    return stdout;
  }

  async line(args: string[], input?: string): Promise<string> {
    return (await this.run(args, input)).replace(/\n$/, '');
  }

  /** The items of an output that was asked for with `-z`. */
  async list(args: string[], input?: string): Promise<string[]> {
    return (await this.run(args, input)).split('\0').slice(0, -1);
  }

  async lines(args: string[], input?: string): Promise<string[]> {
    return (await this.run(args, input)).split('\n').slice(0, -1);
  }

  async hasCommit(id: string): Promise<boolean> {
    return (await this.try(['cat-file', '-e', `${id}^{commit}`])).code === 0;
  }

  /** Sets paths in the index to `MODE ID`, or with null takes them out. */
  async setEntries(entries: [path: string, entry: string | null][]): Promise<void> {
    const removed = entries.flatMap(([name, entry]) => (entry === null ? `${name}\0` : []));
    const written = entries.flatMap(([name, entry]) => (entry ? `${entry}\t${name}\0` : []));
    if (removed.length > 0)
      await this.run(['update-index', '--force-remove', '-z', '--stdin'], removed.join(''));
    if (written.length > 0)
      await this.run(['update-index', '-z', '--index-info'], written.join(''));
  }

  async try(args: string[], input?: string): Promise<GitAnswer> {
    const words = [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args];
    if (!this.#runner) return this.#runHere(words, input);
    const spec = { argv: ['git', ...words], cwd: this.#cwd, env: this.#env, input };
    const { exit, stdout, stderr } = await runToEnd(this.#runner, spec);
    if (exit.kind === 'exited') return { code: exit.code, stdout, stderr };
    if (exit.kind === 'not-started' && !findProgram('git', this.#env.PATH ?? '', this.#cwd)) {
      throw new RepoError(NO_GIT);
    }
    throw new Error(
      `git ${args[0]} did not finish: ${'reason' in exit ? exit.reason : exit.kind}.`,
    );
  }

  async #runHere(words: string[], input = ''): Promise<GitAnswer> {
    const { execa } = await import('execa');
    const answer = await execa('git', words, {
      cwd: this.#cwd,
      env: this.#env,
      extendEnv: false,
      input,
      maxBuffer: Infinity,
      reject: false,
      stripFinalNewline: false,
      timeout: TIMEOUT_MS,
    });
    if (hasCode(answer, 'ENOENT')) throw new RepoError(NO_GIT);
    const stderr = answer.timedOut ? 'it did not answer in time' : answer.stderr;
    return { code: answer.exitCode ?? 1, stdout: answer.stdout, stderr };
  }
}
