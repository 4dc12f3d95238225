import { realpathSync } from 'node:fs';
import path from 'node:path';
import { digest, EMPTY_TREE } from '@helix/model';
import { globMatcher } from '@helix/project';
import { isFolder, type Snapshot, takeSnapshot, wasOnlyMadeExecutable } from '../collect/stamps.ts';
import type { Exit } from '../process/process-runner.ts';
import { findProgram, succeeded } from '../process/programs.ts';
import type { FailedSetup } from '../workspace.ts';
import { downloadWithLogins } from './download.ts';
import { fingerprintsOf, originalsOf, watchReads } from './reads.ts';
import { type CacheKey, SetupCache } from './setup-cache.ts';
import { diffSince, type SetupDiff } from './setup-diff.ts';
import type { SetupTarget, Step } from './setup-target.ts';

export const WHOLE_TREE = ['**'];
const NOT_FOUND = 127;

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

  const downloaded = await downloadWithLogins(step, target);
  await target.sandbox?.warmUp();
  const before = await takeSnapshot(folder);
  const readSince = key && watchReads(folder, before);
  const exit = await target.processes.start({
    argv: ['/bin/sh', '-c', step.run],
    cwd: path.join(folder, step.folder),
    env: { ...downloaded, ...withoutValues(target.env), ...step.env },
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
      isConfined: !!sandbox,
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

/** A set-up is cached for all items and jobs, so it must not depend on an item or a parameter. */
function withoutValues(env: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !/^HELIX_(ITEM$|PARAM_)/.test(name)),
  );
}
