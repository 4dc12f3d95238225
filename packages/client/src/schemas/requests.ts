import { isTimeZone } from '@helix/text';
import * as z from 'zod';
import { Action, JobStatus } from './job.ts';
import { Environment } from './submission.ts';

export const JobsQuery = z.object({
  limit: z.coerce.number().int().min(0).default(20),
  offset: z.coerce.number().int().min(0).default(0),
  status: z
    .string()
    .toLowerCase()
    .pipe(JobStatus)
    .optional()
    .describe(JobStatus.options.join(', ')),
  project: z.string().max(1000).optional().describe("A project's name, in any letter case"),
  q: z
    .string()
    .max(1000)
    .optional()
    .describe('Words that are all in its title, project, id or error'),
});
export type JobsQuery = z.infer<typeof JobsQuery>;
/** What a caller sends. */
export type JobSearch = Partial<Omit<JobsQuery, 'status'>> & { status?: string };

export const RerunRequest = z.object({
  resume: z.boolean().nullish().describe('Reuse the results that still apply'),
  env: Environment.nullish(),
});
export type RerunRequest = z.infer<typeof RerunRequest>;

export const WorkersQuery = z.object({
  lost: z.stringbool().optional().describe('Also those that fell silent in the last ten minutes'),
});
export type WorkersQuery = z.infer<typeof WorkersQuery>;

export const LatestJobQuery = z.object({
  project_path: z.string().min(1).optional(),
  key: z.string().min(1).optional().describe("An upload's key, or else its project's name"),
});
export type LatestJobQuery = z.infer<typeof LatestJobQuery>;

export const StopReply = z.object({
  status: z.enum(['cancelled', 'already_stopped']),
  job_id: z.string(),
});
export type StopReply = z.infer<typeof StopReply>;

export const ResumeRequest = z.object({
  budget_usd: z.number().positive().nullish().describe('The new total'),
  budget_tokens: z.number().int().positive().nullish().describe('The new total'),
  env: Environment.nullish(),
});
export type ResumeRequest = z.infer<typeof ResumeRequest>;

export const DecisionRequest = z.object({
  action: Action,
  message: z.string().nullish(),
  attempt: z.coerce.number().int().optional().describe("The question's. A stale one gets 409"),
});
export type DecisionRequest = z.infer<typeof DecisionRequest>;

export const TellRequest = z.object({
  text: z.string().trim().min(1).max(20_000),
  phase: z.string().min(1).nullish().describe('Needed only if several agents could be meant'),
  attempt: z.number().int().optional().describe("The question's. A stale one gets 409"),
  env: Environment.nullish(),
});
export type TellRequest = z.infer<typeof TellRequest>;

export const StreamQuery = z.object({
  after: z.coerce.number().int().min(0).optional().describe('Last-Event-ID wins over this'),
});

export const LogsQuery = z.object({
  follow: z.stringbool().optional(),
  phase: z.string().optional().describe('This phase and its children'),
});
export type LogsQuery = z.infer<typeof LogsQuery>;

export const RawLogQuery = z.object({ offset: z.coerce.number().int().min(0).default(0) });

export const FileQuery = z.object({
  attempt: z.coerce.number().int().min(1).optional().describe('In place of the accepted result'),
});

export const OutputsQuery = z.object({
  phase: z.string().optional().describe("Only this phase's output, at the archive's root"),
});

export const CostsQuery = z.object({
  job: z.string().min(1).optional(),
  project: z.string().min(1).optional().describe("A project's name"),
  since: z.iso.date('must be a day, such as 2026-03-31').optional().describe('The first day'),
  until: z.iso.date('must be a day, such as 2026-03-31').optional().describe('The last day'),
  time_zone: z
    .string()
    .refine(isTimeZone, 'must be a time zone, such as Europe/Berlin')
    .optional()
    .describe('Where the days begin and end. The default is UTC'),
  limit: z.coerce
    .number()
    .int()
    .min(0)
    .optional()
    .describe('Keeps attempts, phases and jobs to the newest so many jobs. The sums cover all'),
});
export type CostsQuery = z.infer<typeof CostsQuery>;

export const ReserveRequest = z.object({
  seconds: z.number().positive().max(31_536_000).default(3600),
  by: z.string().min(1).max(200).optional(),
});
export type ReserveRequest = z.input<typeof ReserveRequest>;

export const ReleaseRequest = ReserveRequest.pick({ by: true }).extend({
  force: z.boolean().optional().describe("Override somebody else's reservation"),
});
export type ReleaseRequest = z.infer<typeof ReleaseRequest>;

export const RevokeTrustRequest = z.object({
  repo: z.string().min(1).describe("A repository's URL, or its path on the API's machine"),
});
export type RevokeTrustRequest = z.infer<typeof RevokeTrustRequest>;

export const TrustQuery = RevokeTrustRequest.extend({
  base: z.string().min(1).optional().describe('Read the file of this commit, not of HEAD'),
  dirty: z.stringbool().optional().describe('Read the file of the working tree'),
});
export type TrustQuery = z.infer<typeof TrustQuery>;

export const TrustRequest = RevokeTrustRequest.extend({
  base: z.string().min(1).nullish().describe('Read the file of this commit, not of HEAD'),
  dirty: z.boolean().nullish().describe('Read the file of the working tree'),
  hash: z.string().min(1).nullish().describe('Refuse with 409 if the keys have another hash'),
});
export type TrustRequest = z.infer<typeof TrustRequest>;

export const Trust = z.object({
  repository: z.string(),
  keys: z.record(z.string(), z.unknown()).describe('Those that need trust, with their values'),
  hash: z.string(),
  trusted: z.boolean().describe('Also true if no key needs trust'),
});
export type Trust = z.infer<typeof Trust>;

export const RevokedTrust = z.object({
  repository: z.string(),
  revoked: z.boolean().describe('False if nothing had been trusted'),
});
export type RevokedTrust = z.infer<typeof RevokedTrust>;

export const ReportQuery = z.object({ format: z.enum(['markdown', 'junit']).optional() });
export type ReportQuery = z.infer<typeof ReportQuery>;
