import { mkdir, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Collected, CollectRequest, Verified } from '@helix/client';
import { hasCode, namesIn } from '@helix/files';
import { fullDiskWarning, hasFullDisk } from '@helix/files/disk-space';
import { failureClocks } from '@helix/model';
import { type MaintenanceStore, openMaintenanceStore } from '@helix/store';
import { sweepCaches } from '@helix/workspace';
import { expireChats, expireProjects, expireRecords, type Pass } from './expiry.ts';
import { verifyStore } from './inventory.ts';
import { markBlobs, sweepBlobs, sweepLogs } from './sweep.ts';

const HOUR_MS = 3_600_000;
const PASS_EVERY_MS = 6 * HOUR_MS;
/** Soon enough for local services that live for a minute, and after their first command. */
const FIRST_LOOK_MS = 3000;

/**
 * Moves finished jobs to the archive every few seconds, and applies retention every few hours and
 * for `helix gc`. One pass runs at a time, since a job that moved during the marking would be missed.
 */
export class GarbageCollector {
  readonly #api: Pass['api'];
  /** Has a file for the data of each Redis that this home has served, dated at its last pass. */
  readonly #owners: string;
  readonly #stopping = new AbortController();
  #upkeep: MaintenanceStore | null = null;
  #isArchiving = false;
  #lastTrouble = '';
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
    const { archiveCheckMs } = failureClocks(this.#api.settings.clockScale);
    this.#timers = [
      setTimeout(look, FIRST_LOOK_MS),
      setInterval(look, HOUR_MS),
      setInterval(() => void this.#archiveIfIdle(), archiveCheckMs),
    ];
  }

  async stop(): Promise<void> {
    this.#timers.forEach(clearTimeout);
    this.#stopping.abort();
    await this.#turn;
    this.#upkeep?.close();
  }

  /** One pass, after any that is under way. */
  collectOnce(request: CollectRequest, by: string | null): Promise<Collected> {
    return this.#inTurn((upkeep) => this.#collect(upkeep, request, by));
  }

  /** In its turn, so that no file is taken for missing that a pass is just removing. */
  verify(): Promise<Verified> {
    const { files, store } = this.#api;
    return this.#inTurn((upkeep) => verifyStore(files, store.archive, upkeep));
  }

  #inTurn<Value>(work: (upkeep: MaintenanceStore) => Promise<Value>): Promise<Value> {
    const { settings, store } = this.#api;
    const pass = this.#turn.then(async () =>
      work((this.#upkeep ??= await openMaintenanceStore(settings, store.archive))),
    );
    this.#turn = pass.catch(() => undefined);
    return pass;
  }

  async #archiveIfIdle(): Promise<void> {
    if (this.#isArchiving) return;
    const { logger, clockScale } = this.#api.settings;
    const endedBy = Date.now() - failureClocks(clockScale).archiveAfterMs;
    this.#isArchiving = true;
    try {
      await this.#inTurn((upkeep) => this.#archive(upkeep, endedBy));
      this.#lastTrouble = '';
    } catch (err) {
      const isNews = String(err) !== this.#lastTrouble && !this.#stopping.signal.aborted;
      if (isNews) logger.warn({ err }, 'Finished jobs stay in Redis for now');
      this.#lastTrouble = String(err);
    } finally {
      this.#isArchiving = false;
    }
  }

  async #archive(upkeep: MaintenanceStore, endedBy: number): Promise<void> {
    const { homeId, logger } = this.#api.settings;
    const jobs = await upkeep.archiveFinished({ homeId, endedBy, signal: this.#stopping.signal });
    if (jobs > 0) logger.debug({ jobs }, 'Archived');
  }

  async #collectIfDue(): Promise<void> {
    const { mtimeMs } = await stat(await this.#enrol());
    if (Date.now() - mtimeMs >= PASS_EVERY_MS) await this.collectOnce({}, null);
  }

  async #collect(
    upkeep: MaintenanceStore,
    request: CollectRequest,
    by: string | null,
  ): Promise<Collected> {
    const { settings } = this.#api;
    const seconds = request.older_than_seconds ?? settings.limits.retentionDays * 86_400;
    const dryRun = request.dry_run ?? false;
    const counts = { jobs: 0, memos: 0, projects: 0, caches: 0, files: 0, bytes: 0 };
    const own = await this.#enrol();
    const pass: Pass = {
      api: this.#api,
      upkeep,
      cutoff: Date.now() - seconds * 1000,
      dryRun,
      signal: this.#stopping.signal,
      counts: { ...counts, files_pending: 0, warnings: [] },
    };
    const wasFull = fullDiskWarning(settings.home) !== null;
    // Caches go first, since that needs no room. Without room, what needs some is left for later.
    // They may be on another disk than the home, and then emptying them would gain nothing.
    const cacheBytes = hasFullDisk(settings.workRoot) ? 0 : settings.limits.cacheBytes;
    pass.counts.caches = await sweepCaches(settings.workRoot, cacheBytes, dryRun);
    const unlessFull = (error: unknown): null => {
      if (wasFull && !this.#stopping.signal.aborted) return null;
      throw error;
    };
    // Expiry goes by the index, and would take the folder of a job that it lacks for unused.
    await this.#api.store.archive.completeIndex().catch(unlessFull);
    const kept = await expireRecords(pass).catch(unlessFull);
    const named = kept && (await markBlobs(pass, kept));
    // Asked only now, since Redis may have been emptied during the marking.
    pass.counts.warnings.push(...(await this.#otherOwners()));
    if (pass.counts.warnings.length === 0) {
      if (kept && named) {
        await expireProjects(pass, kept);
        await sweepBlobs(pass, named, kept);
      }
      if (!dryRun) await Promise.all([sweepLogs(pass), expireChats(pass)]);
    }
    const warning = fullDiskWarning(settings.home);
    if (warning) pass.counts.warnings.push(warning);
    if (!dryRun) {
      await this.#archive(upkeep, Date.now()).catch(unlessFull);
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
