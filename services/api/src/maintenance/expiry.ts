import { realpath, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import type { Collected } from '@helix/client';
import type { CacheEntry, JobRecord } from '@helix/engine';
import { namesIn, Reachable } from '@helix/files';
import type { MaintenanceStore } from '@helix/store';
import { removeFolder } from '@helix/workspace';
import { ownProjectsFolder } from '../jobs/allowed-roots.ts';
import type { Api } from '../jobs/api.ts';

/** A user who works in the home folder has projects of their own beside these. */
const OWN_PROJECT = /^(do-[A-Za-z\d]{6}|(chat|land)-[\da-f]{12,})$/;
const JOBS_AT_ONCE = 200;

/** One pass of collection. */
export interface Pass {
  api: Pick<Api, 'store' | 'files' | 'settings'>;
  upkeep: MaintenanceStore;
  /** What ended before this time has expired. */
  cutoff: number;
  dryRun: boolean;
  signal: AbortSignal;
  counts: Collected;
}

/** Removes expired jobs and memos, and resolves to the jobs that stay. */
export async function expireRecords(pass: Pass): Promise<JobRecord[]> {
  const { api, upkeep, cutoff, dryRun, signal, counts } = pass;
  const kept: JobRecord[] = [];
  const expired: JobRecord[] = [];
  const projectKeys = new Set<string>();
  const ownRoot = ownProjectsFolder(await realpath(api.settings.home));
  for await (const { record, isOpen } of upkeep.jobs()) {
    signal.throwIfAborted();
    if (record.origin.listed) projectKeys.add(record.origin.projectKey);
    const isDue = !isOpen && (record.completedAt ?? Infinity) <= cutoff;
    // Each `helix do` is a project of its own, so these would otherwise stay for ever.
    const evenLatest = isOwnProject(ownRoot, record.origin.folder);
    const goes = isDue && (evenLatest || !(await upkeep.mayBeLatest(record)));
    (goes ? expired : kept).push(record);
  }
  counts.jobs = expired.length;

  const leaving = new Reachable(api.files);
  for (let at = 0; at < expired.length && !dryRun; at += JOBS_AT_ONCE) {
    signal.throwIfAborted();
    const batch = expired.slice(at, at + JOBS_AT_ONCE);
    // Their files get a day of grace from now: a download or a backup may be reading them.
    for (const { id } of batch) await leaving.add(await upkeep.textsOf(id));
    await upkeep.removeJobs(batch);
  }

  const keptIds = new Set(kept.map(({ id }) => id));
  for (const key of projectKeys) {
    signal.throwIfAborted();
    const isOld = ({ at, jobId }: CacheEntry): boolean => at <= cutoff && !keptIds.has(jobId);
    if ((await upkeep.dropCacheEntries(key, isOld, true)) === 0) continue;
    const inUse = await latestResults(pass, key, keptIds);
    const isUnwanted = (entry: CacheEntry): boolean =>
      isOld(entry) && !inUse.has(entry.result.tree);
    counts.memos += await upkeep.dropCacheEntries(key, isUnwanted, dryRun);
  }
  return kept;
}

/** Removes the folders that HELIX made for a task or a chat, once no job is left of them. */
export async function expireProjects(pass: Pass, kept: JobRecord[]): Promise<void> {
  const root = ownProjectsFolder(pass.api.settings.home);
  // By name, since a restored home may be in another place than its jobs say.
  const inUse = new Set(kept.map(({ origin }) => path.basename(origin.folder ?? '')));
  for (const name of await namesIn(root)) {
    if (!OWN_PROJECT.test(name) || inUse.has(name)) continue;
    const folder = path.join(root, name);
    // A folder is written a moment before its job is made.
    if ((await stat(folder)).mtimeMs > Math.min(pass.cutoff, Date.now() - 3_600_000)) continue;
    if (!pass.dryRun) await removeFolder(folder);
    pass.counts.projects += 1;
  }
}

/** Forgets the chats that no one has written to since the cutoff. */
export async function expireChats({ api, cutoff }: Pass): Promise<void> {
  const root = path.join(api.settings.home, 'chats');
  for (const name of await namesIn(root)) {
    const stats = await stat(path.join(root, name)).catch(() => null);
    if (stats?.isFile() && stats.mtimeMs <= cutoff)
      await rm(path.join(root, name), { force: true });
  }
}

/** However old the work is that the latest job reused, `--resume` must find it again. */
async function latestResults(
  { api: { store } }: Pass,
  projectKey: string,
  keptIds: Set<string>,
): Promise<Set<string>> {
  const latest = await store.latestJob(projectKey);
  const stored = latest && keptIds.has(latest.id) ? await store.readJob(latest.id) : null;
  return new Set(
    stored?.phases.flatMap(({ record: { stage } }) =>
      stage.name === 'completed' ? stage.result.tree : [],
    ),
  );
}

function isOwnProject(root: string, folder: string | null): boolean {
  return (
    folder !== null && path.dirname(folder) === root && OWN_PROJECT.test(path.basename(folder))
  );
}
