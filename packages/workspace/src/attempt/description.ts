import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { type Entry, foldersOf, forEachConcurrent, type Tree } from '@helix/files';
import { EMPTY_TREE, type GateSpec, type Hash, type PhaseTask } from '@helix/model';
import { withoutCredentials } from '@helix/text';
import type { WorkspaceSpec } from '../layout/workspace-spec.ts';
import type { Workspace } from '../workspace.ts';

export const DESCRIPTION_VARIABLE = 'HELIX_ATTEMPT_FILE';

/** What `helix gate` needs to try a phase's gates inside an attempt, with no services. */
export interface AttemptDescription {
  /** It names no hidden file. */
  task: PhaseTask;
  outputDir: string;
  repoDir: string | null;
  referenceDir: string | null;
  /** Every tree that the task names. */
  trees: Record<Hash, Tree>;
  /** For each blob, a file with its content. */
  sources: Record<Hash, string>;
}

/** A gate that names a hidden file, or a folder of nothing else, can't be tried by an attempt. */
export function visibleGates(
  gates: GateSpec[],
  shared: Tree,
  hidden: Tree,
  hiddenInRepository: Tree,
): GateSpec[] {
  if (hidden.length + hiddenInRepository.length === 0) return gates;
  const open = new Set(shared.flatMap((entry) => foldersOf(entry.path)));
  const outermost = (file: string): string =>
    foldersOf(file).find((folder) => !open.has(folder)) ?? file;
  const secret = [
    ...new Set(hidden.map((entry) => outermost(entry.path))),
    ...hiddenInRepository.flatMap(({ path }) => [path, ...foldersOf(path).slice(-1)]),
  ];
  return gates.filter(({ options }) => {
    const words = JSON.stringify(Object.values(options)).split(/[\s"'\\=;&|()<>,]+/);
    return !words.some((word) => secret.some((name) => `/${word}/`.includes(`/${name}/`)));
  });
}

/** Leaves the description beside the workspace, and names it in the workspace's variables. */
export async function describeAttempt(spec: WorkspaceSpec, workspace: Workspace): Promise<void> {
  const { task, context, root } = spec;
  const { token, jobId, attempt, phase, heads } = task;
  if (phase.gates.length + phase.outputs.length === 0 && phase.work?.kind !== 'agent') return;
  const { repo } = task.project;
  const project = {
    ...task.project,
    hidden: EMPTY_TREE,
    rules: null,
    sandbox: null,
    repo: repo && { ...repo, source: withoutCredentials(repo.source), push: null },
  };
  const upstream = task.upstream.map((entry) => ({
    ...entry,
    result: { tree: entry.result.tree },
  }));
  const trees: Record<Hash, Tree> = {};
  const named = [project.shared, phase.files, project.setup?.copy ?? EMPTY_TREE];
  for (const hash of [...named, ...upstream.map(({ result }) => result.tree)]) {
    trees[hash] = await context.files.getTree(hash);
  }

  const folder = path.join(root, 'attempt');
  const sources = {
    ...filesByHash(spec.inputs.input, workspace.inputDir),
    ...filesByHash(spec.shared, workspace.projectDir),
  };
  await forEachConcurrent(Object.values(trees).flat(), async (entry: Entry) => {
    if (entry.kind === 'link' || sources[entry.hash]) return;
    mkdirSync(folder, { recursive: true });
    const copy = (sources[entry.hash] = path.join(folder, entry.hash));
    await context.files.copyTo(entry.hash, copy, false);
  });

  const gates = spec.visibleGates;
  const description: AttemptDescription = {
    task: { token, jobId, attempt, project, upstream, heads, phase: { ...phase, gates } },
    outputDir: workspace.outputDir,
    repoDir: workspace.repoDir,
    referenceDir: workspace.referenceDir,
    trees,
    sources,
  };
  const file = path.join(root, 'attempt.json');
  writeFileSync(file, JSON.stringify(description));
  workspace.env[DESCRIPTION_VARIABLE] = file;
}

function filesByHash(tree: Tree, folder: string): Record<Hash, string> {
  const files = tree.filter((entry) => entry.kind === 'file');
  return Object.fromEntries(files.map((entry) => [entry.hash, `${folder}/${entry.path}`]));
}
