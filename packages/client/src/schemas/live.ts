import * as z from 'zod';
import { Job, Phase, Proof, Question, TestEdit, Time } from './job.ts';
import { Diagnosis } from './lab.ts';

/** A stretch of a phase's life. */
export const Span = z.object({
  kind: z.enum(['queued', 'working', 'checking', 'waiting']),
  from: Time,
  to: Time.nullable().describe('Null while it lasts'),
});
export type Span = z.infer<typeof Span>;

export const LivePhase = Phase.extend({
  estimated_seconds: z.number().describe('Its estimated_duration, or the default for its kind'),
  has_agent: z.boolean(),
  proof: Proof.optional().describe('Of its own result, on a repository'),
  test_edits: z.array(TestEdit).optional().describe('What its change did to the tests in doubt'),
  spans: z.array(Span),
  last_line: z.string().nullable().describe('What it printed last, while it runs'),
});
export type LivePhase = z.infer<typeof LivePhase>;

/** An event, cut down to what a person reads. */
export const Activity = z.object({
  id: z.number(),
  event_type: z.string(),
  phase_id: z.string().nullable(),
  timestamp: Time,
  subject: z.string().nullable().describe('The gate, action, target, step or attempt'),
  by: z.string().nullable(),
  message: z.string().nullable(),
});
export type Activity = z.infer<typeof Activity>;

/** What has changed since the update before. A connection's first one has everything. */
export const JobUpdate = z.object({
  job: Job.omit({ phases: true, question: true }),
  order: z.array(z.string()).nullable().describe('The ids of all phases; null if unchanged'),
  phases: z.array(LivePhase),
  activity: z.array(Activity),
});
export type JobUpdate = z.infer<typeof JobUpdate>;

export const OpenQuestion = Question.extend({
  job_id: z.string(),
  project: z.string(),
  title: z.string(),
});
export type OpenQuestion = z.infer<typeof OpenQuestion>;

/** One use of a bench by a phase. */
export const BenchRun = z.object({
  bench: z.string(),
  job_id: z.string(),
  project: z.string(),
  title: z.string().describe("The job's"),
  phase_id: z.string(),
  attempt: z.number(),
  log: z.string().describe('Its serial log has this name, followed by .serial'),
  started_at: Time,
  ended_at: Time.nullable(),
  ending: z.string().nullable(),
  status: z
    .enum(['running', 'checking', 'passed', 'failed', 'bench-fault', 'stopped'])
    .describe("With its gates' verdict, which `ending` leaves out"),
  message: z.string().nullable().describe('Why it did not pass'),
  waveforms: z.array(z.string()).describe("Paths in the attempt's output"),
  diagnosis: Diagnosis.nullable().describe('Why the firmware failed, if it did'),
});
export type BenchRun = z.infer<typeof BenchRun>;

/** The `data:` of a server-sent event. On the wire, the fields of `data` are also at the top. */
export const EventBody = z.object({
  event_type: z.string(),
  job_id: z.string(),
  phase_id: z.string().nullable(),
  timestamp: Time,
  data: z.record(z.string(), z.unknown()),
});
export type EventBody = z.infer<typeof EventBody>;

export interface JobEvent extends EventBody {
  id: number;
}
