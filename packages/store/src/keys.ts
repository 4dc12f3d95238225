import { createHash } from 'node:crypto';

// What users choose reaches Redis only as a digest or as a field of a hash, never as key syntax.

export const KEYS = {
  format: 'helix:format',
  dataId: 'helix:data-id',
  tally: 'helix:tally',
  inbox: 'helix:inbox',
  /** Reports about jobs that Redis no longer has: see `archive/late-reports.ts`. */
  lateReports: 'helix:late-reports',
  cursor: 'helix:cursor',
  leader: 'helix:leader',
  /** Is there while a scheduler stands by. */
  standby: 'helix:standby',
  epoch: 'helix:epoch',
  shared: 'helix:shared',
  /** Of the jobs in Redis: listed ones by the time of their making; all by id; those not retired. */
  jobsByTime: 'helix:jobs:by-time',
  jobsById: 'helix:jobs:by-id',
  openJobs: 'helix:jobs:open',
  latestJobs: 'helix:jobs:latest',
  /** By token: each task that is current, and who has taken it. */
  tasks: 'helix:tasks',
  claims: 'helix:claims',
  workers: 'helix:workers',
  pools: 'helix:pools',
  triggers: 'helix:triggers',
  issues: (repository: string): string => `helix:issues:${digest(repository)}`,
  job: (id: string): string => `helix:job:${id}`,
  events: (jobId: string): string => `helix:events:${jobId}`,
  memos: (projectKey: string): string => `helix:memos:${digest(projectKey)}`,
  reply: (commandId: string): string => `helix:reply:${commandId}`,
  /** Between an agent's runner and its bench: see `bench-rpc.ts`. */
  benchRequests: (pool: string): string => `helix:bench:knocks:${digest(pool)}`,
  benchSession: (bench: string): string => `helix:bench:session:${digest(bench)}`,
  benchCalls: (token: string): string => `helix:bench:calls:${token}`,
  benchReplies: (token: string): string => `helix:bench:replies:${token}`,
  idempotency: (key: string): string => `helix:idempotency:${digest(key)}`,
} as const;

/** The fields of a job's hash. */
export const FIELDS = {
  job: 'job',
  plan: 'plan',
  reuse: 'reuse',
  definition: 'definition:',
  phase: 'phase:',
  run: 'run:',
} as const;

export const CHANNELS = {
  changed: 'helix:changed',
  replied: 'helix:replied',
  revoked: 'helix:revoked',
  /** Nothing is sent here. That the worker listens shows that its connection is open. */
  presence: (worker: string): string => `helix:presence:${worker}`,
} as const;

export const OPEN_JOBS_KEY = KEYS.openJobs;
export const QUEUE_PREFIX = 'helix:queue';

/** Null unless it is the key of a job's hash. */
export function jobIdOf(key: string): string | null {
  const prefix = KEYS.job('');
  return key.startsWith(prefix) ? key.slice(prefix.length) : null;
}

export function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}
