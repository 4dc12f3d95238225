import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { type Entry, type FileStore, forEachConcurrent } from '@helix/files';
import { type CheckTask, EMPTY_TREE, type Hash } from '@helix/model';
import { listSome } from '@helix/text';
import { collectOutput, notKept } from '../collect/output.ts';
import { snapshotCheckout } from '../git/snapshot.ts';
import type { TaskContext } from '../task-context.ts';
import { type AttemptDescription, DESCRIPTION_VARIABLE } from './description.ts';

export interface Attempt {
  /** Checks the attempt as it is now, against its visible gates. */
  task: CheckTask;
  /** Where this try differs from the real check. */
  notes: string[];
}

/** Reads the attempt that this process runs in into `context.files`. Null outside an attempt. */
export async function openAttempt(
  environment: TaskContext['environment'],
  context: TaskContext,
): Promise<Attempt | null> {
  const file = environment[DESCRIPTION_VARIABLE];
  if (!file) return null;
  const description = JSON.parse(await readFile(file, 'utf8')) as AttemptDescription;
  const { project, phase, upstream } = description.task;
  const { stored, changed } = await storeTrees(description, context.files);
  const here = (hash: Hash): Hash => stored.get(hash) ?? EMPTY_TREE;
  const { repoDir, referenceDir, outputDir } = description;
  const work =
    repoDir !== null && referenceDir !== null
      ? await snapshotCheckout({ repoDir, referenceDir, outputDir }, context)
      : null;
  const collected = await collectOutput(
    outputDir,
    context,
    (name) => work?.ownOutput.has(name) ?? false,
  );
  if (collected.kind === 'rejected') throw new Error(collected.message);

  const task: CheckTask = {
    ...description.task,
    kind: 'check',
    project: {
      ...project,
      shared: here(project.shared),
      setup: project.setup && { ...project.setup, copy: here(project.setup.copy) },
    },
    phase: { ...phase, files: here(phase.files), generates: null },
    upstream: upstream.map((entry) => ({ ...entry, result: { tree: here(entry.result.tree) } })),
    result: collected.result,
  };
  const notes = [...(collected.result.notes ?? [])];
  if (project.repo && work) {
    const { code } = work;
    task.project.repo = { ...project.repo, base: code.start, hidden: EMPTY_TREE };
    task.heads = [];
    task.result = { ...task.result, code };
    const rejections = work.problems.map((problem) => `The attempt will be rejected: ${problem}`);
    notes.push(...rejections, ...notKept(work.lost));
  }
  if (changed.length > 0) {
    notes.push(
      `The real gates will see the originals of these changed files: ${listSome(changed)}.`,
    );
  }
  return { task, notes };
}

async function storeTrees(
  { trees, sources }: AttemptDescription,
  files: FileStore,
): Promise<{ stored: Map<Hash, Hash>; changed: string[] }> {
  const stored = new Map<Hash, Hash>();
  const changed = new Set<string>();
  for (const [hash, tree] of Object.entries(trees)) {
    const entries: Entry[] = [];
    await forEachConcurrent(tree, async (entry) => {
      if (entry.kind === 'link') return void entries.push(entry);
      const source = sources[entry.hash] ?? '';
      const isThere = statSync(source, { throwIfNoEntry: false })?.isFile();
      const blob = isThere ? await files.putFile(source) : null;
      if (blob) entries.push({ ...entry, ...blob });
      if (blob?.hash !== entry.hash) changed.add(entry.path);
    });
    stored.set(hash, await files.putTree(entries));
  }
  return { stored, changed: [...changed].sort() };
}
