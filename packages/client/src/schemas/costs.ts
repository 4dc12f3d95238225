import * as z from 'zod';
import { Cost, Time } from './job.ts';

/** One task's use of a model. Rejected and interrupted tasks have entries too. */
export const LedgerEntry = z.object({
  job_id: z.string(),
  project: z.string(),
  phase_id: z.string(),
  attempt: z.number(),
  agent: z.string().nullable(),
  model: z.string().nullable(),
  started_at: Time,
  ending: z.string().nullable(),
  input_tokens: z.number(),
  output_tokens: z.number(),
  cost: Cost,
});
export type LedgerEntry = z.infer<typeof LedgerEntry>;

export const Costs = z.object({
  total: Cost,
  attempts: z.array(LedgerEntry),
  phases: z.array(z.object({ job_id: z.string(), phase_id: z.string(), cost: Cost })),
  models: z.array(z.object({ model: z.string().nullable(), cost: Cost })),
  days: z
    .array(z.object({ day: z.iso.date(), cost: Cost }))
    .describe('Those on which a paid task began, the earliest first'),
  jobs: z.array(
    z.object({ job_id: z.string(), project: z.string(), title: z.string(), cost: Cost }),
  ),
  projects: z.array(z.object({ project: z.string(), cost: Cost })),
});
export type Costs = z.infer<typeof Costs>;
