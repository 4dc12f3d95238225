// The files that a task of a folder project is given. Tasks of one job mostly get the same ones, so a
// task takes over what the last has left untouched. Its own folder and its `output/` are always new,
// since something that was started outside a sandbox, such as a container, may still write there.
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { below, layOut, overlay, TrackedFolder, type Tree } from '@helix/files';
import { EMPTY_TREE } from '@helix/model';
import { isRealFolder } from '../collect/output.ts';
import { findOutsideChanges } from '../collect/outside-changes.ts';
import type { Spare } from '../task-context.ts';
import type { WorkspaceSpec } from './workspace-spec.ts';

export class ProjectCopy {
  readonly #phaseFolder: string;
  readonly #trees: Record<keyof Spare, Tree>;
  readonly #folders: Spare | null;

  static async layOut(spec: WorkspaceSpec, projectDir: string): Promise<ProjectCopy> {
    const { task, context } = spec;
    const { folder } = task.phase;
    const trees = await treesOf(spec);
    const inputDir = path.join(projectDir, folder, 'input');
    if (task.kind === 'check') {
      // Nothing is kept of it, so it need not be tracked.
      mkdirSync(path.join(projectDir, folder, 'output'), { recursive: true });
      await layOut(context.files, trees.project, projectDir);
      await layOut(context.files, trees.input, inputDir);
      return new ProjectCopy(folder, trees, null);
    }
    const spares = task.kind === 'work' ? context.spares : undefined;
    // A spare only saves time, and its task can have left it in any state.
    const spare = await spares
      ?.borrow((it) => takeOver(it, trees, folder, projectDir))
      .catch(() => null);
    const project = spare?.project ?? new TrackedFolder(projectDir);
    const input = spare?.input ?? new TrackedFolder(inputDir);
    await project.fill(context.files, { tree: trees.project, folders: [`${folder}/output`] });
    if (spare) input.moveTo(inputDir);
    await input.fill(context.files, { tree: trees.input });
    spares?.offer({ project, input });
    return new ProjectCopy(folder, trees, { project, input });
  }

  private constructor(
    phaseFolder: string,
    trees: Record<keyof Spare, Tree>,
    folders: Spare | null,
  ) {
    this.#phaseFolder = phaseFolder;
    this.#trees = trees;
    this.#folders = folders;
  }

  /** What has changed outside `output/` and `added`. Paths start at the phase's folder. */
  async outsideChanges(added: ReadonlySet<string>): Promise<string[]> {
    if (!this.#folders) return [];
    const { project, input } = this.#folders;
    const exempt = new Set(
      ['input', 'output', ...added].map((name) => path.join(this.#phaseFolder, name)),
    );
    const inProject = await findOutsideChanges(project, this.#trees.project, (name) =>
      exempt.has(name),
    );
    const inInput = await findOutsideChanges(input, this.#trees.input, (name) =>
      added.has(`input/${name}`),
    );
    return [
      ...inProject.map((name) => path.relative(`/${this.#phaseFolder}`, `/${name}`)),
      ...inInput.map((name) => `input/${name}`),
    ];
  }
}

async function treesOf(spec: WorkspaceSpec): Promise<Record<keyof Spare, Tree>> {
  const { task, context, shared, hidden, inputs, result } = spec;
  const output = await context.files.getTree(result?.tree ?? EMPTY_TREE);
  const own = below(task.phase.folder, [...inputs.others, ...below('output', output)]);
  const all = overlay(shared, hidden, own);
  const prefix = `${task.phase.folder}/input/`;
  const hiddenInput = all
    .filter((entry) => entry.path.startsWith(prefix))
    .map((entry) => ({ ...entry, path: entry.path.slice(prefix.length) }));
  return {
    project: all.filter((entry) => !entry.path.startsWith(prefix)),
    input: overlay(hiddenInput, inputs.input),
  };
}

/**
 * Moves what is of use to `projectDir`, and the inputs beside it. Nothing may be left to fetch later:
 * the spare's scratch folder can be removed as soon as this has returned.
 */
async function takeOver(
  spare: Spare,
  trees: Record<keyof Spare, Tree>,
  folder: string,
  projectDir: string,
): Promise<Spare | null> {
  const { project, input } = spare;
  if (!isRealFolder(input.root)) return null;
  const trash = path.dirname(project.root);
  await input.prune(trash, { tree: trees.input });
  input.moveTo(path.join(trash, 'input'));
  const shared = trees.project.filter((entry) => !entry.path.startsWith(`${folder}/`));
  await project.prune(trash, { tree: shared, folders: [path.dirname(folder)] });
  input.moveTo(`${projectDir}-input`);
  project.moveTo(projectDir);
  return spare;
}
