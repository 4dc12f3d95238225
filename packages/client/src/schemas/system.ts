import * as z from 'zod';
import { Time } from './job.ts';

export const Health = z.object({
  status: z.enum(['healthy', 'unhealthy']),
  service: z.literal('helix'),
  version: z.string(),
  build_id: z.string().nullable(),
  home_id: z.string(),
  pid: z.number(),
  redis: z.boolean(),
  scheduler: z.boolean().describe('Whether a scheduler leads'),
  disk_full: z.boolean().optional().describe("Whether the API's disk is full"),
  detail: z.string().optional(),
});
export type Health = z.infer<typeof Health>;

export const WorkerTask = z.object({
  kind: z.string().describe('work, check, merge, publish, notify or service'),
  job_id: z.string().nullable().describe("Null for a bench's service"),
  title: z.string().nullable().describe("The job's"),
  phase_id: z.string().nullable(),
  started_at: Time.nullable(),
});
export type WorkerTask = z.infer<typeof WorkerTask>;

export const Worker = z.object({
  id: z.string(),
  status: z.enum(['idle', 'running', 'draining', 'lost']),
  tasks: z.array(WorkerTask).describe('Of a lost worker: those that it had when it was last heard'),
  service: z.string(),
  pool: z.string(),
  hostname: z.string(),
  slots: z.number().describe('Zero while it drains'),
  running: z.number(),
  agents: z.array(z.string()),
  benches: z.array(z.string()),
  last_seen: Time,
});
export type Worker = z.infer<typeof Worker>;

export const Bench = z.object({
  name: z.string(),
  tools: z.array(z.string()).nullable().describe('Null: no inventory, taken to have every tool'),
  tags: z.array(z.string()),
  host: z.string().nullable(),
  pool: z.string(),
  status: z.enum(['free', 'held', 'reserved', 'cleaning', 'quarantined', 'offline']),
  holder: z
    .object({
      job_id: z.string(),
      project: z.string(),
      title: z.string(),
      phase_id: z.string(),
      since: Time,
      log: z.string(),
    })
    .nullable(),
  reservation: z.object({ by: z.string(), until: Time }).nullable(),
  quarantine: z.object({ reason: z.string(), next_check_at: Time }).nullable(),
  faults: z.number().describe('In a row'),
});
export type Bench = z.infer<typeof Bench>;

export const BenchWait = z.object({
  job_id: z.string(),
  project: z.string(),
  phase_id: z.string(),
  since: Time,
  bench: z.string().nullable(),
  tools: z.array(z.string()),
  tags: z.array(z.string()),
  note: z.string().nullable(),
});
export type BenchWait = z.infer<typeof BenchWait>;

export const Lab = z.object({
  benches: z.array(Bench),
  queue: z.array(BenchWait).describe('The longest wait first'),
});
export type Lab = z.infer<typeof Lab>;

export const SignInLink = z.object({
  path: z.string().describe('Opened once within a minute, it signs a browser in'),
});
export type SignInLink = z.infer<typeof SignInLink>;

export const SignInQuery = z.object({
  code: z.string(),
  next: z
    .string()
    .regex(/^\/\w\S*$/, 'must be a path of this server')
    .default('/ui'),
});
export type SignInQuery = z.infer<typeof SignInQuery>;
