import { inThread, OUT_OF_MEMORY } from '@helix/workspace';
import { fail, type Failure } from '../gate.ts';
import type { JOBS } from './thread-jobs.ts';

type Jobs = typeof JOBS;

/** A text up to this length is parsed in about the time that a thread takes to start. */
const SMALL = 256 * 1024;

export function isLarge(text: string): boolean {
  return text.length > SMALL;
}

/** Does one of `JOBS` on a thread. Null if that runs out of memory. */
export async function runInThread<Name extends keyof Jobs>(
  name: Name,
  input: Parameters<Jobs[Name]>[0],
  options: { calls?: Parameters<Jobs[Name]>[1]; signal?: AbortSignal } = {},
): Promise<Awaited<ReturnType<Jobs[Name]>> | null> {
  type Output = Awaited<ReturnType<Jobs[Name]>>;
  const output = await inThread<Output>('gate-thread', { name, input }, options);
  return output === OUT_OF_MEMORY ? null : output;
}

export function outOfMemory(path: string): Failure {
  return fail(
    `The gate-runner has too little memory to read ${path}. Shorten it, or start the ` +
      'gate-runner with a larger --max-old-space-size in NODE_OPTIONS.',
  );
}
