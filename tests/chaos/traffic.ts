import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { commandAgent, tempProject } from '../support/projects.ts';
import type { Random } from '../support/random.ts';
import type { Site } from './site.ts';

const JOBS_AT_ONCE = 4;

export interface Submitted {
  id: string;
  phases: { id: string; depends_on: string[]; prompt?: string }[];
}

/**
 * Every attempt leaves a mark, copies the marks of its inputs, and starts a process that would
 * outlive it. The mark names its folder, and so its delivery. `trace` is on a disk that never fills.
 */
export const attempt = (trace: string): string => `
  sleep 600 >/dev/null 2>&1 & echo $$ $! >> ${trace}/pids
  sleep "$PAUSE"
  for from in $NEEDS; do cp "input/$from/mark" "output/from-$from" || exit 1; done
  echo "$HELIX_ATTEMPT $PWD" > output/mark`;

/** An agent also notes how long its prompt was, which is what it has spent, and whose saved work it found. */
export const agentAttempt = (trace: string): string => `
  echo "$(LC_ALL=C tr -cd '[:print:]' | wc -c) $PWD" >> ${trace}/bills
  { cat output/trail; echo "$PWD"; } > trail 2> /dev/null && mv trail output/trail || exit 1
  echo $(cat output/trail) >> ${trace}/trails
  ${attempt(trace)}`;

/** The lock is held until the last of the attempt's processes has ended. */
const holdAlone = (trace: string, bench: string): string => `
  exec 9> ${trace}/${bench}
  flock -n -E 75 9
  [ $? != 75 ] || echo ${bench} >> ${trace}/shared-benches`;

/** Keeps a few random jobs going until told to stop. Returns those that were acknowledged. */
export async function keepBusy(
  site: Site,
  random: Random,
  trace: string,
  signal: AbortSignal,
): Promise<Submitted[]> {
  const acknowledged: Submitted[] = [];
  async function client(): Promise<void> {
    while (!signal.aborted) {
      const phases = randomPhases(random, trace);
      const agent = commandAgent(agentAttempt(trace));
      const folder = await persist(() => tempProject(phases, agent));
      // A client whose request went unanswered sends it again under the same key.
      const request = { json: { project_path: folder }, headers: { 'idempotency-key': folder } };
      const { job_id: id } = await persist(() => site.helix.api('/helix/execute', request));
      acknowledged.push({ id, phases });
      while (!signal.aborted && !(await persist(() => site.helix.job(id))).completed_at) {
        await sleep(300);
      }
      if (!signal.aborted) fs.rmSync(folder, { recursive: true, force: true });
    }
  }
  await Promise.all(Array.from({ length: JOBS_AT_ONCE }, client));
  return acknowledged;
}

function randomPhases(random: Random, trace: string): Submitted['phases'] {
  const phases = [];
  for (let count = 3 + random.below(6); count > 0; count -= 1) {
    const needs = phases.filter(() => random.chance(0.4)).map(({ id }) => id);
    const bench = random.pick(['one', 'two']);
    const work = random.pick([
      { run: attempt(trace) },
      { prompt: 'Leave a mark.' },
      {
        prompt: 'Leave a mark.',
        gates: [{ type: 'command', command: "grep -v '^1 ' output/mark" }],
      },
      { run: holdAlone(trace, bench) + attempt(trace), bench },
    ]);
    phases.push({
      id: `p${phases.length}`,
      depends_on: needs,
      output: ['mark'],
      max_retries: 3,
      env: { NEEDS: needs.join(' '), PAUSE: random.pick(['0', '0.1', '0.5', '2']) },
      ...work,
    });
  }
  return phases;
}

export async function persist<T>(action: () => T | Promise<T>): Promise<T> {
  for (const deadline = Date.now() + 300_000; ; await sleep(300)) {
    try {
      return await action();
    } catch (error) {
      // Not found is no outage: a job that was acknowledged has been lost.
      if (/answered 4\d\d/.test(error.message) || Date.now() > deadline) throw error;
    }
  }
}
