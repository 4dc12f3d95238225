import type { Damage } from '@helix/client';

/** `--json` has them all. */
const LISTED = 20;

/** A line for each stored file that is missing or damaged. */
export function describeDamage(damage: Damage[]): string[] {
  const lines = damage.slice(0, LISTED).map(({ problem, file, job_id, path }) => {
    const use = job_id === null ? '' : ` (${path ?? 'a part'} of job ${job_id})`;
    return `  ${file}${use} is ${problem}.`;
  });
  return damage.length > LISTED ? [...lines, `  And ${damage.length - LISTED} more.`] : lines;
}
