import { existsSync } from 'node:fs';
import path from 'node:path';
import { layOut, type Tree } from '@helix/files';
import { digest, EMPTY_TREE, type PhaseTask, type Task } from '@helix/model';
import { globMatcher } from '@helix/project';
import type { Exit, ProcessRunner } from '../process/process-runner.ts';
import { succeeded } from '../process/programs.ts';
import type { TaskContext } from '../task-context.ts';
import type { PreparedTree } from '../workspace.ts';
import { detectRecipes, type Recipe } from './detect.ts';
import {
  type Footprint,
  footprintSince,
  takeSnapshot,
  wasOnlyMadeExecutable,
} from './footprint.ts';
import { SetupCache } from './setup-cache.ts';

const NOT_FOUND = 127;

export interface SetupRequest {
  task: PhaseTask & Pick<Task, 'kind'>;
  context: TaskContext;
  folder: string;
  /** What is in the folder. It is asked for only if there is something to do. */
  listing: () => Promise<Tree>;
  /** Gets the variables that lead to what was installed. */
  env: Record<string, string>;
  processes: ProcessRunner;
  /** Gets what set-up did, even if it failed. */
  footprint: Footprint;
}

/** Runs the project's `setup` in a tree, or the one that its files call for. */
export async function setUpTree(request: SetupRequest): Promise<PreparedTree> {
  const { task, folder, env } = request;
  const { setup, sandbox } = task.project;
  await addCopies(request);
  // A command with no key may read any file.
  const recipes = setup?.run ? [{ run: setup.run, key: ['**'] }] : detectRecipes(folder);
  if (sandbox && recipes.length > 0) Object.assign(env, downloadsInside(folder));
  for (const { run, key } of recipes) {
    const failure = await follow({ run, key: setup?.key.length ? setup.key : key }, request);
    if (failure) return failure;
  }
  const venv = path.join(folder, '.venv');
  if (existsSync(path.join(venv, 'pyvenv.cfg'))) {
    Object.assign(env, { VIRTUAL_ENV: venv, PATH: `${venv}/bin:${env.PATH}` });
  }
  return { kind: 'ready', folder, env };
}

async function addCopies({ task, context, folder, footprint }: SetupRequest): Promise<void> {
  const copies = await context.files.getTree(task.project.setup?.copy ?? EMPTY_TREE);
  const missing = copies.filter((entry) => !existsSync(path.join(folder, entry.path)));
  await layOut(context.files, missing, folder);
  footprint.made.push(...missing.map((entry) => entry.path));
}

/** These tools download into the home folder, which a sandbox can't write to. */
function downloadsInside(folder: string): Record<string, string> {
  const downloads = path.join(folder, '.helix-downloads');
  return {
    CARGO_HOME: path.join(downloads, 'cargo'),
    GOMODCACHE: path.join(downloads, 'go'),
    GOFLAGS: '-modcacherw',
  };
}

async function follow(recipe: Recipe, request: SetupRequest): Promise<PreparedTree | null> {
  const { task, context, folder, footprint } = request;
  const cache = new SetupCache(context);
  const key = await keyOf(recipe, request);
  const restored = await cache.restore(key, folder);
  context.log.write(`Set-up${restored ? ' (cached)' : ''}: ${recipe.run}\n`);
  if (restored) {
    record(restored, footprint);
    return null;
  }

  const before = await takeSnapshot(folder);
  const exit = await request.processes.start({
    argv: ['/bin/sh', '-c', recipe.run],
    cwd: folder,
    env: request.env,
    timeoutMs: task.phase.timeoutMs,
    onOutput: (chunk) => context.log.write(chunk),
  }).exit;
  const effect = await footprintSince(folder, before);
  record(effect, footprint);
  if (!succeeded(exit)) return failureOf(recipe, exit);
  // A rewritten file may depend on more than the key, so such a set-up runs every time.
  const isRepeatable = [...effect.touched].every(([name, stamp]) =>
    wasOnlyMadeExecutable(before.get(name), stamp),
  );
  if (!isRepeatable) return null;
  await cache.save(key, folder, effect).catch((error: unknown) => {
    context.log.write(`The set-up could not be cached: ${(error as Error).message}\n`);
  });
  return null;
}

function record({ made, touched }: Footprint, total: Footprint): void {
  total.made = [...total.made, ...made];
  for (const [name, stamp] of touched) total.touched.set(name, stamp);
}

async function keyOf({ run, key }: Recipe, { task, listing }: SetupRequest): Promise<string> {
  const matches = globMatcher(key);
  const { name, repo, setup, sandbox, hidden } = task.project;
  return digest({
    run,
    project: repo?.source ?? name,
    files: (await listing()).filter((entry) => matches(entry.path)),
    copy: setup?.copy,
    env: task.phase.env,
    sandbox,
    // What was made beside hidden files may hold copies of them, so no attempt gets it.
    besideHidden: task.kind !== 'work' && (hidden !== EMPTY_TREE || repo?.hidden !== undefined),
    machine: [process.platform, process.arch, process.versions.modules],
  });
}

function failureOf({ run }: Recipe, exit: Exit): PreparedTree {
  const failed = (how: string, misconfigured = false): PreparedTree => ({
    kind: 'failed',
    message: `The set-up \`${run}\` ${how}`,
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
