import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { scanFolder } from '@helix/files';
import { CacheFolder } from '../cache-folder.ts';
import { isRealFolder } from '../collect/output.ts';
import { stampOf } from '../collect/stamps.ts';
import { runToEnd, succeeded } from '../process/programs.ts';
import { removeFolder } from '../remove-folder.ts';
import type { TaskContext } from '../task-context.ts';
import { areUnchanged, type Reads } from './reads.ts';
import type { SetupDiff } from './setup-diff.ts';

const COPY = process.platform === 'linux' ? ['cp', '-a', '--reflink=auto'] : ['cp', '-pPR'];
const LARGEST_SCRIPT_BYTES = 1024 * 1024;
/** One for the code before a change and one for the code with it, which a check needs in turn. */
const ENTRIES_PER_STEP = 2;

export interface CacheKey {
  /** The same for one command of one project, whatever the commit. */
  step: string;
  inputs: string;
}

interface Manifest {
  inputs: string;
  reads: Reads;
  /** The tree in which it was made. */
  origin: string;
  made: string[];
  /** Files of the tree itself that got their run bit. */
  programs: string[];
  /** Scripts and links that name `origin`, as those of pnpm and of a Python venv do. */
  rooted: string[];
}

/** What set-up commands made, kept by their keys. Each tree gets a copy, never a link. */
export class SetupCache {
  readonly #folder: string;
  readonly #entries: CacheFolder;
  readonly #context: TaskContext;

  constructor(context: TaskContext) {
    this.#folder = path.join(context.cache, 'setup');
    this.#entries = new CacheFolder(this.#folder, 1);
    this.#context = context;
  }

  async save(key: CacheKey, root: string, effect: SetupDiff, reads: Reads): Promise<void> {
    const { made, touched } = effect;
    await this.#entries.add(`${key.step}-${randomUUID()}`, async (entry) => {
      const files = path.join(entry, 'files');
      fs.mkdirSync(files);
      await this.#copy(made, root, files);
      const rooted = [];
      for await (const name of scanFolder(files)) {
        if (textOf(path.join(files, name))?.includes(root)) rooted.push(name);
      }
      const manifest: Manifest = {
        inputs: key.inputs,
        reads,
        origin: root,
        made,
        programs: [...touched.keys()],
        rooted,
      };
      await writeFile(path.join(entry, 'manifest.json'), JSON.stringify(manifest));
    });
    const names = await this.#entries.keysStartingWith(key.step);
    for (const name of names.slice(ENTRIES_PER_STEP)) await this.#entries.remove(name);
  }

  /** What it did to the tree; null if the command has to run. */
  async restore(key: CacheKey, root: string): Promise<SetupDiff | null> {
    for (const name of await this.#entries.keysStartingWith(key.step)) {
      const file = path.join(this.#folder, name, 'manifest.json');
      // Another task may have dropped the entry by now.
      const text = await readFile(file, 'utf8').catch(() => null);
      const manifest = text === null ? null : (JSON.parse(text) as Manifest);
      if (manifest?.inputs !== key.inputs || !areUnchanged(root, manifest.reads)) continue;
      return this.#unpack(name, manifest, root);
    }
    return null;
  }

  async #unpack(key: string, manifest: Manifest, root: string): Promise<SetupDiff | null> {
    const { origin, made, programs, rooted } = manifest;
    const fits = (name: string): boolean =>
      isRealFolder(path.dirname(path.join(root, name))) && stampOf(`${root}/${name}`) === 'absent';
    const isPlainFile = (file: string): boolean =>
      isRealFolder(path.dirname(file)) && !!fs.lstatSync(file, { throwIfNoEntry: false })?.isFile();
    if (!made.every(fits) || !programs.every((name) => isPlainFile(`${root}/${name}`))) return null;
    const entry = await this.#entries.find(key);
    if (!entry) return null;
    const failure = await this.#copy(made, path.join(entry, 'files'), root).then(
      () => null,
      (error: unknown) => error as Error,
    );
    // A copy of an entry that was dropped meanwhile may lack files, even if `cp` found no fault.
    if (!fs.existsSync(entry)) {
      for (const name of made) await removeFolder(path.join(root, name));
      return null;
    }
    if (failure) throw failure;
    for (const name of rooted) moveRoot(path.join(root, name), origin, root);
    for (const name of programs) fs.chmodSync(`${root}/${name}`, 0o755);
    return { made, touched: new Map(programs.map((name) => [name, stampOf(`${root}/${name}`)])) };
  }

  async #copy(names: string[], from: string, to: string): Promise<void> {
    for (const folder of new Set(names.map((name) => path.dirname(name)))) {
      const target = path.join(to, folder);
      fs.mkdirSync(target, { recursive: true });
      const { exit, stderr } = await runToEnd(this.#context.processes, {
        argv: [...COPY, '--', ...names.filter((name) => path.dirname(name) === folder), target],
        cwd: from,
        env: { PATH: process.env.PATH ?? '' },
      });
      if (!succeeded(exit))
        throw new Error(`Copying installed files failed: ${stderr || exit.kind}`);
    }
  }
}

/** A link's target, or a small file's text. */
function textOf(file: string): string | null {
  const stats = fs.lstatSync(file);
  if (stats.isSymbolicLink()) return fs.readlinkSync(file);
  if (!stats.isFile() || stats.size > LARGEST_SCRIPT_BYTES) return null;
  const bytes = fs.readFileSync(file);
  return isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : null;
}

function moveRoot(file: string, origin: string, root: string): void {
  const text = (textOf(file) ?? '').split(origin).join(root);
  const stats = fs.lstatSync(file);
  fs.unlinkSync(file);
  if (stats.isSymbolicLink()) fs.symlinkSync(text, file);
  else fs.writeFileSync(file, text, { mode: stats.mode });
}
