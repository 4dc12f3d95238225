import { realpathSync } from 'node:fs';
import path from 'node:path';
import type { Tree } from '@helix/files';
import { digest, EMPTY_TREE, type PhaseTask, type Task } from '@helix/model';
import { globMatcher } from '@helix/project';
import { isFolder, type Snapshot, takeSnapshot, wasOnlyMadeExecutable } from '../collect/stamps.ts';
import type { Exit, ProcessRunner } from '../process/process-runner.ts';
import { findProgram, succeeded } from '../process/programs.ts';
import type { TaskContext } from '../task-context.ts';
import type { FailedSetup } from '../workspace.ts';
import { fingerprintsOf, originalsOf, watchReads } from './reads.ts';
import { type CacheKey, SetupCache } from './setup-cache.ts';
import { diffSince, type SetupDiff } from './setup-diff.ts';

export const WHOLE_TREE = ['**'];
const NOT_FOUND = 127;

/** One command of a set-up. */
export interface Step {
  run: string;
  /** Where it runs, from the tree's root. */
  folder: string;
  /** Globs of the files that decide what `run` makes. Null: it runs every time. */
  key: string[] | null;
  /** HELIX has no idea what this command reads, so its key counts only where reads can be seen. */
  isOpaque?: boolean;
  /** Its own variables. They are no part of its key. */
  env?: Record<string, string>;
}

/** A tree that is being set up. */
export interface SetupTarget {
  task: PhaseTask & Pick<Task, 'kind'>;
  context: TaskContext;
  folder: string;
  /** What is in the folder. It is asked for only if there is something to do. */
  listing: () => Promise<Tree>;
  /** The paths of the tree, now and before this phase. */
  knownPaths: () => Promise<string[]>;
  /** Lends a copy of the code before any phase, unless that is what this tree holds. */
  onBase: <T>(use: (base: SetupTarget) => Promise<T>) => Promise<T | 'same'>;
  /** Gets the variables that lead to what was installed. */
  env: Record<string, string>;
  processes: ProcessRunner;
  /** Gets what set-up did, even if it failed. */
  setupDiff: SetupDiff;
  log: (text: string | Uint8Array) => void;
}

/** Runs a step, or copies in what it made before. Null if that went well. */
export async function runStep(step: Step, target: SetupTarget): Promise<FailedSetup | null> {
  const { task, context, folder, setupDiff, log } = target;
  const cache = new SetupCache(context);
  const key = step.key && (await keyOf(step, step.key, target));
  const restored = key && (await cache.restore(key, folder));
  log(`Set-up${restored ? ' (cached)' : ''}: ${lineOf(step)}\n`);
  if (restored) {
    record(restored, setupDiff);
    return null;
  }

  const before = await takeSnapshot(folder);
  const readSince = key && watchReads(folder, before);
  const exit = await target.processes.start({
    argv: ['/bin/sh', '-c', step.run],
    cwd: path.join(folder, step.folder),
    env: { ...target.env, ...step.env },
    timeoutMs: task.phase.timeoutMs,
    onOutput: (chunk) => log(chunk),
  }).exit;
  const read = readSince?.();
  const effect = await diffSince(folder, before);
  record(effect, setupDiff);
  if (!succeeded(exit)) return failureOf(lineOf(step), exit);
  // A rewritten file may depend on more than the key, so such a set-up runs every time.
  const isRepeatable = [...effect.touched].every(([name, stamp]) =>
    wasOnlyMadeExecutable(before.get(name), stamp),
  );
  if (!key || !isRepeatable) return null;
  try {
    const sources = sourcesOf(step, read ?? null, before);
    const originals = await originalsOf(folder, before, effect.made);
    const reads = fingerprintsOf(folder, [...sources, ...originals], effect.made);
    await cache.save(key, folder, effect, reads);
  } catch (error) {
    log(`The set-up could not be cached: ${(error as Error).message}\n`);
  }
  return null;
}

/** The files and folders on which a step's result may depend. `read` is null if that is unknown. */
function sourcesOf({ key, isOpaque }: Step, read: string[] | null, tree: Snapshot): string[] {
  if (isOpaque) return read ?? ['.', ...tree.keys()];
  // A package manager lists many folders just to find manifests, which are in its key.
  const isInKey = globMatcher(key ?? []);
  const files = (read ?? []).filter((name) => name !== '.' && !isFolder(tree, name));
  const others = files.filter((name) => !isInKey(name));
  const folders = new Set(others.map((name) => path.dirname(name)));
  return [...files, ...(read ?? []).filter((name) => folders.has(name))];
}

function lineOf({ run, folder }: Step): string {
  return folder === '.' ? run : `cd ${folder} && ${run}`;
}

function record({ made, touched }: SetupDiff, total: SetupDiff): void {
  total.made = [...total.made, ...made];
  for (const [name, stamp] of touched) total.touched.set(name, stamp);
}

async function keyOf(step: Step, globs: string[], target: SetupTarget): Promise<CacheKey> {
  const { task, listing, env } = target;
  const { name, repo, setup, sandbox, hidden } = task.project;
  const matches = globMatcher(globs);
  const runtimes = ['node', 'python3'].map((it) => findProgram(it, env.PATH ?? '', '/'));
  return {
    step: digest({
      line: lineOf(step),
      project: repo?.source ?? name,
      // What was made beside hidden files may hold copies of them, so no attempt gets it.
      besideHidden: task.kind !== 'work' && (hidden !== EMPTY_TREE || repo?.hidden !== undefined),
    }),
    inputs: digest({
      files: (await listing()).filter((entry) => matches(entry.path)),
      copy: setup?.copy,
      env: task.phase.env,
      sandbox,
      machine: [process.platform, process.arch, process.versions.modules],
      runtimes: runtimes.map((file) => file && realpathSync(file)),
      versions: Object.entries(env).filter(([it]) => /_(VERSION|TOOLCHAIN)$/.test(it)),
    }),
  };
}

export function failureOf(line: string, exit: Exit): FailedSetup {
  const failed = (how: string, misconfigured = false): FailedSetup => ({
    kind: 'failed',
    message: `The set-up \`${line}\` ${how}`,
    command: line,
    misconfigured,
  });
  switch (exit.kind) {
    case 'exited':
      return exit.code === NOT_FOUND
        ? failed('needs a program that is missing. Install it, or set setup.run.', true)
        : failed(`exited with code ${exit.code}. The log has its output.`);
    case 'signalled':
      return failed(`was ended by ${exit.signal}.`);
    case 'timed-out':
      return failed("did not end within the phase's timeout.");
    case 'not-started':
      return failed(`could not start: ${exit.reason}.`, true);
    default:
      throw new Error(
        `The set-up was interrupted${exit.kind === 'lost' ? `: ${exit.reason}` : ''}.`,
      );
  }
}
