// What a job's benches saw, and whether they were why it failed.
import { type FileStore, MissingBlobError } from '@helix/files';
import type { Result } from '@helix/model';
import type { Evidence } from '@helix/project';
import type { StoredJob } from '@helix/store';

/** Null if the result has none, or if it has been collected since. */
export async function evidenceOf(
  result: Result | null | undefined,
  files: FileStore,
): Promise<Evidence | null> {
  if (!result?.evidence) return null;
  try {
    return JSON.parse(String(await files.readBytes(result.evidence))) as Evidence;
  } catch (error) {
    if (error instanceof MissingBlobError) return null;
    throw error;
  }
}

export function isBenchFault({ job, phases }: StoredJob): boolean {
  const failed = phases.filter(({ record }) => record.stage.name === 'failed');
  // A parent only repeats the failure of its child.
  const parents = new Set(failed.map(({ record }) => record.parent));
  const causes = failed.filter(({ record }) => !parents.has(record.id));
  const isOutOfBenches = ({ record }: (typeof causes)[number]): boolean =>
    record.loop.isOutOfBenches === true;
  return (
    job.outcome?.status === 'failed' &&
    causes.some(isOutOfBenches) &&
    causes.every((phase) => isOutOfBenches(phase) || phase.definition.optional)
  );
}
