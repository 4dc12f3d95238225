import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { JobRecord } from '@helix/engine';
import { Reachable, yieldPeriodically } from '@helix/files';
import { MANIFEST_FILE } from '../project-folder/manifest.ts';
import type { Pass } from './expiry.ts';

const GRACE_MS = 24 * 3_600_000;
const NOTES_KEPT_MS = 90 * GRACE_MS;
/** Stands in for a job's id in the logs of tasks that belong to none. */
const BENCH_LOGS = 'benches';

/**
 * The blobs that any record names, or the manifest in the folder of a job that stays. It warns of
 * each record that can't be read, since that may name any blob.
 */
export async function markBlobs(pass: Pass, kept: JobRecord[]): Promise<Set<string>> {
  const named = new Reachable(pass.api.files);
  const warn = (file: string): void =>
    void pass.counts.warnings.push(
      `No file was removed: ${file} is damaged, and may need any of them. ` +
        'Put it back from a backup, or delete it.',
    );
  for await (const texts of pass.upkeep.allTexts(warn)) {
    pass.signal.throwIfAborted();
    await named.add(texts);
  }
  for (const folder of new Set(kept.flatMap(({ origin }) => origin.folder ?? []))) {
    await named.add([await readFile(path.join(folder, MANIFEST_FILE), 'utf8').catch(() => '')]);
  }
  return named.blobs;
}

export async function sweepBlobs(pass: Pass, named: Set<string>, kept: JobRecord[]): Promise<void> {
  const { api, counts, dryRun, signal } = pass;
  const graceMs = Math.max(GRACE_MS, Date.now() - (await oldestTaskStart(pass, kept)));
  const pace = yieldPeriodically();
  for await (const hash of api.files.listBlobs()) {
    signal.throwIfAborted();
    await pace();
    const stats = named.has(hash)
      ? null
      : statSync(api.files.locate(hash), { throwIfNoEntry: false });
    if (!stats) continue;
    const isOld = Date.now() - stats.mtimeMs >= graceMs;
    if (isOld && (dryRun || api.files.removeBlobIfOlder(hash, graceMs))) {
      counts.files += 1;
      counts.bytes += stats.size;
    } else {
      counts.files_pending += 1;
    }
  }
  if (dryRun) return;
  await api.files.sweepTemporary(GRACE_MS);
  await api.files.notes.removeUnusedSince(Date.now() - NOTES_KEPT_MS);
}

/** A job's record is older than its first log, so a log without a record is of a removed job. */
export async function sweepLogs({ api: { files, store }, cutoff }: Pass): Promise<void> {
  for (const jobId of await files.listLogJobs()) {
    if (jobId !== BENCH_LOGS && !(await store.hasJob(jobId))) await files.removeLogs(jobId);
  }
  await files.removeLogsBefore(BENCH_LOGS, cutoff);
}

/** What a running task has stored is named by nothing until it reports, which can take days. */
async function oldestTaskStart({ api }: Pass, kept: JobRecord[]): Promise<number> {
  let oldest = Date.now();
  for (const { id, completedAt } of kept) {
    const stored = completedAt === null ? await api.store.readJob(id) : null;
    for (const run of stored?.runs ?? []) if (!run.end) oldest = Math.min(oldest, run.startedAt);
  }
  return oldest;
}
