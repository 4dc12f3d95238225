import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { type CheckTask, EMPTY_TREE, type Hash } from '@helix/model';
import {
  hideSecrets,
  overlay as overlayTrees,
  type TaskContext,
  type Tree,
} from '@helix/workspace';
import { changedSince, coveredBy, fileSet, type FileSet, overlay } from '../file-set.ts';
import { type EarlierVersion, type GateInput, isMerge, type TreeVersion } from '../gate-input.ts';
import { once } from './once.ts';
import { remember } from './remembered.ts';
import { TaskCopies } from './task-copies.ts';
import { toolShell } from './tool-shell.ts';

type Code = Pick<GateInput, 'place' | 'files' | 'written' | 'covered' | 'tree'> &
  Record<EarlierVersion, () => Promise<FileSet>>;

/** A stored result. Nothing is laid out on disk for a gate that only reads a folder project. */
export function taskInput(task: CheckTask, context: TaskContext): GateInput {
  const { project, result, upstream } = task;
  const { files: store } = context;
  // A gate that only reads opens no workspace, and its message may quote the result.
  hideSecrets(task, context);
  const copies = new TaskCopies(task, context);
  const stored = async (...hashes: Hash[]): Promise<FileSet> => {
    const trees = await Promise.all(hashes.map((hash) => store.getTree(hash)));
    return filesOf(overlayTrees(...trees), (file) => store.readBytes(file.hash));
  };
  const output = once(() => stored(result.tree));
  const layers = upstream.filter((it) => it.inTree).map((it) => it.result.tree);
  const code: Code = project.repo
    ? checkedOut(copies, output, isMerge(task))
    : {
        place: 'output/',
        files: output,
        written: output,
        covered: () => Promise.resolve(new Map()),
        tree: once(() => stored(project.shared, ...layers, result.tree, project.hidden)),
        start: once(() => stored(project.shared, ...layers, project.hidden)),
        base: once(() => stored(project.shared, project.hidden)),
      };

  return {
    ...code,
    output,
    phase: task.phase,
    limits: context.limits,
    tests: project.tests?.length ? project.tests : null,
    checksFolder: path.join(context.workRoot, 'checks'),
    signal: context.signal,
    hidden: once(() => stored(project.hidden, project.repo?.hidden ?? EMPTY_TREE)),
    project: once(async () =>
      overlay(await code.base(), await stored(project.shared, project.hidden)),
    ),
    ancestors: once(async () => {
      const earlier = upstream.filter((it) => it.relation !== 'child').reverse();
      return Promise.all(
        earlier.map(async (it) => ({ id: it.id, files: await stored(it.result.tree) })),
      );
    }),
    evidence: () => (result.evidence ? store.readBytes(result.evidence) : Promise.resolve(null)),
    inCopy: (stage, use, edits) => copies.lend(stage, use, edits),
    remember: (stage, key, find) =>
      remember({ task, context, stage, commit: copies.commitAt(stage) }, key, find),
    tools: () => toolShell(context),
    log: (text) => context.log.write(text),
  };
}

/** A repository's files are read from checkouts in which no command ever runs. */
function checkedOut(copies: TaskCopies, output: () => Promise<FileSet>, merges: boolean): Code {
  const opener = (stage: TreeVersion): Opener => once(() => copies.open(stage));
  const [result, start, base] = [opener('result'), opener('start'), opener('base')];
  const listed = (lister: Opener, which: 'start' | 'current', holder: Opener): Code['tree'] =>
    once(async () =>
      filesOf((await (await lister()).trees())[which], async (file) =>
        readFile(path.join((await holder()).workDir, file.path)),
      ),
    );
  const tree = listed(result, 'current', result);
  const before = listed(result, 'start', start);
  const atBase = copies.commitAt('base')?.treeId === copies.commitAt('start')?.treeId;
  const ofBase = atBase ? before : listed(base, 'current', base);
  const changed = once(async () => changedSince(await (merges ? ofBase : before)(), await tree()));

  return {
    place: 'the checkout',
    tree,
    start: before,
    base: ofBase,
    files: once(async () => overlay(await tree(), await output())),
    written: once(async () => overlay(await changed(), await output())),
    covered: async () => coveredBy(await output(), await changed()),
  };
}

type Opener = () => ReturnType<TaskCopies['open']>;

function filesOf(
  tree: Tree,
  read: (file: { path: string; hash: Hash }) => Promise<Buffer>,
): FileSet {
  return fileSet(
    tree.map((entry) =>
      entry.kind === 'file'
        ? {
            path: entry.path,
            regular: true,
            executable: entry.executable,
            size: entry.size,
            version: `${entry.hash} ${entry.executable}`,
            read: () => read(entry),
          }
        : {
            path: entry.path,
            regular: false,
            executable: false,
            size: 0,
            version: `link ${entry.target}`,
            read: () => Promise.resolve(Buffer.alloc(0)),
          },
    ),
  );
}
