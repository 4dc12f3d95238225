import * as z from 'zod';
import { PullRequest, Time } from './job.ts';
import { Environment } from './submission.ts';

const Text = z.string().regex(/\S/, 'It is empty');
/** Git takes no identity that is empty without these characters. */
const Identity = z
  .string()
  .regex(/^[^<>\p{Cc}]*[\p{L}\p{N}][^<>\p{Cc}]*$/u)
  .max(200);

const Agent = z.object({
  agent: Text.optional(),
  model: Text.optional(),
  budget_usd: z.number().positive().optional(),
  budget_tokens: z.number().int().positive().optional(),
  no_sandbox: z.boolean().optional().describe('Run with all the rights of the workers'),
  env: Environment.nullish(),
});

export const TaskRequest = Agent.extend({
  task: Text.describe('What the agent is to do. The first line is the title'),
  repo: Text.optional().describe("A path on the API's machine, or a URL. Not needed with `from`"),
  from: Text.optional().describe('A job whose request, checks, conversation and branch go on'),
  folder: Text.optional().describe("Where the checks run, from the repository's root"),
  check: z.array(Text).optional(),
  base: Text.optional(),
  dirty: z.boolean().optional(),
  prove: z.boolean().optional(),
  candidates: z.number().int().positive().optional(),
  setup: Text.optional(),
  variables: z.record(z.string(), z.string()).optional().describe('Stored with the job'),
  secrets: z.array(Text).optional().describe('Names of variables whose values are never stored'),
  branch: Text.optional().describe('In place of helix/<job id>'),
  push: z.boolean().optional().describe('By default only for a URL or a pull request'),
  pr: z.boolean().optional().describe('Open a pull request'),
  issue: z.number().int().positive().optional().describe('The pull request closes it'),
  author: z.object({ name: Identity, email: Identity }).optional().describe('Of the commits'),
});
export type TaskRequest = z.infer<typeof TaskRequest>;

/** A request about a branch is otherwise about all that it holds by then, whichever of its jobs is named. */
export const SeenBranch = z
  .object({ job_id: Text, tip: Text.nullish() })
  .describe('The branch as it was listed. If it has moved since, the answer is 409');
export type SeenBranch = z.infer<typeof SeenBranch>;

export const LandRequest = Agent.extend({
  seen: SeenBranch.optional(),
  onto: Text.optional().describe('By default the branch that the job started from'),
  squash: z.boolean().optional(),
});
export type LandRequest = z.infer<typeof LandRequest>;

export const OpenPullRequest = z.object({
  seen: SeenBranch.optional(),
  env: Environment.nullish(),
});
export type OpenPullRequest = z.infer<typeof OpenPullRequest>;

export const Branch = z.object({
  branch: z.string(),
  repo: z.string(),
  target: z.string().nullable(),
  job_id: z.string().describe('The last job that moved it'),
  tip: z.string().nullable().describe('Its commit; null for a repository that is given by URL'),
  busy_job_id: z.string().nullable().describe('A follow-up or a landing of it that has not ended'),
  title: z.string().describe('That of the job which made it'),
  completed_at: Time,
  pull_request: PullRequest.nullable(),
  merged: z.boolean().describe('Its target has all its commits already'),
});
export type Branch = z.infer<typeof Branch>;
