// Tasks on one repository, each with a follow-up and a landing. Landings race for its main branch.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { commitAll } from '../support/checkouts.ts';
import { writeFiles } from '../support/folders.ts';
import { mustRun } from '../support/processes.ts';
import type { Site } from './site.ts';
import { persist } from './traffic.ts';

const BRANCHES_AT_ONCE = 2;
/** It writes each note that its prompt names. */
const AGENT = `grep -o 'note-[0-9]*' | while read name; do echo $name > $name || exit 1; done`;

export interface Branch {
  notes: string[];
  /** The task, its follow-up and its landing, as far as each before it completed. */
  jobs: any[];
}

export interface Branches {
  repo: string;
  branches: Branch[];
}

/** `trace` is on a disk that never fills, since git does not promise to survive that. */
export async function keepLanding(
  site: Site,
  trace: string,
  signal: AbortSignal,
): Promise<Branches> {
  const repo = await commitAll(writeFiles(`${trace}/repo`, { readme: 'Notes.\n' }));
  const agents = { notes: { kind: 'command', command: AGENT } };
  await persist(() => writeFiles(site.cluster.apiHome, { 'config/agents.yaml': { agents } }));
  const branches: Branch[] = [];
  let notes = 0;

  async function run({ jobs }: Branch, route: string, json: object): Promise<boolean> {
    const headers = { 'idempotency-key': crypto.randomUUID() };
    const request = { json: { ...json, agent: 'notes', no_sandbox: true }, headers };
    let job = await persist(() => site.helix.api(route, request));
    while (!job.completed_at) {
      // Four interruptions in a row make a task ask a person.
      if (job.status === 'waiting') {
        await persist(() => site.helix.api(`/helix/jobs/${job.job_id}`, { method: 'DELETE' }));
      }
      await sleep(300);
      job = await persist(() => site.helix.job(job.job_id));
    }
    jobs.push(job);
    return job.status === 'completed';
  }

  async function client(): Promise<void> {
    do {
      const branch: Branch = { notes: [`note-${++notes}`, `note-${++notes}`], jobs: [] };
      branches.push(branch);
      const [first, second] = branch.notes.map((name) => `Write ${name}.`);
      const check = ['ls note-*'];
      if (!(await run(branch, '/helix/tasks', { task: first, repo, check }))) continue;
      const from = branch.jobs[0].job_id;
      if (!(await run(branch, '/helix/tasks', { task: second, from }))) continue;
      await run(branch, `/helix/jobs/${from}/land`, {});
    } while (!signal.aborted);
  }

  await Promise.all(Array.from({ length: BRANCHES_AT_ONCE }, client));
  return { repo, branches };
}

/** Throws unless main has all that was landed, once, and nothing else. Returns how many landed. */
export async function auditBranches({ repo, branches }: Branches): Promise<number> {
  const git = async (...args: string[]) =>
    (await mustRun(['git', ...args], { cwd: repo })).split('\n').filter(Boolean);
  await git('fsck', '--strict');
  const filesOf = (revision: string) => git('ls-tree', '--name-only', revision);
  const onMain = await filesOf('main');
  const added = await git('log', '--no-merges', '--diff-filter=A', '--name-only', '--format=');
  let landed = 0;
  for (const { notes, jobs } of branches) {
    const [task, followUp, landing] = jobs;
    const found = notes.filter((name) => onMain.includes(name));
    if (landing?.status === 'completed') {
      assert.deepEqual(found, notes, `job ${landing.job_id} completed, and main lacks its work`);
      const commits = added.filter((name) => notes.includes(name)).sort();
      assert.deepEqual(commits, notes.toSorted(), `the work of ${task.job_id} came twice`);
      landed += 1;
    } else if (landing) {
      // Its API may have died between moving main and saying so.
      assert.notEqual(found.length, 1, `job ${landing.job_id} landed half a branch`);
    } else {
      assert.deepEqual(found, [], `main has the work of ${task.job_id}, which nobody landed`);
    }
    if (task.status !== 'completed' || found.length > 0) continue;
    const kept = followUp.status === 'completed' ? notes : notes.slice(0, 1);
    const onBranch = await filesOf(task.branch);
    assert.ok(
      kept.every((name) => onBranch.includes(name)),
      `${task.branch} has lost work`,
    );
  }
  assert.ok(landed > 0, 'no landing completed, so none can be audited');
  return landed;
}
