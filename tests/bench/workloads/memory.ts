// The resident memory of the local services and all that they started, Redis included. Pages that
// two of these processes share are counted twice.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Helix } from '../../support/helix.ts';
import { processTree } from '../../support/processes.ts';
import { tempProject } from '../../support/projects.ts';
import { phasesOf, startHelix, timeJob } from '../peers/helix.ts';
import { range } from '../timing.ts';
import type { Options } from '../workload.ts';

const SETTLE_MS = 3000;
const SAMPLE_MS = 250;
const REDIS = /(redis|valkey)-server/;

export default async function* memory({ size }: Options) {
  let { helix, pid } = await startHelix();
  try {
    await runSmallJobs(helix, 1);
    yield { label: 'idle, after one job', value: await settled(pid), unit: 'MiB', atMost: 200 };

    const jobs = size(1000);
    await runSmallJobs(helix, Math.ceil(jobs / 4));
    const early = await settled(pid);
    const earlyRedis = residentMiB(pid, REDIS);
    await runSmallJobs(helix, jobs);
    const late = await settled(pid);
    const history = residentMiB(pid, REDIS) - earlyRedis;
    yield { label: `after ${Math.ceil(jobs / 4)} jobs to warm up`, value: early, unit: 'MiB' };
    yield { label: `after ${jobs} more`, value: late, unit: 'MiB' };
    yield { label: 'of the growth, in Redis', value: history, unit: 'MiB' };
    yield { label: 'growth', value: late / early, unit: '×', atMost: 1.1 };

    await helix.down();
    ({ helix, pid } = await startHelix());
    const steps = size(10_000);
    const project = tempProject(phasesOf({ kind: 'fan', steps, gated: false }));
    const peak = await peakDuring(pid, timeJob(helix, project));
    yield { label: `peak in a job of ${steps} phases`, value: peak, unit: 'MiB', atMost: 400 };
  } finally {
    await helix.down();
  }
}

async function runSmallJobs(helix: Helix, count: number): Promise<void> {
  const phases = phasesOf({ kind: 'chain', steps: 2, gated: true });
  for (const _ of range(count)) await timeJob(helix, tempProject(phases));
}

function residentMiB(pid: number, programs = /./): number {
  const counted = processTree(pid).filter(({ program }) => programs.test(program));
  return counted.reduce((sum, entry) => sum + entry.residentKiB, 0) / 1024;
}

async function settled(pid: number): Promise<number> {
  await sleep(SETTLE_MS);
  return residentMiB(pid);
}

async function peakDuring(pid: number, work: Promise<unknown>): Promise<number> {
  const samples = [];
  const timer = setInterval(() => samples.push(residentMiB(pid)), SAMPLE_MS);
  await work.finally(() => clearInterval(timer));
  return Math.max(...samples, residentMiB(pid));
}
