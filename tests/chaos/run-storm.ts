import path from 'node:path';
import { checkout, tempFolder } from '../support/folders.ts';
import { runProgram } from '../support/processes.ts';

export interface StormReport {
  faults: Record<string, number>;
  jobs: number;
  completed: number;
  /** Branches that reached main, each with a follow-up. */
  landed: number;
  /** A job may fail under faults, as long as it ends and says why. */
  failures: string[];
}

/** Real processes under real faults. It needs Linux, for a disk that can be filled. */
export async function runStorm(seed: number, seconds: number): Promise<StormReport> {
  const [disk, trace] = [tempFolder(), tempFolder()];
  const namespace = ['unshare', '--mount', ...(process.getuid() === 0 ? [] : ['--map-root-user'])];
  const onSmallDisk = ['sh', '-c', 'mount -t tmpfs -o size=400m none "$TMPDIR" && exec "$@"', 'sh'];
  const storm = [process.execPath, '--import', 'tsx', path.join(import.meta.dirname, 'storm.ts')];
  const { code, stdout, stderr } = await runProgram(
    [...namespace, ...onSmallDisk, ...storm, String(seed), String(seconds), trace],
    {
      cwd: checkout,
      env: { ...process.env, TMPDIR: disk },
      timeoutMs: (seconds * 1.5 + 600) * 1000,
    },
  );
  if (code === 0) return JSON.parse(stdout);
  throw new Error(`Seed ${seed} failed. The services' logs are in ${trace}.\n${stderr}`);
}
