// Runs in a mount namespace of its own: `storm.ts SEED SECONDS TRACE`, with a small disk as TMPDIR.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { randomFrom } from '../support/random.ts';
import { audit } from './audit.ts';
import { keepCollecting } from './audit-archive.ts';
import { auditBranches, keepLanding } from './branch-traffic.ts';
import { SERVICE_FAULTS, SITE_FAULTS } from './faults.ts';
import { scheduleFaults } from './schedule.ts';
import { addSchedule, auditSchedule } from './schedule-traffic.ts';
import { Site } from './site.ts';
import { keepBusy } from './traffic.ts';

const [seed, seconds] = process.argv.slice(2, 4).map(Number);
const trace = process.argv[4];
const calm = new AbortController();
const site = await Site.start();

try {
  const trigger = await addSchedule(site, trace);
  const traffic = keepBusy(site, randomFrom(seed + 1), trace, calm.signal);
  const landing = keepLanding(site, trace, calm.signal);
  const collecting = keepCollecting(site, calm.signal);
  for (const work of [traffic, landing]) work.catch(() => calm.abort());
  const faults = await strike();
  calm.abort();

  const [submitted, branches] = await Promise.all([traffic, landing, collecting]);
  const landed = await auditBranches(branches);
  const scheduled = await auditSchedule(site, trigger);
  const others = [...branches.branches.flatMap((branch) => branch.jobs), ...scheduled];
  const otherIds = others.map(({ job_id }) => job_id);
  const jobs = [...(await audit(site, submitted, trace, otherIds)), ...others];
  // A service that has nothing to write has no reply to lose.
  faults['reply lost'] = site.members.reduce((sum, { relay }) => sum + relay.repliesLost, 0);
  const completed = jobs.filter((job) => job.status === 'completed').length;
  const failures = jobs.flatMap((job) => job.error ?? []);
  console.log(JSON.stringify({ faults, jobs: jobs.length, completed, landed, failures }));
} finally {
  fs.writeFileSync(path.join(trace, 'services.log'), site.cluster.logs());
  await site.stop();
}

/** Returns how many there were of each kind. They overlap: none waits for the one before it. */
async function strike(): Promise<Record<string, number>> {
  const counts: Record<string, number> = {};
  const underWay = [];
  for (const { name, member, after, lasts } of scheduleFaults(seed, seconds)) {
    await sleep(after);
    if (calm.signal.aborted) break;
    const fault =
      member === null
        ? SITE_FAULTS[name](site, lasts)
        : SERVICE_FAULTS[name](site.members[member], lasts);
    fault.catch(() => calm.abort());
    underWay.push(fault);
    counts[name] = (counts[name] ?? 0) + 1;
  }
  await Promise.all(underWay);
  return counts;
}
