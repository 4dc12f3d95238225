// Each item of a long list is checked on the same joined code, and to lay that out anew for each
// would cost as much as the list is long. So a check hands on the files that its commands have left
// untouched, and git writes the others again.
import { randomUUID } from 'node:crypto';
import { mkdirSync, renameSync } from 'node:fs';
import path from 'node:path';
import { TrackedFolder } from '@helix/files';
import { digest } from '@helix/model';
import { isRealFolder } from '../collect/output.ts';
import { removeFolder } from '../remove-folder.ts';
import type { TaskContext } from '../task-context.ts';
import type { Checkout } from './checkout.ts';

const IDLE_MS = 10_000;
/** Of HELIX's own repository. The commands' `.git` is never kept. */
const GIT_PARTS = ['objects/pack', 'index'];

interface Spare {
  key: string;
  folder: string;
  tree: TrackedFolder;
  expiry: NodeJS.Timeout;
}

const spares = new Set<Spare>();

/** One use of a checkout that a task of the same job may have used before, and may use next. */
export class CheckoutReuse {
  readonly #jobId: string;
  /** The worker's own folder, which no sandbox shows, and which goes when the worker does. */
  readonly #shelf: string;
  readonly #signal: AbortSignal;
  #shown: { gitDir: string; key: string; tree: TrackedFolder } | undefined;

  constructor(jobId: string, { scratch, signal }: Pick<TaskContext, 'scratch' | 'signal'>) {
    this.#jobId = jobId;
    this.#shelf = path.dirname(scratch);
    this.#signal = signal;
  }

  /** `write` lays `code` out in the empty checkout. It may find most of it there already. */
  async layOut(checkout: Checkout, code: unknown, write: () => Promise<void>): Promise<void> {
    const { folder, gitDir } = checkout;
    const key = digest([this.#shelf, this.#jobId, checkout.base, code]);
    const spare = [...spares].find((it) => it.key === key);
    if (spare) {
      spares.delete(spare);
      spare.tree.moveTo(folder);
      for (const part of GIT_PARTS)
        renameSync(path.join(spare.folder, path.basename(part)), path.join(gitDir, part));
      // It goes with the task.
      renameSync(spare.folder, `${gitDir}-spare`);
      // Only now, so that it is still removed after an error.
      clearTimeout(spare.expiry);
    }
    await write();
    // A submodule has a repository of its own, which is not kept.
    if (checkout.submodules.size > 0) return;
    const tree = spare?.tree ?? new TrackedFolder(folder);
    try {
      await tree.adopt();
      this.#shown = { gitDir, key, tree };
    } catch {
      // What can't be tracked is used once.
    }
  }

  /** Runs commands in the workspace. Once they have all ended, the checkout is gone from it. */
  async during<T>(run: () => Promise<T>): Promise<T> {
    const outcome = await run();
    await this.#keep();
    return outcome;
  }

  async #keep(): Promise<void> {
    if (!this.#shown || !isRealFolder(this.#shown.tree.root)) return;
    const { gitDir, key, tree } = this.#shown;
    const folder = path.join(this.#shelf, `.spare-${randomUUID()}`);
    const drop = (): void => void removeFolder(folder).catch(() => undefined);
    try {
      mkdirSync(`${gitDir}-trash`);
      await tree.prune(`${gitDir}-trash`);
      // The folder of a stopped task may be in the middle of its removal.
      this.#signal.throwIfAborted();
      mkdirSync(folder, { mode: 0o700 });
      tree.moveTo(path.join(folder, 'tree'));
      for (const part of GIT_PARTS)
        renameSync(path.join(gitDir, part), path.join(folder, path.basename(part)));
    } catch {
      // The verdict stands without it.
      return drop();
    }
    const expiry = setTimeout(() => {
      spares.delete(spare);
      drop();
    }, IDLE_MS).unref();
    const spare = { key, folder, tree, expiry };
    spares.add(spare);
  }
}
