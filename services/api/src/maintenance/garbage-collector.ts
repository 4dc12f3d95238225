import { mkdir, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Collected, CollectRequest } from '@helix/client';
import { hasCode, namesIn } from '@helix/files';
import { openMaintenanceStore } from '@helix/store';
import { sweepCaches } from '@helix/workspace';
import { expireChats, expireProjects, expireRecords, type Pass } from './expiry.ts';
import { markBlobs, sweepBlobs, sweepLogs } from './sweep.ts';

const HOUR_MS = 3_600_000;
const PASS_EVERY_MS = 6 * HOUR_MS;
/** Soon enough for local services that live for a minute, and after their first command. */
const FIRST_LOOK_MS = 3000;

/** Applies retention: by itself every few hours, and for `helix gc`. */
export class GarbageCollector {
  readonly #api: Pass['api'];
  /** Has a file for the data of each Redis that this home has served, dated at its last pass. */
  readonly #owners: string;
  readonly #stopping = new AbortController();
  #timers: NodeJS.Timeout[] = [];
  #turn: Promise<unknown> = Promise.resolve();

  constructor(api: Pass['api']) {
    this.#api = api;
    this.#owners = path.join(api.settings.home, 'files', 'owners');
  }

  async start(): Promise<void> {
    await this.#enrol();
    const look = (): void =>
      void this.#collectIfDue().catch((err: unknown) => {
        if (this.#stopping.signal.aborted) return;
        this.#api.settings.logger.warn({ err }, 'Collection failed, and is tried again in an hour');
      });
    this.#timers = [setTimeout(look, FIRST_LOOK_MS), setInterval(look, HOUR_MS)];
  }

  async stop(): Promise<void> {
    this.#timers.forEach(clearTimeout);
    this.#stopping.abort();
    await this.#turn;
  }

  /** One pass, after any that is under way. */
  collectOnce(request: CollectRequest, by: string | null): Promise<Collected> {
    const pass = this.#turn.then(() => this.#collect(request, by));
    this.#turn = pass.catch(() => undefined);
    return pass;
  }

  async #collectIfDue(): Promise<void> {
    const { mtimeMs } = await stat(await this.#enrol());
    if (Date.now() - mtimeMs >= PASS_EVERY_MS) await this.collectOnce({}, null);
  }

  async #collect(request: CollectRequest, by: string | null): Promise<Collected> {
    const { settings } = this.#api;
    const seconds = request.older_than_seconds ?? settings.limits.retentionDays * 86_400;
    const dryRun = request.dry_run ?? false;
    const counts = { jobs: 0, memos: 0, projects: 0, caches: 0, files: 0, bytes: 0 };
    const own = await this.#enrol();
    const pass: Pass = {
      api: this.#api,
      upkeep: await openMaintenanceStore(settings),
      cutoff: Date.now() - seconds * 1000,
      dryRun,
      signal: this.#stopping.signal,
      counts: { ...counts, files_pending: 0, warnings: [] },
    };
    try {
      const kept = await expireRecords(pass);
      const named = await markBlobs(pass, kept);
      // Asked only now, since Redis may have been emptied during the marking.
      pass.counts.warnings = await this.#otherOwners();
      if (pass.counts.warnings.length === 0) {
        await expireProjects(pass, kept);
        await sweepBlobs(pass, named, kept);
        if (!dryRun) await Promise.all([sweepLogs(pass), expireChats(pass)]);
      }
    } finally {
      pass.upkeep.close();
    }
    pass.counts.caches = await sweepCaches(settings.workRoot, dryRun);
    if (!dryRun) {
      await writeFile(own, '');
      const level = pass.counts.warnings.length > 0 ? 'warn' : 'info';
      settings.logger[level]({ ...pass.counts, by: by ?? undefined }, 'Collected');
    }
    return pass.counts;
  }

  /** A home that is started once with another Redis must not lose the files of its own jobs. */
  async #otherOwners(): Promise<string[]> {
    const own = path.basename(await this.#enrol());
    return (await namesIn(this.#owners))
      .filter((name) => name !== own)
      .map(
        (name) =>
          'No file was removed: this home has also held the jobs of another Redis. ' +
          `If those are gone for good, delete ${path.join(this.#owners, name)}.`,
      );
  }

  async #enrol(): Promise<string> {
    const file = path.join(this.#owners, await this.#api.store.dataId());
    await mkdir(this.#owners, { recursive: true, mode: 0o700 });
    await writeFile(file, '', { flag: 'wx' }).catch((error: unknown) => {
      if (!hasCode(error, 'EEXIST')) throw error;
    });
    return file;
  }
}
