import { FAST_CLOCKS } from '../support/environment.ts';
import { readLines, tempFolder, writeFiles } from '../support/folders.ts';
import { commandAgent, tempProject } from '../support/projects.ts';
import { waitFor } from '../support/waiting.ts';
import { audit } from './audit.ts';
import { patchedBuild } from './patched-build.ts';
import { Site } from './site.ts';
import { agentAttempt, attempt } from './traffic.ts';

/** A scheduler that takes any report about a running phase, under whichever token. */
const withoutFencing = () =>
  patchedBuild('packages/engine/src/job/reports.ts', [
    ['if (run.end) return;', ''],
    [' && stage.token === run.token', ''],
  ]);

/**
 * A worker is cut off with a finished result in hand, and counts as dead. It is heard again while
 * another worker is in the middle of the same phase. Each step waits for the one before it.
 */
async function deliverStaleReport(site: Site, trace: string) {
  const agent = commandAgent(`${agentAttempt(trace)}
    echo "$$ $PWD" >> ${trace}/held
    until [ -e ${trace}/go-$$ ]; do sleep 0.2; done`);
  const phases = [
    { id: 'first', depends_on: [], env: { PAUSE: '0' }, prompt: 'Leave a mark.' },
    { id: 'next', depends_on: ['first'], env: { PAUSE: '0', NEEDS: 'first' }, run: attempt(trace) },
  ];
  async function delivery(index: number) {
    const line = await waitFor(`delivery ${index + 1}`, () => readLines(trace, 'held')[index]);
    const [pid, folder] = line.split(' ');
    return {
      worker: site.members.find(({ workRoot }) => folder.startsWith(`${workRoot}/`)),
      finish: () => writeFiles(trace, { [`go-${pid}`]: '' }),
      ending: () => site.reports().find((it) => folder.includes(`/${it.delivery}/`))?.ending,
    };
  }

  const json = { project_path: tempProject(phases, agent) };
  const { job_id: id } = await site.helix.api('/helix/execute', { json });
  const stale = await delivery(0);
  const cut = stale.worker.relay.cutAtNextReport();
  stale.finish();
  const mend = await cut;

  const current = await delivery(1);
  mend();
  expect(await waitFor('the stale report', stale.ending)).toBe('done');
  current.finish();
  return { id, phases };
}

async function auditOfStaleReport(programs = {}) {
  const [site, trace] = [await Site.start(programs, FAST_CLOCKS), tempFolder()];
  try {
    return await audit(site, [await deliverStaleReport(site, trace)], trace);
  } finally {
    await site.stop();
  }
}

// Side by side, since each waits for its worker to count as dead.

test.concurrent(
  'a stale report is paid for and changes nothing else',
  async () => {
    expect(await auditOfStaleReport()).toMatchObject([{ status: 'completed' }]);
  },
  300_000,
);

test.concurrent(
  'with fencing switched off, the audit fails',
  async () => {
    const audited = auditOfStaleReport({ scheduler: await withoutFencing() });
    await expect(audited).rejects.toThrow('a stale result of first was accepted');
  },
  300_000,
);
