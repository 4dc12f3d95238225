import path from 'node:path';
import { below, layOut, overlay } from '@helix/files';
import { EMPTY_TREE, type Hash } from '@helix/model';
import { listSome } from '@helix/text';
import { type Collected, collectOutput, withNotes } from '../collect/output.ts';
import type { CollectOptions, PhaseTrees } from '../workspace.ts';
import { writeBelow } from '../write-below.ts';
import { findOverlaps, layersOf, warningOf } from './phase-tree.ts';
import { ProjectCopy } from './project-copy.ts';
import { TaskWorkspace } from './task-workspace.ts';
import type { WorkspaceSpec } from './workspace-spec.ts';

/** The workspace of a project that is a plain folder: only `output/` counts. */
export class FolderWorkspace extends TaskWorkspace {
  readonly conflicts = [];
  readonly #copy: ProjectCopy;
  /** From `workDir`. */
  readonly #added = new Set<string>();
  #warning: string | undefined;
  #trees: Promise<PhaseTrees> | undefined;
  #treeFolder: Promise<string> | undefined;

  static async open(spec: WorkspaceSpec): Promise<FolderWorkspace> {
    const projectDir = path.join(spec.root, 'project');
    const copy = await ProjectCopy.layOut(spec, projectDir);
    const workspace = new FolderWorkspace(spec, projectDir, copy);
    if (spec.task.kind === 'work') await workspace.#warnOfOverlaps();
    return workspace;
  }

  private constructor(spec: WorkspaceSpec, projectDir: string, copy: ProjectCopy) {
    const workDir = path.join(projectDir, spec.task.phase.folder);
    super(spec, {
      workDir,
      projectDir,
      inputDir: path.join(workDir, 'input'),
      outputDir: path.join(workDir, 'output'),
      repoDir: null,
      referenceDir: null,
      guarded: [],
    });
    this.#copy = copy;
  }

  async addFile(name: string, content: string | Uint8Array): Promise<string> {
    this.#added.add(path.normalize(name));
    return writeBelow(this.workDir, name, content);
  }

  async addTree(name: string, tree: Hash): Promise<string> {
    const { files } = this.spec.context;
    this.#added.add(path.normalize(name));
    await layOut(files, below(name, await files.getTree(tree)), this.workDir);
    return path.join(this.workDir, name);
  }

  trees(): Promise<PhaseTrees> {
    return (this.#trees ??= this.#overlayTrees());
  }

  diff(): Promise<null> {
    return Promise.resolve(null);
  }

  upstreamDiff(): Promise<null> {
    return Promise.resolve(null);
  }

  upstreamChanges(): Promise<null> {
    return Promise.resolve(null);
  }

  treeFolder(): Promise<string> {
    const folder = path.join(this.spec.root, 'tree');
    return (this.#treeFolder ??= this.trees().then(async ({ current }) => {
      await layOut(this.spec.context.files, current, folder);
      return folder;
    }));
  }

  async collect(options: CollectOptions = {}): Promise<Collected> {
    const secrets = this.secretsFor('output', options);
    // Storing the output mostly waits for the disk, so the rest is searched meanwhile.
    const [collected, notes] = await Promise.all([
      collectOutput(this.outputDir, this.spec.context, undefined, secrets),
      this.#notesOnOutsideChanges(),
    ]);
    if (collected.kind === 'rejected') return collected;
    const result = {
      ...withNotes(collected.result, notes),
      ...(this.#warning && { warnings: [this.#warning] }),
    };
    return { kind: 'collected', result: this.withInputs(result) };
  }

  protected saveCode(): Promise<null> {
    return Promise.resolve(null);
  }

  async #overlayTrees(): Promise<PhaseTrees> {
    const { task, context, shared, hidden, result } = this.spec;
    const layers = await layersOf(task.upstream, context.files);
    const output = await context.files.getTree(result?.tree ?? EMPTY_TREE);
    const code = overlay(shared, ...layers.map(({ tree }) => tree));
    return {
      output,
      // Hidden files go on top, or an attempt could replace the tests that judge it.
      start: overlay(code, hidden),
      current: overlay(code, output, hidden),
      overlaps: findOverlaps(layers, task.upstream),
    };
  }

  async #warnOfOverlaps(): Promise<void> {
    const { task, context } = this.spec;
    if (task.upstream.filter(({ inTree }) => inTree).length < 2) return;
    const { overlaps } = await this.trees();
    if (overlaps.length === 0) return;
    this.#warning = warningOf(overlaps);
    context.log.write(`Warning: ${this.#warning}\n`);
  }

  async #notesOnOutsideChanges(): Promise<string[]> {
    const { gates, outputs, maxRetries, requiresApproval, work } = this.spec.task.phase;
    const mayGetFeedback = gates.length + outputs.length + maxRetries > 0 || requiresApproval;
    if (!mayGetFeedback && work?.kind !== 'agent') return [];
    // An attempt can leave its copy in any state, and a note is not worth losing its result for.
    const names = await this.#copy.outsideChanges(this.#added).catch(() => []);
    if (names.length === 0) return [];
    return [`Only output/ is kept. These changes elsewhere were lost: ${listSome(names)}.`];
  }
}
