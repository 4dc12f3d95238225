import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readFile, symlink } from 'node:fs/promises';
import path from 'node:path';
import { editFolder, installedBelow, scanFolder, type TaskContext } from '@helix/workspace';
import {
  changedSince,
  coveredBy,
  fileSet,
  type FileSet,
  overlay,
  readEdits,
  type SubmittedFile,
} from '../file-set.ts';
import type { Copy, GateInput } from '../gate-input.ts';
import { once } from './once.ts';
import { toolShell } from './tool-shell.ts';

const OUTPUT = 'output/';
const TIMEOUT_MS = 3_600_000;
/** Installed already, and too large to copy. */
const BORROWED = new Set(['node_modules', '.git', '.venv', 'venv']);

/**
 * A folder on this machine, taken as a phase's result and its tree at once. `base` is what it was
 * before. Like a checkout, it may have an `output/` whose files count under their own names.
 */
export function folderInput(folder: string, base: string | null, context: TaskContext): GateInput {
  const tree = once(() => filesBelow(folder));
  const start = once(() => (base === null ? Promise.resolve(null) : filesBelow(base)));
  const changed = once(async () => {
    const before = await start();
    return before ? changedSince(before, await tree()) : tree();
  });

  return {
    phase: { outputs: [], timeoutMs: TIMEOUT_MS, bench: null, demo: null },
    place: 'the folder',
    limits: context.limits,
    tests: null,
    checksFolder: path.join(context.workRoot, 'checks'),
    signal: context.signal,
    tree,
    start,
    written: async () => withOutputOnTop(await changed()),
    output: async () => outputOf(await tree()),
    covered: async () => coveredBy(outputOf(await changed()), await changed()),
    base: start,
    files: async () => overlay(await tree(), withOutputOnTop(await tree())),
    project: async () => overlay(await tree(), (await start()) ?? new Map()),
    hidden: () => Promise.resolve(new Map()),
    ancestors: () => Promise.resolve([]),
    evidence: () => Promise.resolve(null),
    async inCopy(stage, use, edits = new Map()) {
      const copy = await copyOf(stage === 'result' ? folder : (base ?? folder), context);
      await editFolder(copy.folder, await readEdits(edits));
      return use(copy);
    },
    remember: (_stage, _key, find) => find(),
    tools: () => toolShell(context),
    log: (text) => context.log.write(text),
  };
}

async function filesBelow(root: string): Promise<FileSet> {
  const files: SubmittedFile[] = [];
  for await (const name of scanFolder(root, installedBelow(root))) {
    const file = path.join(root, name);
    const stats = lstatSync(file);
    let version: string | undefined;
    files.push({
      path: name,
      regular: stats.isFile(),
      executable: (stats.mode & 0o100) !== 0,
      size: stats.size,
      read: () => readFile(file),
      // Few gates compare files, so the rest are spared reading them all.
      get version() {
        if (!stats.isFile()) return stats.isSymbolicLink() ? `link ${readlinkSync(file)}` : 'other';
        version ??= createHash('sha256').update(readFileSync(file)).digest('hex');
        return `${version} ${stats.mode & 0o100}`;
      },
    });
  }
  return fileSet(files);
}

function withOutputOnTop(files: FileSet): FileSet {
  const others = [...files.values()].filter((file) => !file.path.startsWith(OUTPUT));
  return overlay(fileSet(others), outputOf(files));
}

function outputOf(files: FileSet): FileSet {
  const below = [...files.values()].filter((file) => file.path.startsWith(OUTPUT));
  return fileSet(below.map((it) => ({ ...it, path: it.path.slice(OUTPUT.length) })));
}

async function copyOf(source: string, context: TaskContext): Promise<Copy> {
  const tools = await toolShell(context);
  const folder = await mkdtemp(path.join(context.scratch, 'copy-'));
  const isInstalled = installedBelow(source);
  await cp(source, folder, {
    recursive: true,
    verbatimSymlinks: true,
    async filter(from, to) {
      const stats = lstatSync(from);
      // The folder may be the one that holds this copy.
      if (from === path.dirname(context.scratch)) return false;
      if (from === source || !isInstalled(path.relative(source, from), stats.isDirectory())) {
        return stats.isFile() || stats.isDirectory() || stats.isSymbolicLink();
      }
      if (BORROWED.has(path.basename(from))) {
        await mkdir(path.dirname(to), { recursive: true });
        await symlink(from, to);
      }
      return false;
    },
  });
  const output = path.join(folder, 'output');
  const outputFolder = existsSync(output) ? output : folder;
  const given = Object.entries(context.environment).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, value] as const],
  );
  const env = {
    ...Object.fromEntries(given),
    HELIX_PROJECT_DIR: folder,
    HELIX_TREE_DIR: folder,
    HELIX_OUTPUT_DIR: outputFolder,
  };
  return {
    processes: tools.processes,
    folder,
    env,
    outputFolder,
    treeFolder: folder,
    spareFolder: () => Promise.resolve(tools.folder),
  };
}
