import * as z from 'zod';
import { Time } from './job.ts';
import { ExecuteRequest } from './submission.ts';

const Text = z.string().regex(/\S/, 'It is empty');

const CommonRequest = ExecuteRequest.pick({ agent: true, model: true, no_sandbox: true }).extend({
  time_zone: Text.optional().describe("Such as Europe/Berlin. By default the API's own"),
  env: ExecuteRequest.shape.env.describe(
    'Variables for its jobs, until the API stops. Only PATH is stored',
  ),
});

export const ScheduleRequest = CommonRequest.extend({
  kind: z.literal('schedule'),
  cron: Text.max(200).describe('Five fields, or six with the seconds first'),
  ...ExecuteRequest.pick({ project_path: true, repo: true, params: true, request: true }).shape,
});
export type ScheduleRequest = z.infer<typeof ScheduleRequest>;

export const LabelRequest = CommonRequest.extend({
  kind: z.literal('label'),
  label: Text.max(100).regex(/^[^,]*$/, 'A forge reads a comma as the start of another label'),
  repo: Text.describe("A clone on the API's machine, whose origin is on a forge, or a URL"),
  every_seconds: z.number().min(1).max(86_400).optional().describe('60 by default'),
  check: z.array(Text).optional(),
  max_jobs: z.number().int().min(1).max(100).optional().describe('At once; 2 by default'),
  daily_usd: z.number().positive().optional().describe('For models that have a price'),
  daily_tokens: z.number().int().positive().optional().describe('For models that have none'),
});
export type LabelRequest = z.infer<typeof LabelRequest>;

export const TriggerRequest = z.discriminatedUnion('kind', [ScheduleRequest, LabelRequest]);
export type TriggerRequest = z.infer<typeof TriggerRequest>;

const Common = z.object({
  id: z.string(),
  created_at: Time,
  created_by: z.string(),
  time_zone: z.string(),
  next_run: Time.nullable(),
  last_run: Time.nullable().describe('When it last started a job, or for a label asked the forge'),
  last_error: z.string().nullable().describe('What has gone wrong since it last worked'),
});

export const TriggerIssue = z.object({
  number: z.number(),
  title: z.string(),
  url: z.string(),
  stage: z.enum(['refused', 'queued', 'working', 'failed', 'in_review']),
  job_id: z.string().nullable().describe('Its latest job'),
  pull_request: z.number().nullable(),
});
export type TriggerIssue = z.infer<typeof TriggerIssue>;

export const Trigger = z.discriminatedUnion('kind', [
  Common.extend({
    kind: z.literal('schedule'),
    cron: z.string(),
    project: z.string().describe('Its folder'),
    last_job_id: z.string().nullable(),
  }),
  Common.extend({
    kind: z.literal('label'),
    label: z.string(),
    repo: z.string().describe("The repository's page on its forge"),
    every_seconds: z.number(),
    max_jobs: z.number(),
    daily_usd: z.number(),
    daily_tokens: z.number(),
    spent_today: z.object({ usd: z.number(), tokens: z.number() }),
    issues: z.array(TriggerIssue).describe('Those that it is not done with'),
  }),
]);
export type Trigger = z.infer<typeof Trigger>;
