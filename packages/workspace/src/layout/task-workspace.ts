import path from 'node:path';
import { hashBytes, overlay, scanFolder, type Tree } from '@helix/files';
import { type Draft, EMPTY_TREE, type GateSpec, type Hash, type Result } from '@helix/model';
import { type DraftRequest, DraftStore } from '../collect/draft-store.ts';
import { installedBelow } from '../collect/installed.ts';
import { type Collected, isRealFolder } from '../collect/output.ts';
import type { Secrets } from '../collect/secret-files.ts';
import type { ProcessRunner } from '../process/process-runner.ts';
import { ownFolder, type SandboxAccess, type TaskSandbox } from '../sandbox/task-sandbox.ts';
import { setUpTree } from '../setup/set-up-tree.ts';
import type { SetupDiff } from '../setup/setup-diff.ts';
import type { SetupTarget } from '../setup/setup-target.ts';
import type * as contract from '../workspace.ts';
import { editFolder } from '../write-below.ts';
import { onBase } from './base-copy.ts';
import { helixCommandFolder } from './environment.ts';
import { compareTrees } from './phase-tree.ts';
import type { WorkspaceSpec } from './workspace-spec.ts';

type FolderName = 'workDir' | 'projectDir' | 'inputDir' | 'outputDir' | 'repoDir' | 'referenceDir';

export interface Folders extends Pick<contract.Workspace, FolderName> {
  /** What commands must be able to read, and never change. */
  guarded: string[];
}

export interface CodeDraft extends Pick<Draft, 'code'> {
  notes: string[];
  isCode(nameInOutput: string): boolean;
}

/** What the workspaces of folder projects and of repositories have in common. */
export abstract class TaskWorkspace implements contract.Workspace {
  readonly workDir: string;
  readonly projectDir: string;
  readonly inputDir: string;
  readonly outputDir: string;
  readonly repoDir: string | null;
  readonly referenceDir: string | null;
  readonly env: Record<string, string>;
  readonly visibleGates: readonly GateSpec[];
  abstract readonly conflicts: readonly string[];
  protected readonly spec: WorkspaceSpec;
  protected readonly drafts: DraftStore;
  protected readonly setupDiff: SetupDiff = { made: [], touched: new Map() };
  readonly #guarded: string[];
  #edits: readonly contract.FileEdit[] = [];
  #setupWarnings: string[] = [];
  #prepared: Promise<contract.PreparedTree> | undefined;

  constructor(spec: WorkspaceSpec, folders: Folders) {
    this.spec = spec;
    this.drafts = new DraftStore(spec.context, ownFolder(spec.root, 'draft'));
    this.workDir = folders.workDir;
    this.projectDir = folders.projectDir;
    this.inputDir = folders.inputDir;
    this.outputDir = folders.outputDir;
    this.repoDir = folders.repoDir;
    this.referenceDir = folders.referenceDir;
    this.#guarded = folders.guarded;
    this.visibleGates = spec.visibleGates;
    this.env = {
      ...spec.env,
      HELIX_PROJECT_DIR: folders.projectDir,
      HELIX_INPUT_DIR: folders.inputDir,
      HELIX_OUTPUT_DIR: folders.outputDir,
      ...(folders.repoDir !== null && { HELIX_REPO_DIR: folders.repoDir }),
    };
  }

  abstract addFile(path: string, content: string | Uint8Array): Promise<string>;
  abstract addTree(path: string, tree: Hash): Promise<string>;
  abstract trees(): Promise<contract.PhaseTrees>;
  abstract diff(): Promise<string | null>;
  abstract upstreamDiff(): Promise<string | null>;
  abstract upstreamChanges(): Promise<contract.Change[] | null>;
  abstract treeFolder(): Promise<string>;
  abstract collect(options?: contract.CollectOptions): Promise<Collected>;
  /** The draft of the code, and which files of `output/` belong to that. */
  protected abstract saveCode(request: DraftRequest): Promise<CodeDraft | null>;

  get input(): Tree {
    return this.spec.inputs.input;
  }

  get sandbox(): TaskSandbox | null {
    return this.spec.sandbox;
  }

