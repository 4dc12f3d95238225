import {
  type CheckTask,
  type Commit,
  EMPTY_TREE,
  type Result,
  type TaskResult,
} from '@helix/model';
import { CheckoutReuse, openWorkspace, type TaskContext, type Workspace } from '@helix/workspace';
import { type Edits, readEdits } from '../file-set.ts';
import type { Copy, SetupFailure, TreeVersion } from '../gate-input.ts';
import { toolShell } from './tool-shell.ts';

/** No copy can be had, for a reason that is how the whole task ends. */
export class NoWorkspaceError extends Error {
  constructor(readonly ending: TaskResult) {
    super(`The workspace was refused: ${ending.kind}`);
  }
}

/** Lays out fresh copies of a task's code. They go with its scratch folder, after the report. */
export class TaskCopies {
  private opened = 0;

  constructor(
    private readonly task: CheckTask,
    private readonly context: TaskContext,
  ) {}

  /** The commit of that stage; null outside a repository. */
  commitAt(stage: TreeVersion): Commit | null {
    const { project, result } = this.task;
    if (!project.repo) return null;
    const own = stage === 'result' ? result.code?.commit : result.code?.start;
    return stage === 'base' || !own ? project.repo.base : own;
  }

  async open(stage: TreeVersion, reuse?: CheckoutReuse): Promise<Workspace> {
    const { task, context } = this;
    const upstream =
      stage === 'base' ? task.upstream.map((it) => ({ ...it, inTree: false })) : task.upstream;
    const commit = this.commitAt(stage);
    const earlier: Result = {
      tree: EMPTY_TREE,
      ...(commit && { code: { commit, start: commit } }),
    };
    this.opened += 1;
    const opened = await openWorkspace({ ...task, upstream }, context, {
      result: stage === 'result' ? task.result : earlier,
      name: String(this.opened),
      reuse,
    });
    if (opened.kind === 'refused') throw new NoWorkspaceError(opened.ending);
    return opened.workspace;
  }

  async lend<T>(
    stage: TreeVersion,
    use: (copy: Copy) => Promise<T>,
    edits?: Edits,
  ): Promise<T | SetupFailure> {
    const { jobId, phase, project } = this.task;
    // Only the phases that judge an item again are many on one commit.
    const isRecheck = phase.judges !== undefined && stage === 'result' && !edits;
    const reuse = isRecheck ? new CheckoutReuse(jobId, this.context) : undefined;
    const workspace = await this.open(stage, reuse);
    if (edits) await workspace.editTree(await readEdits(edits));
    const tree = phase.checksTree || project.repo ? await workspace.prepareTree() : null;
    if (tree?.kind === 'failed') {
      // What earlier gates logged may tell of hidden files.
      const tail = this.context.log.tail();
      const output = tail.slice(Math.max(0, tail.lastIndexOf('Set-up: ')));
      return { ...tree, kind: 'setup-failed', output };
    }
    const copy: Copy = {
      processes: workspace.processes,
      folder: workspace.workDir,
      env: workspace.env,
      outputFolder: workspace.outputDir,
      treeFolder: tree?.folder ?? null,
      warnings: tree?.warnings,
      spareFolder: async () => (await toolShell(this.context)).folder,
    };
    const outcome = await (reuse ? reuse.during(() => use(copy)) : use(copy));
    await workspace.keepDownloads();
    return outcome;
  }
}
