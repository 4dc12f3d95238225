import type { ProcessRunner } from '../process/process-runner.ts';
import { findBubblewrap } from './bubblewrap.ts';
import type { Backend } from './rules.ts';

const working = new Map<string, Backend>();

/** This system's sandbox, or why there is none and what to do about it. */
export async function findSandbox(
  runner: ProcessRunner,
  searchPath: string,
): Promise<Backend | { problem: string }> {
  if (process.platform === 'darwin') return (await import('./seatbelt.ts')).seatbelt;
  const found = working.get(searchPath) ?? (await findBubblewrap(runner, searchPath));
  if ('problem' in found) {
    const way = 'To run with all the rights of your user instead, add --no-sandbox.';
    return { problem: `No sandbox can be made: ${found.problem} ${way}` };
  }
  working.set(searchPath, found);
  return found;
}
