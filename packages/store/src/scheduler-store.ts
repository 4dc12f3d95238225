import type { ChangeSet, Progress, Report, SharedRecord, StoredJob } from '@helix/engine';
import { failureClocks } from '@helix/model';
import type { Redis } from 'ioredis';
import { parkReport } from './archive/late-reports.ts';
import { abandonIfUnclaimed } from './claims.ts';
import { commitIfLeader } from './commit.ts';
import { connect, openRedis, type StoreSettings } from './connection.ts';
import { raiseFormat } from './durability.ts';
import { listWorkers, type WorkerList } from './heartbeats.ts';
import { type InboxEntry, type Message, post, readInbox } from './inbox.ts';
import { KEYS } from './keys.ts';
import { acquireIfFree, type Lease, releaseIfHeld, renewIfHeld } from './lease.ts';
import { Queues } from './queues.ts';
import { readJob, readShared } from './records.ts';

export interface Snapshot {
  cursor: string;
  shared: SharedRecord | null;
  jobs: StoredJob[];
}

/** What the scheduler needs of Redis. */
export interface SchedulerStore {
  acquireIfFree(holder: string): Promise<Lease | null>;
  renewIfHeld(lease: Lease): Promise<boolean>;
  hasStandby(): Promise<boolean>;
  releaseIfHeld(lease: Lease): Promise<void>;
  /** Consistent for as long as the caller's lease holds, since no one else commits. */
  load(): Promise<Snapshot>;
  readJob(jobId: string): Promise<StoredJob | null>;
  /** For a report about a job that Redis does not have. It comes again if the archive has it. */
  park(report: Progress | Report): Promise<void>;
  readInbox(cursor: string, waitMs: number): Promise<InboxEntry[]>;
  post(message: Message): Promise<void>;
  commitIfLeader(
    lease: Lease,
    cursor: string,
    changeSet: ChangeSet,
  ): Promise<'applied' | 'deposed'>;
  listWorkers(): Promise<WorkerList>;
  abandonIfUnclaimed(report: Report): Promise<boolean>;
  /** They share the commits' connection, so a delivery never overtakes the commit before it. */
  queues: Queues;
  close(): Promise<void>;
}

export async function openSchedulerStore(settings: StoreSettings): Promise<SchedulerStore> {
  const redis = await openRedis(settings);
  const blocking = await connect(settings);
  const clocks = failureClocks(settings.clockScale);
  const queues = new Queues(redis);
  return {
    queues,
    acquireIfFree: (holder) => acquireIfFree(redis, holder, clocks.leaseMs),
    renewIfHeld: (lease) => renewIfHeld(redis, lease, clocks.leaseMs),
    releaseIfHeld: (lease) => releaseIfHeld(redis, lease),
    hasStandby: async () => (await redis.exists(KEYS.standby)) === 1,
    load: () => load(redis),
    readJob: (jobId) => readJob(redis, jobId),
    park: (report) => parkReport(redis, report),
    readInbox: (cursor, waitMs) => readInbox(blocking, cursor, waitMs),
    post: (message) => post(redis, message),
    commitIfLeader: (lease, cursor, changeSet) => commitIfLeader(redis, lease, cursor, changeSet),
    listWorkers: () => listWorkers(redis, clocks),
    abandonIfUnclaimed: (report) => abandonIfUnclaimed(redis, report),
    async close() {
      await queues.close();
      blocking.disconnect();
      redis.disconnect();
    },
  };
}

async function load(redis: Redis): Promise<Snapshot> {
  await raiseFormat(redis);
  const [cursor, shared, ids] = await Promise.all([
    redis.get(KEYS.cursor),
    readShared(redis),
    redis.smembers(KEYS.openJobs),
  ]);
  const jobs = await Promise.all(ids.map((id) => readJob(redis, id)));
  return {
    cursor: cursor ?? '0-0',
    shared,
    jobs: jobs.filter((job) => job !== null).sort((a, b) => a.job.createdAt - b.job.createdAt),
  };
}
