// Which stored files the jobs need, and which of those are missing or damaged.
import type { Damage, Verified } from '@helix/client';
import { type DiskStore, MissingBlobError, Reachable } from '@helix/files';
import { EMPTY_TREE, type Hash } from '@helix/model';
import { type Archive, jobIdOf, type MaintenanceStore } from '@helix/store';

// `Reachable` follows whatever looks like a hash, so it can't tell a missing file from a checksum
// that somebody printed. Only these fields of the records, and their trees, are sure to name a file.
const TREE_FIELDS = ['tree', 'files', 'shared', 'hidden', 'copy', 'output', 'changed', 'lfs'];
const BLOB_FIELDS = ['pack', 'under', 'evidence', 'prompt', 'clone', 'rules'];
const REFERENCES = new RegExp(
  `"(${[...TREE_FIELDS, ...BLOB_FIELDS].join('|')})":\\[?((?:"[0-9a-f]{64}",?)+)`,
  'g',
);

type Use = Pick<Damage, 'job_id' | 'path'>;

export class Inventory {
  readonly damage: Damage[] = [];
  readonly #files: DiskStore;
  readonly #named: Reachable;
  /** The first use that was seen of each file. */
  readonly #uses = new Map<Hash, Use>();

  constructor(files: DiskStore) {
    this.#files = files;
    this.#named = new Reachable(files);
  }

  /** Takes in what a key of Redis or a file of the archive holds. */
  async add(texts: string[], jobId: string | null): Promise<void> {
    await this.#named.add(texts);
    if (jobId === null) return;
    for (const text of texts) {
      for (const [, field = '', hashes = ''] of text.matchAll(REFERENCES)) {
        for (const hash of hashes.match(/\w+/g) ?? []) {
          const isNew = this.#expect(hash, { job_id: jobId, path: null });
          if (isNew && TREE_FIELDS.includes(field)) await this.#expectEntries(hash, jobId);
        }
      }
    }
  }

  /** The files of the archive that are whole, but for those of the jobs in `except`. */
  async *addArchive(
    archive: Archive,
    except: ReadonlySet<string> = new Set(),
  ): AsyncGenerator<{ file: string; jobId: string | null }> {
    for await (const { file, jobId, texts } of archive.files()) {
      if (jobId !== null && except.has(jobId)) continue;
      if (texts) {
        await this.add(texts, jobId);
        yield { file, jobId };
      } else {
        this.damage.push({ problem: 'damaged', file, job_id: jobId, path: null });
      }
    }
    for (const id of await archive.missingJobs()) {
      const file = archive.jobs.locate(id);
      this.damage.push({ problem: 'missing', file, job_id: id, path: null });
    }
  }

  /** Reads each stored file, and yields those that fit their hash. */
  async *wholeBlobs(): AsyncGenerator<Hash> {
    for (const hash of this.#named.blobs) {
      const isWhole = await this.#files.verify(hash).then(
        () => true,
        (error: unknown) => this.#note(error),
      );
      if (isWhole) yield hash;
    }
  }

  /** Whether the file is there, and has not been seen before. */
  #expect(match: Hash, use: Use): boolean {
    if (match === EMPTY_TREE || this.#uses.has(match)) return false;
    // A copy, since a match would keep the whole text that it was cut from in memory.
    const hash = Buffer.from(match).toString();
    this.#uses.set(hash, use);
    return this.#named.blobs.has(hash) || this.#note(new MissingBlobError(hash));
  }

  async #expectEntries(tree: Hash, jobId: string): Promise<void> {
    const entries = await this.#files.getTree(tree).catch((error: unknown) => {
      this.#named.blobs.delete(tree);
      return this.#note(error) || [];
    });
    for (const entry of entries) {
      if (entry.kind === 'file') this.#expect(entry.hash, { job_id: jobId, path: entry.path });
    }
  }

  #note(error: unknown): false {
    if (!(error instanceof MissingBlobError)) throw error;
    const use = this.#uses.get(error.hash) ?? { job_id: null, path: null };
    this.damage.push({ problem: error.state, file: this.#files.locate(error.hash), ...use });
    return false;
  }
}

/** Reads all that the jobs have stored. */
export async function verifyStore(
  files: DiskStore,
  archive: Archive,
  upkeep: MaintenanceStore,
): Promise<Verified> {
  const inventory = new Inventory(files);
  const jobs = new Set<string | null>([null]);
  for await (const [key, , values] of upkeep.snapshot()) {
    jobs.add(jobIdOf(key));
    await inventory.add(values, jobIdOf(key));
  }
  for await (const { jobId } of inventory.addArchive(archive)) jobs.add(jobId);
  const verified = { jobs: jobs.size - 1, files: 0, bytes: 0, damage: inventory.damage };
  for await (const hash of inventory.wholeBlobs()) {
    verified.files += 1;
    verified.bytes += files.sizeOf(hash);
  }
  return verified;
}
