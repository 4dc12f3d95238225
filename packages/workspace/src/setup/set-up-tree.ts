import { existsSync } from 'node:fs';
import path from 'node:path';
import { layOut } from '@helix/files';
import { EMPTY_TREE, type Setup } from '@helix/model';
import type { FailedSetup, PreparedTree } from '../workspace.ts';
import { detectSteps } from './detect.ts';
import { usageOf } from './entered-folders.ts';
import { activate } from './python/environment.ts';
import { isolatePython, setUpPython } from './python/set-up-python.ts';
import type { SetupTarget } from './setup-target.ts';
import { runStep, WHOLE_TREE } from './step.ts';
import { TreeFiles } from './tree-files.ts';

/** Runs the project's `setup` in a tree, or the one that its files call for. */
export async function setUpTree(target: SetupTarget): Promise<PreparedTree> {
  const { task, folder, env } = target;
  const { setup } = task.project;
  await addCopies(target);
  const outcome = await (setup?.run ? runOwn(setup.run, setup, target) : runDetected(target));
  if (!Array.isArray(outcome)) return outcome;
  const venv = path.join(folder, '.venv');
  if (env.VIRTUAL_ENV !== venv && existsSync(path.join(venv, 'pyvenv.cfg'))) activate(venv, env);
  return { kind: 'ready', folder, env, warnings: outcome };
}

export async function addCopies({ task, context, folder, setupDiff }: SetupTarget): Promise<void> {
  const copies = await context.files.getTree(task.project.setup?.copy ?? EMPTY_TREE);
  const missing = copies.filter((entry) => !existsSync(path.join(folder, entry.path)));
  await layOut(context.files, missing, folder);
  setupDiff.made.push(...missing.map((entry) => entry.path));
}

async function runOwn(
  run: string,
  { key }: Setup,
  target: SetupTarget,
): Promise<string[] | FailedSetup> {
  // A command with no key may read any file.
  const step = { run, folder: '.', key: key.length > 0 ? key : WHOLE_TREE, isOpaque: true };
  return (await isolatePython(target)) ?? (await runStep(step, target)) ?? [];
}

/** Returns warnings for the user. */
async function runDetected(target: SetupTarget): Promise<string[] | FailedSetup> {
  const { phase, project } = target.task;
  const files = new TreeFiles(target.folder);
  const paths = async (): Promise<string[]> => (await target.listing()).map((it) => it.path);
  const steps = await detectSteps(usageOf(phase, files).folders, files, paths);
  for (const step of steps) {
    const key = step.key && [...step.key, ...(project.setup?.key ?? [])];
    const failure = await runStep({ ...step, key }, target);
    if (failure) return failure;
  }
  return setUpPython(target);
}
