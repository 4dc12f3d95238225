import { lstatSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { below, foldersOf, layOut, LimitError, overlay, scanFolder, type Tree } from '@helix/files';
import { EMPTY_TREE, type Hash, type Repo } from '@helix/model';
import { collectOutput, isRealFolder, notKept, rejected, withNotes } from '../collect/output.ts';
import type { Checkout } from '../git/checkout.ts';
import { commitMessage } from '../git/commit-message.ts';
import { changesBetween, listCommit, patchBetween } from '../git/listing.ts';
import { withMarkers } from '../git/markers.ts';
import { stageChanges } from '../git/stage.ts';
import { someOf } from '../refusals.ts';
import { stampOf } from '../setup/footprint.ts';
import type { Change, Collected, PhaseTrees, PreparedTree } from '../workspace.ts';
import { type Blueprint, TaskWorkspace } from './task-workspace.ts';
import { writeBelow } from './write-below.ts';

/** The workspace of a `repo` project: a checkout, in which HELIX's own files are guests. */
export class RepoWorkspace extends TaskWorkspace {
  readonly conflicts: readonly string[];
  readonly #checkout: Checkout;
  readonly #repo: Repo;
  /** Paths in the checkout that are never committed. */
  readonly #guests = new Set<string>();
  /** The repository's own files, if it has a folder named `output`. */
  readonly #ownOutput = new Set<string>();
  #trees: Promise<PhaseTrees> | undefined;

  static async open(blueprint: Blueprint, repo: Repo, checkout: Checkout): Promise<RepoWorkspace> {
    const output = await blueprint.context.files.getTree(blueprint.result?.tree ?? EMPTY_TREE);
    const workspace = new RepoWorkspace(blueprint, repo, checkout, output);
    await workspace.#layOut(output);
    return workspace;
  }

  private constructor(blueprint: Blueprint, repo: Repo, checkout: Checkout, output: Tree) {
    const { folder, lender } = checkout;
    super(blueprint, {
      workDir: folder,
      projectDir: path.join(blueprint.root, 'project'),
      inputDir: path.join(folder, placeForTree(folder, 'input', blueprint.inputs.input)),
      outputDir: path.join(folder, placeForTree(folder, 'output', output)),
      repoDir: folder,
      lenderDir: lender.gitDir,
      guarded: [checkout.gitDir, lender.gitDir, lender.baseObjects],
    });
    this.#checkout = checkout;
    this.#repo = repo;
    this.conflicts = [...checkout.conflicts];
  }

  addFile(name: string, content: string | Uint8Array): Promise<string> {
    const place =
      this.#guests.has(name) || isFree(this.workDir, name) ? name : aside(this.workDir, name);
    this.#welcome([place]);
    return writeBelow(this.workDir, place, content);
  }

  async addTree(name: string, tree: Hash): Promise<string> {
    const { files } = this.blueprint.context;
    const place =
      this.#guests.has(name) || isFree(this.workDir, name) ? name : aside(this.workDir, name);
    this.#welcome([place]);
    await layOut(files, below(place, await files.getTree(tree)), this.workDir);
    return path.join(this.workDir, place);
  }

  trees(): Promise<PhaseTrees> {
    return (this.#trees ??= this.#listTrees());
  }

  override changes(): Promise<Change[]> {
    return changesBetween(this.#checkout.git, this.#checkout.start.id, this.#checkout.current);
  }

  diff(): Promise<string> {
    return patchBetween(this.#checkout.git, this.#checkout.start.id, this.#checkout.current);
  }

  upstreamDiff(): Promise<string> {
    return patchBetween(this.#checkout.git, this.#repo.base.id, this.#checkout.start.id);
  }

  upstreamChanges(): Promise<Change[]> {
    return changesBetween(this.#checkout.git, this.#repo.base.id, this.#checkout.start.id);
  }

  treeFolder(): Promise<string> {
    return Promise.resolve(this.workDir);
  }

  override async prepareTree(): Promise<PreparedTree> {
    const prepared = await super.prepareTree();
    this.#welcome(this.setupFootprint.made);
    return prepared;
  }

  async collect({ model = null }: { model?: string | null } = {}): Promise<Collected> {
    const { task, context } = this.blueprint;
    if (!isRealFolder(this.workDir)) return rejected('The checkout was deleted or replaced.');
    const output = await collectOutput(this.outputDir, context, (name) =>
      this.#ownOutput.has(name),
    );
    if (output.kind === 'rejected') return output;
    const leftOut = await this.#stage();
    if (leftOut instanceof LimitError)
      return rejected(`The change is too large. ${leftOut.message}`);
    const code = await this.#checkout.commit(commitMessage(task, model));
    const result = this.withInputs(withNotes({ ...output.result, code }, notKept(leftOut)));
    const { git, folder, start } = this.#checkout;
    const unsettled = await withMarkers({
      git,
      folder,
      start: start.id,
      conflicts: this.conflicts,
    });
    if (unsettled.length === 0) return { kind: 'collected', result };
    return rejected(
      `Conflict markers are left in ${someOf(unsettled)}. Settle each conflict.`,
      result,
    );
  }

  async #layOut(output: Tree): Promise<void> {
    const { context, shared, hidden, inputs } = this.blueprint;
    const inputName = path.relative(this.workDir, this.inputDir);
    const outputName = path.relative(this.workDir, this.outputDir);
    const input = below(inputName, inputs.input);
    const others = inputs.others.filter((entry) => isFree(this.workDir, entry.path));
    // Where the repository has an `input/` of its own, new files in it are work like any other.
    const inputGuests = isFree(this.workDir, inputName) ? [inputName] : input.map(pathOf);
    this.#welcome([...inputGuests, outputName, ...others.map(pathOf)]);
    mkdirSync(this.inputDir, { recursive: true });
    mkdirSync(this.outputDir, { recursive: true });
    for await (const name of scanFolder(this.outputDir)) this.#ownOutput.add(name);
    await layOut(context.files, [...others, ...input, ...below(outputName, output)], this.workDir);
    await layOut(context.files, overlay(shared, hidden), this.projectDir);
  }

  #welcome(paths: string[]): void {
    this.#checkout.exclude(paths.filter((name) => !this.#guests.has(name)));
    for (const name of paths) this.#guests.add(name);
  }

  async #listTrees(): Promise<PhaseTrees> {
    const { context, result } = this.blueprint;
    const { git, start, current } = this.#checkout;
    const before = await listCommit(git, start.id);
    return {
      output: await context.files.getTree(result?.tree ?? EMPTY_TREE),
      start: before,
      current: current === start.treeId ? before : await listCommit(git, current),
      overlaps: [],
    };
  }

  async #stage(): Promise<string[] | LimitError> {
    const { touched } = this.setupFootprint;
    try {
      return await stageChanges({
        git: this.#checkout.git,
        folder: this.workDir,
        limits: this.blueprint.context.limits,
        foreign: this.#guests,
        isForeignChange: (name) =>
          touched.has(name) && touched.get(name) === stampOf(path.join(this.workDir, name)),
      });
    } catch (error) {
      if (error instanceof LimitError) return error;
      throw error;
    }
  }
}

/** Whether a guest could have this path without hiding a file, or going through a link. */
function isFree(checkout: string, name: string): boolean {
  for (const part of [...foldersOf(name), name]) {
    const stats = lstatSync(path.join(checkout, part), { throwIfNoEntry: false });
    if (!stats) return true;
    if (!stats.isDirectory()) return false;
  }
  return false;
}

function placeForTree(checkout: string, name: string, tree: Tree): string {
  const fits =
    isFree(checkout, name) ||
    (isRealFolder(path.join(checkout, name)) &&
      tree.every((entry) => isFree(checkout, `${name}/${entry.path}`)));
  return fits ? name : aside(checkout, name);
}

/** Another place for a guest whose own is taken. */
function aside(checkout: string, name: string): string {
  for (let count = 1; ; count++) {
    const place = `.helix${count === 1 ? '' : `-${count}`}/${name}`;
    if (isFree(checkout, place)) return place;
  }
}

function pathOf(entry: { path: string }): string {
  return entry.path;
}
