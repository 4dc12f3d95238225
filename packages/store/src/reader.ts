import type {
  CacheEntry,
  Command,
  JobRecord,
  Reply,
  SharedRecord,
  StoredJob,
  WorkerOffer,
} from '@helix/engine';
import type { JobEvent } from '@helix/model';
import type { Queue } from 'bullmq';
import type { Count } from './tally.ts';

export interface Heartbeat {
  offer: WorkerOffer;
  ageMs: number;
  tokens: string[];
}

/** What the API needs of Redis. Each call rejects soon if Redis is out of reach. */
export interface ApiStore {
  /** Resolves once the scheduler has committed the command; throws `NoSchedulerError` if none does. */
  send(command: Command): Promise<Reply>;
  /** Binds a client's idempotency key to a job id for a day. Returns the id that it is bound to. */
  bindKey(key: string, jobId: string): Promise<string>;
  /** Newest first; only listed jobs. */
  listJobs(limit: number, offset?: number): Promise<JobRecord[]>;
  /** Every job that has not ended, in no order. */
  openJobs(): Promise<JobRecord[]>;
  /** By descending id, with those that only served a chat turn. */
  allJobs(limit: number, offset: number): Promise<JobRecord[]>;
  /** Ids that start with the prefix; at most two. */
  findJobs(prefix: string): Promise<string[]>;
  latestJob(projectKey: string): Promise<JobRecord | null>;
  readRecord(jobId: string): Promise<JobRecord | null>;
  /** Other callers may get the same object, so none may change it. */
  readJob(jobId: string): Promise<StoredJob | null>;
  readMemos(projectKey: string): Promise<Record<string, CacheEntry[]>>;
  readEvents(jobId: string, afterId: number, limit: number): Promise<JobEvent[]>;
  /** Calls back after each commit that touched the job, and after a reconnect. Returns the undo. */
  watchJob(jobId: string, changed: () => void): () => void;
  readShared(): Promise<SharedRecord>;
  /** Workers that are alive. */
  readWorkers(): Promise<Heartbeat[]>;
  /** The sums over all time. */
  readTally(): Promise<Count[]>;
  /** Tells the data in this Redis from that in any other. */
  dataId(): Promise<string>;
  hasLeader(): Promise<boolean>;
  /** The queue of every pool that there has been. */
  queues(): Promise<Queue[]>;
  ping(): Promise<boolean>;
  close(): Promise<void>;
}
