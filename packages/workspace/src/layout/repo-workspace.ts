import { existsSync, lstatSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import {
  below,
  foldersOf,
  forEachConcurrent,
  layOut,
  LimitError,
  overlay,
  scanFolder,
  type Tree,
} from '@helix/files';
import { EMPTY_TREE, type Hash, type Repo } from '@helix/model';
import type { DraftRequest } from '../collect/draft-store.ts';
import { installedBelow } from '../collect/installed.ts';
import {
  type Collected,
  collectOutput,
  isRealFolder,
  notKept,
  rejected,
  withNotes,
} from '../collect/output.ts';
import { stampOf } from '../collect/stamps.ts';
import { readBranchChanges } from '../git/branch-changes.ts';
import type { Checkout } from '../git/checkout.ts';
import { commitMessage } from '../git/commit-message.ts';
import { commitWork, describeSkipped } from '../git/commit-work.ts';
import {
  type ConflictList,
  CONFLICTS_FILE,
  CONFLICTS_VARIABLE,
  listConflicts,
  trackList,
} from '../git/conflicts.ts';
import { saveDraft } from '../git/draft.ts';
import { ForeignFiles } from '../git/foreign-files.ts';
import { RepoError } from '../git/git.ts';
import { changesBetween, patchBetween } from '../git/listing.ts';
import { filesIn, outputGlobsOf } from '../git/own-output.ts';
import { recordCheckout } from '../git/snapshot.ts';
import { findDifferences, ignoredFiles } from '../git/stage.ts';
import type { Change, CollectOptions, PhaseTrees, PreparedTree } from '../workspace.ts';
import { writeBelow } from '../write-below.ts';
import { type CodeDraft, TaskWorkspace } from './task-workspace.ts';
import type { WorkspaceSpec } from './workspace-spec.ts';

/** Git tries each of its ignore rules on each file. */
const MAX_EXCLUDED_FILES = 1000;

/** The workspace of a `repo` project: a checkout, in which HELIX's own files are guests. */
export class RepoWorkspace extends TaskWorkspace {
  readonly conflicts: readonly string[];
  readonly #checkout: Checkout;
  readonly #repo: Repo;
  readonly #foreign: ForeignFiles;
  /** Inputs and copied files, with their stamps: a change to one is not kept, and is named. */
  readonly #readOnly = new Map<string, string>();
  /** What git ignored before the attempt began. */
  #ignoredAtStart = new Set<string>();
  #conflictList: ConflictList = { path: CONFLICTS_FILE, stamps: {} };
  #hasOwnOutput = false;
  #prepared: Promise<PreparedTree> | undefined;
  #trees: Promise<PhaseTrees> | undefined;

  static async open(spec: WorkspaceSpec, repo: Repo, checkout: Checkout): Promise<RepoWorkspace> {
    const output = await spec.context.files.getTree(spec.result?.tree ?? EMPTY_TREE);
    const workspace = new RepoWorkspace(spec, repo, checkout, output);
    await workspace.#layOut(output);
    return workspace;
  }

  private constructor(spec: WorkspaceSpec, repo: Repo, checkout: Checkout, output: Tree) {
    const { folder, reference } = checkout;
    super(spec, {
      workDir: folder,
      projectDir: path.join(spec.root, 'project'),
      inputDir: path.join(folder, placeForTree(folder, 'input', spec.inputs.input)),
      outputDir: path.join(folder, placeForTree(folder, 'output', output)),
      repoDir: folder,
      referenceDir: reference.gitDir,
      guarded: [
        checkout.gitDir,
        reference.gitDir,
        ...checkout.all.map((it) => path.dirname(it.reference.baseObjects)),
      ],
    });
    this.#checkout = checkout;
    this.#repo = repo;
    this.#foreign = new ForeignFiles(folder);
    this.conflicts = [...checkout.conflicts.keys()];
  }

  addFile(name: string, content: string | Uint8Array): Promise<string> {
    return writeBelow(this.workDir, this.#placeGuest(name), content);
  }

  async addTree(name: string, tree: Hash): Promise<string> {
    const { files } = this.spec.context;
    const place = this.#placeGuest(name);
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

  async upstreamDiff(): Promise<string> {
    const { git, start } = this.#checkout;
    const { patch } = await readBranchChanges(this.spec.context.files, this.#repo.since);
    return patch + (await patchBetween(git, this.#repo.base.id, start.id));
  }

  async upstreamChanges(): Promise<Change[]> {
    const { git, start } = this.#checkout;
    const { changes } = await readBranchChanges(this.spec.context.files, this.#repo.since);
    const all = [...changes, ...(await changesBetween(git, this.#repo.base.id, start.id))];
    return [...new Map(all.map((change) => [change.path, change])).values()];
  }

  treeFolder(): Promise<string> {
    return Promise.resolve(this.workDir);
  }

  override prepareTree(): Promise<PreparedTree> {
    return (this.#prepared ??= super.prepareTree().then(async (prepared) => {
      await this.#noteSetup();
      return prepared;
    }));
  }

  async collect(options: CollectOptions = {}): Promise<Collected> {
    const { task, context } = this.spec;
    if (!isRealFolder(this.workDir)) return rejected('The checkout was deleted or replaced.');
    let work;
    try {
      work = await commitWork(this.#checkout, {
        store: context.files,
        foreign: this.#foreign,
        limits: context.limits,
        message: commitMessage(task, options.model ?? null, options.summary),
        author: this.#repo.author,
        secrets: this.secretsFor('commit', options),
        conflictList: this.#conflictList,
      });
    } catch (error) {
      if (error instanceof LimitError) return rejected(`The change is too large. ${error.message}`);
      if (error instanceof RepoError) return rejected(error.message);
      throw error;
    }
    const outputName = path.relative(this.workDir, this.outputDir);
    const committed = this.#hasOwnOutput ? await filesIn(this.#checkout, outputName) : null;
    const output = await collectOutput(
      this.outputDir,
      context,
      (name) => committed?.has(name) ?? false,
      this.secretsFor('output', options),
    );
    if (!output.result) return output;
    const problems = [...work.problems, ...(output.kind === 'rejected' ? [output.message] : [])];

    const lost = [...work.lost, ...(await this.#changedInputs())];
    const skipped = work.skipped
      .filter(
        ({ path: name }) => !name.startsWith(`${outputName}/`) && !this.#ignoredAtStart.has(name),
      )
      .map(describeSkipped);
    const notes = [...notKept(lost), ...notKept(skipped)];
    for (const note of notes) context.log.write(`${note}\n`);
    const warnings = notKept(lost).map((note) => `Phase "${task.phase.id}": ${note}`);
    const result = this.withInputs({
      ...withNotes(output.result, notes),
      code: work.code,
      ...(warnings.length > 0 && { warnings }),
    });
    if (problems.length > 0) return rejected(problems.join('\n'), result);
    return { kind: 'collected', result };
  }

  protected async saveCode(request: DraftRequest): Promise<CodeDraft> {
    const { context, draft: restored } = this.spec;
    const place = { foreign: this.#foreign, drafts: this.drafts, files: context.files, restored };
    const { code, names, notes } = await saveDraft(this.#checkout, place, request);
    const outputName = path.relative(this.workDir, this.outputDir);
    const tracked = this.#hasOwnOutput ? await filesIn(this.#checkout, outputName) : null;
    const isCode = (name: string): boolean =>
      tracked?.has(name) === true || names.has(`${outputName}/${name}`);
    return { code, notes, isCode };
  }

  async #layOut(output: Tree): Promise<void> {
    const { task, context, shared, hidden, inputs } = this.spec;
    const inputName = path.relative(this.workDir, this.inputDir);
    const outputName = path.relative(this.workDir, this.outputDir);
    const input = below(inputName, inputs.input);
    const lastOutput = below(outputName, output);
    const others = inputs.others.filter((entry) => isFree(this.workDir, entry.path));
    // Where the repository has such a folder of its own, new files in it are work like any other.
    this.#hasOwnOutput = !isFree(this.workDir, outputName);
    if (this.#hasOwnOutput) this.#foreign.addOutputs(outputGlobsOf(task.phase, outputName));
    this.#addGuests([
      ...(isFree(this.workDir, inputName) ? [inputName] : input.map(pathOf)),
      ...(this.#hasOwnOutput ? lastOutput.map(pathOf) : [outputName]),
      ...others.map(pathOf),
    ]);
    mkdirSync(this.inputDir, { recursive: true });
    mkdirSync(this.outputDir, { recursive: true });
    await layOut(context.files, [...others, ...input, ...lastOutput], this.workDir);
    await layOut(context.files, overlay(shared, hidden), this.projectDir);
    if (task.kind === 'work') this.#watch([...others, ...input].map(pathOf));

    const conflicts = [...this.#checkout.conflicts.values()];
    if (conflicts.length === 0) return;
    const list = this.#placeGuest(CONFLICTS_FILE);
    this.env[CONFLICTS_VARIABLE] = await writeBelow(this.workDir, list, listConflicts(conflicts));
    this.#conflictList = await trackList(this.#checkout, list, conflicts);
    this.#record();
  }

  /** Tells the files that the set-up made from those that the attempt will add beside them. */
  async #noteSetup(): Promise<void> {
    const { task, context } = this.spec;
    const { made, touched } = this.setupDiff;
    if (made.length + touched.size === 0) return;
    if (task.kind !== 'work') return this.#checkout.view.exclude(made);

    // These are often secrets, so not even an edit brings one into a commit.
    const copies = await context.files.getTree(task.project.setup?.copy ?? EMPTY_TREE);
    const copied = copies.map(pathOf).filter((name) => made.includes(name));
    const isInstalled = installedBelow(this.workDir);
    this.#watch(copied);
    this.#addGuests([...copied, ...made.filter((name) => isInstalled(name, true))]);
    for (const [name, stamp] of touched) this.#foreign.touched.set(name, stamp);

    const generated: string[] = [];
    for (const checkout of this.#checkout.all) {
      const { work, installed } = await findDifferences(checkout, this.#foreign);
      for (const name of work) generated.push(checkout.prefix + name);
      this.#addGuests(installed.map((name) => checkout.prefix + name.replace(/\/$/, '')));
    }
    await forEachConcurrent(generated, (name) => this.#foreign.addGenerated(name));
    this.#checkout.view.exclude(generated.length > MAX_EXCLUDED_FILES ? made : generated);
    this.#ignoredAtStart = new Set(await ignoredFiles(this.#checkout, this.#foreign));
    this.#record();
  }

  #placeGuest(name: string): string {
    const isUsable = this.#foreign.guests.has(name) || isFree(this.workDir, name);
    const place = isUsable ? name : aside(this.workDir, name);
    this.#addGuests([place]);
    return place;
  }

  #addGuests(paths: string[]): void {
    const { guests } = this.#foreign;
    const added = paths.filter((name) => !guests.has(name));
    if (added.length === 0 && guests.size > 0) return;
    this.#checkout.view.excludeEverywhere(added);
    for (const name of added) guests.add(name);
    this.#record();
  }

  #record(): void {
    if (this.spec.task.kind !== 'work') return;
    recordCheckout(this.#checkout, this.#foreign, this.#conflictList);
  }

  #watch(paths: string[]): void {
    for (const name of paths) this.#readOnly.set(name, stampOf(path.join(this.workDir, name)));
  }

  async #changedInputs(): Promise<string[]> {
    const names = new Set(this.#readOnly.keys());
    const inputName = path.relative(this.workDir, this.inputDir);
    if (this.#foreign.guests.has(inputName) && isRealFolder(this.inputDir)) {
      for await (const name of scanFolder(this.inputDir, installedBelow(this.inputDir))) {
        names.add(`${inputName}/${name}`);
      }
    }
    const isChanged = (name: string): boolean => {
      const file = path.join(this.workDir, name);
      return existsSync(file) && stampOf(file) !== this.#readOnly.get(name);
    };
    return [...names]
      .filter(isChanged)
      .map((name) => `${name} (inputs and copies are never committed)`);
  }

  async #listTrees(): Promise<PhaseTrees> {
    const { context, result } = this.spec;
    const { start, current } = this.#checkout;
    const before = await this.#checkout.list(start.id);
    return {
      output: await context.files.getTree(result?.tree ?? EMPTY_TREE),
      start: before,
      current: current === start.treeId ? before : await this.#checkout.list(current),
      overlaps: [],
    };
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