  get processes(): ProcessRunner {
    return this.processesWith({ downloads: this.spec.task.kind !== 'work' && this.#isUntouched() });
  }

  processesWith({ readable = [], writable = [], ...access }: SandboxAccess): ProcessRunner {
    const { task, context, sandbox } = this.spec;
    const own = [
      helixCommandFolder(context.cache),
      path.join(context.scratch, 'tools'),
      ...this.#guarded,
    ];
    // The copies of a check are kept apart, and those of a bench's lease share its files.
    const shared = task.kind === 'work' ? [context.scratch] : [];
    return (
      sandbox?.runner({
        ...access,
        readable: [...own, ...readable],
        writable: [...shared, ...writable],
      }) ?? context.processes
    );
  }

  async saveDraft(options: contract.DraftOptions): Promise<{ draft: Draft; bytesStored: number }> {
    const before = this.drafts.bytesStored;
    const request = { secrets: this.secretsFor('commit', options), isLast: options.isLast };
    const code = await this.saveCode(request);
    const isInstalled = installedBelow(this.outputDir);
    const skip = (name: string, isFolder: boolean): boolean =>
      isInstalled(name, isFolder) || (code?.isCode(name) ?? false);
    const names: string[] = [];
    if (isRealFolder(this.outputDir))
      for await (const name of scanFolder(this.outputDir, skip)) names.push(name);
    const output = await this.drafts.store(this.outputDir, names, request);
    const notes = [...(code?.notes ?? []), ...output.notes.map((note) => `output/${note}`)];
    const draft = {
      output: await this.spec.context.files.putTree(output.entries),
      ...(code && { code: code.code }),
      ...(notes.length > 0 && { notes }),
    };
    return { draft, bytesStored: this.drafts.bytesStored - before };
  }

  async keepDownloads(): Promise<void> {
    if (this.#isUntouched()) await this.sandbox?.home.keepDownloads();
  }

  /** Whether its tree is the base, with nothing of an agent's in it and nothing that is hidden from one. */
  #isUntouched(): boolean {
    const { task, result } = this.spec;
    const { repo, hidden } = task.project;
    const seesHidden =
      task.kind !== 'work' && (hidden !== EMPTY_TREE || repo?.hidden !== undefined);
    const trees = [result?.tree, ...task.upstream.map((it) => it.result.tree)];
    const commits = result?.code ? [result.code.commit] : task.heads;
    return (
      !seesHidden &&
      this.#edits.length === 0 &&
      this.spec.draft === undefined &&
      trees.every((tree) => tree === undefined || tree === EMPTY_TREE) &&
      commits.every(({ treeId }) => treeId === repo?.base.treeId)
    );
  }

  /** A command's output may hold a secret for a later phase. An agent's may not, and nor may any commit. */
  protected secretsFor(
    part: 'output' | 'commit',
    { secrets = new Map() }: contract.CollectOptions,
  ): Secrets {
    const isGuarded = part === 'commit' || this.spec.task.phase.work?.kind === 'agent';
    return new Map(isGuarded ? [...this.spec.secrets, ...secrets] : []);
  }

  async changes(): Promise<contract.Change[]> {
    const { start, current } = await this.trees();
    return compareTrees(start, current);
  }

  async editTree(edits: readonly contract.FileEdit[]): Promise<void> {
    const { output } = await this.trees();
    await editFolder(await this.treeFolder(), edits);
    // A command of a folder project may run the tests where the phase left them.
    const inOutput = edits.filter((edit) => output.some((entry) => entry.path === edit.path));
    if (this.repoDir === null) await editFolder(this.outputDir, inOutput);
    this.#edits = edits;
  }

  prepareTree(): Promise<contract.PreparedTree> {
    return (this.#prepared ??= this.#prepare());
  }

  /** Adds the inputs' fingerprint, and what the set-up has to tell the user. */
  protected withInputs(result: Result): Result {
    const { fingerprint } = this.spec.inputs;
    const warnings = [...(result.warnings ?? []), ...this.#setupWarnings];
    return {
      ...result,
      ...(fingerprint !== undefined && { inputs: fingerprint }),
      ...(warnings.length > 0 && { warnings }),
    };
  }

  async #prepare(): Promise<contract.PreparedTree> {
    const { task, context } = this.spec;
    const folder = await this.treeFolder();
    this.env.HELIX_TREE_DIR = folder;
    const target: SetupTarget = {
      task,
      context,
      folder,
      listing: async () => withEdits((await this.trees()).current, this.#edits),
      knownPaths: async () => {
        const { start, current } = await this.trees();
        return [...start, ...current].map((entry) => entry.path);
      },
      onBase: (use) => onBase(this.spec, target, use),
      env: this.env,
      processes: this.processesWith({ downloads: true }),
      sandbox: this.sandbox,
      setupDiff: this.setupDiff,
      log: (text) => context.log.write(text),
    };
    const prepared = await setUpTree(target);
    await this.keepDownloads();
    if (prepared.kind === 'ready') this.#setupWarnings = prepared.warnings;
    return prepared;
  }
}

function withEdits(tree: Tree, edits: readonly contract.FileEdit[]): Tree {
  if (edits.length === 0) return tree;
  const edited = new Set(edits.map((edit) => edit.path));
  const written = edits.flatMap(({ path: name, content, executable }): Tree =>
    content
      ? [{ kind: 'file', path: name, hash: hashBytes(content), size: content.length, executable }]
      : [],
  );
  return overlay(
    tree.filter((entry) => !edited.has(entry.path)),
    written,
  );
}
