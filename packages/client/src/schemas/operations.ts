import * as z from 'zod';
import { Time } from './job.ts';

export const Role = z.enum(['viewer', 'operator', 'admin']);
export type Role = z.infer<typeof Role>;

export const Session = z.object({
  name: z.string(),
  role: Role,
  auth: z.enum(['token', 'none']).describe('With none, every caller is the owner'),
});
export type Session = z.infer<typeof Session>;

export const TokenName = z
  .string()
  .regex(/^[a-z\d][a-z\d.@-]{0,63}$/, 'must be at most 64 small letters, digits and . @ -');

export const TokenRequest = z.object({ name: TokenName, role: Role });
export type TokenRequest = z.infer<typeof TokenRequest>;

export const NamedToken = TokenRequest.extend({ created_at: Time, created_by: z.string() });
export type NamedToken = z.infer<typeof NamedToken>;

export const NewToken = NamedToken.extend({ token: z.string().describe('Shown only this once') });
export type NewToken = z.infer<typeof NewToken>;

export const CollectRequest = z.object({
  older_than_seconds: z.number().min(0).nullish().describe('In place of limits.retention_days'),
  dry_run: z.boolean().nullish().describe('Count, and remove nothing'),
});
export type CollectRequest = z.infer<typeof CollectRequest>;

export const Damage = z.object({
  problem: z.enum(['missing', 'damaged']),
  file: z.string().describe("Its place on the API's machine"),
  job_id: z.string().nullable().describe('A job that needs it'),
  path: z.string().nullable().describe('Its name in that job, if it has one'),
});
export type Damage = z.infer<typeof Damage>;

export const Verified = z.object({
  jobs: z.number(),
  files: z.number().describe('Stored files that are whole'),
  bytes: z.number().describe('Of those files'),
  damage: z.array(Damage),
});
export type Verified = z.infer<typeof Verified>;

export const Collected = z.object({
  jobs: z.number(),
  memos: z.number().describe('Results that --resume could have reused'),
  projects: z.number().describe('Folders that HELIX had made for a task or a chat'),
  caches: z.number().describe("Entries of worker caches on the API's machine"),
  files: z.number(),
  bytes: z.number().describe('Of those files'),
  files_pending: z.number().describe('Files that nothing names, and that go within about a day'),
  warnings: z.array(z.string()),
});
export type Collected = z.infer<typeof Collected>;
