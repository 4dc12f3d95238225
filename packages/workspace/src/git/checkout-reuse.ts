// Each item of a long list is checked on the same joined code, and to lay that out anew for each
// would cost as much as the list is long. So a check hands its working tree to the next, but only if
// its commands have left no trace in it. Nothing is ever repaired.
import { randomUUID } from 'node:crypto';
import { mkdirSync, renameSync } from 'node:fs';
import path from 'node:path';
import { digest } from '@helix/model';
import { removeFolder } from '../remove-folder.ts';
import type { TaskContext } from '../task-context.ts';
import type { Checkout } from './checkout.ts';
import { TreeSeal } from './tree-seal.ts';

const IDLE_MS = 10_000;

interface Spare {
  key: string;
  folder: string;
  /** Null if the working tree was touched, so that only the commit's objects were kept. */
  seal: TreeSeal | null;
  expiry: NodeJS.Timeout;
}

const spares = new Set<Spare>();

/** One use of a checkout that a task of the same job may have used before, and may use next. */
export class CheckoutReuse {
  readonly #jobId: string;
  /** The worker's own folder, which no sandbox shows, and which goes when the worker does. */
  readonly #shelf: string;
  #shown: { checkout: Checkout; key: string; seal: TreeSeal | null } | undefined;

  constructor(jobId: string, { scratch }: Pick<TaskContext, 'scratch'>) {
    this.#jobId = jobId;
    this.#shelf = path.dirname(scratch);
  }

  /** `write` lays `code` out in the empty checkout. It may find all of it there already. */
  async layOut(checkout: Checkout, code: unknown, write: () => Promise<void>): Promise<void> {
    const key = digest([this.#shelf, this.#jobId, checkout.base, code]);
    const spare = [...spares].find((it) => it.key === key);
    if (spare) {
      spares.delete(spare);
      clearTimeout(spare.expiry);
      // Its folder goes with the task.
      const folder = `${checkout.gitDir}-spare`;
      renameSync(spare.folder, folder);
      for (const [name, place] of partsOf(checkout, spare.seal))
        renameSync(path.join(folder, name), place);
    }
    // Git writes only the files that its index does not vouch for.
    await write();
    // A submodule has a repository of its own, which is not kept.
    const seal =
      checkout.submodules.size > 0 ? null : (spare?.seal ?? (await TreeSeal.of(checkout.folder)));
    this.#shown = { checkout, key, seal };
  }

  /** Runs commands in the workspace. Once they have all ended, the checkout is gone from it. */
  async during<T>(run: () => Promise<T>): Promise<T> {
    if (!this.#shown) return run();
    const { checkout, key, seal } = this.#shown;
    await seal?.close(checkout.folder);
    const outcome = await run();
    const isUntouched = await seal?.open(checkout.folder, `${checkout.gitDir}-guests`);
    this.#keep(checkout, key, isUntouched ? seal : null);
    return outcome;
  }

  #keep(checkout: Checkout, key: string, seal: TreeSeal | null): void {
    const folder = path.join(this.#shelf, `.spare-${randomUUID()}`);
    const drop = (): void => void removeFolder(folder).catch(() => undefined);
    try {
      mkdirSync(folder, { mode: 0o700 });
      for (const [name, place] of partsOf(checkout, seal))
        renameSync(place, path.join(folder, name));
    } catch {
      // The verdict stands without it.
      return drop();
    }
    const expiry = setTimeout(() => {
      spares.delete(spare);
      drop();
    }, IDLE_MS).unref();
    const spare = { key, folder, seal, expiry };
    spares.add(spare);
  }
}

/** The packs and the index are those of HELIX's own repository. The commands' `.git` is never kept. */
function partsOf({ folder, gitDir }: Checkout, seal: TreeSeal | null): [string, string][] {
  const packs = { packs: path.join(gitDir, 'objects', 'pack') };
  return Object.entries(
    seal ? { ...packs, index: path.join(gitDir, 'index'), tree: folder } : packs,
  );
}
