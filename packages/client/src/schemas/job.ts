import * as z from 'zod';
import { Diagnosis } from './lab.ts';

export const Time = z.iso.datetime();

export const Cost = z.object({
  usd: z.number().nullable().describe('Null when something was used and none of it has a price'),
  tokens: z.number().describe('Input plus output'),
  at_least: z.boolean().describe('Part of the use has no price or no final figure'),
  estimated: z.boolean().optional().describe('Part of the use is a guess, which may be too high'),
});
export type Cost = z.infer<typeof Cost>;

const Budget = z.object({ usd: z.number().optional(), tokens: z.number().optional() });

export const GateResult = z.object({
  gate: z.string(),
  passed: z.boolean().describe('False if the gate stopped the phase'),
  unchecked: z.literal(true).optional().describe('It checked nothing: do not show it as a pass'),
  doubted: z.literal(true).optional().describe('It passed the result only if a person approves'),
  message: z.string(),
  details: z.record(z.string(), z.unknown()),
});
export type GateResult = z.infer<typeof GateResult>;

export const Action = z.enum(['approve', 'reject', 'retry', 'skip', 'abort']);
export type Action = z.infer<typeof Action>;

export const TestEdit = z.object({
  file: z.string(),
  line: z.number(),
  before: z.string(),
  after: z.string(),
});
export type TestEdit = z.infer<typeof TestEdit>;

export const Proof = z.object({
  status: z.enum(['proved', 'unproved']),
  tests: z.array(z.string()).describe('They fail without the change, and pass with it'),
});
export type Proof = z.infer<typeof Proof>;

export const Question = z.object({
  phase_id: z.string(),
  attempt: z.number().describe('The attempt that it is about'),
  kind: z.enum(['approval', 'escalation', 'budget', 'secret', 'obstacle', 'question']),
  message: z.string(),
  test_edits: z.array(TestEdit).optional().describe('What the change did to the tests in doubt'),
  final: z
    .literal(true)
    .optional()
    .describe('No phase can act on a rejection, so it fails this one'),
  budget_unit: z.enum(['usd', 'tokens']).optional().describe('Which budget is spent'),
  actions: z
    .array(Action)
    .describe(
      "Resuming the job answers a budget, a secret or an obstacle, and a message an agent's question",
    ),
});
export type Question = z.infer<typeof Question>;

export const PhaseStatus = z.enum([
  'pending',
  'running',
  'checking',
  'waiting',
  'completed',
  'failed',
  'skipped',
  'cancelled',
]);
export type PhaseStatus = z.infer<typeof PhaseStatus>;

const Candidates = z.object({
  pick: z.enum(['first', 'smallest', 'person', 'command']),
  winner: z.string().nullable(),
  scores: z
    .record(z.string(), z.number())
    .describe("By id: the diff's size, or the command's number"),
});

export const Phase = z.object({
  phase_id: z.string().describe('A child has a path, such as plan/hal'),
  name: z.string(),
  type: z.string().nullable(),
  parent: z.string().nullable(),
  depends_on: z.array(z.string()),
  folder: z.string().describe("From the project's root; its output/ is published there"),
  status: PhaseStatus,
  started_at: Time.nullable(),
  completed_at: Time.nullable(),
  duration_seconds: z.number().nullable(),
  output_files: z.array(z.string()).describe('Paths below output/'),
  attempts: z.number().describe('Without interrupted or throttled ones'),
  reused: z.boolean(),
  gates: z.array(GateResult).describe("The last attempt's results"),
  model_used: z.string().nullable(),
  cost: Cost,
  error: z.string().nullable(),
  note: z.string().nullable().describe('Why it has not started, or why it was skipped'),
  summary: z.string().nullable().describe("The agent's closing words on the result"),
  question: Question.nullable(),
  when: z.string().optional().describe('The command that decides whether it runs'),
  candidates: Candidates.optional().describe('If its children compete for its result'),
  is_copy: z
    .literal(true)
    .optional()
    .describe('An item or a candidate, or part of one. Only its parent publishes'),
});
export type Phase = z.infer<typeof Phase>;

export const JobStatus = z.enum([
  'pending',
  'running',
  'waiting',
  'paused',
  'completed',
  'failed',
  'cancelled',
]);
export type JobStatus = z.infer<typeof JobStatus>;

export const JobSummary = z.object({
  job_id: z.string(),
  project: z.string(),
  title: z.string().describe("The first line of its task or request, else the project's name"),
  status: JobStatus,
  created_at: Time,
  started_at: Time.nullable(),
  completed_at: Time.nullable(),
  current_phase: z.string().nullable(),
  error: z.string().nullable(),
  cost: Cost,
  carried_cost: Cost.describe('Spent by the jobs that this one resumes; counts against the budget'),
  budget: Budget.nullable(),
  progress: z.object({ completed: z.number(), total: z.number() }),
  folder: z.string().nullable().describe("On the API's machine; null for an upload"),
  warnings: z.array(z.string()),
  last_event_id: z.number().describe('Stream after this id to see what happens next'),
});
export type JobSummary = z.infer<typeof JobSummary>;

export const PullRequest = z.object({ url: z.string(), number: z.number() });
export type PullRequest = z.infer<typeof PullRequest>;

export const Job = JobSummary.extend({
  branch: z.string().nullable().describe('The branch with the result, once that has been made'),
  pull_request: PullRequest.nullable().describe('That of its branch'),
  moves: z
    .string()
    .optional()
    .describe("A landing's target, or the branch that a follow-up or a pull request is bound to"),
  lands: z
    .object({ job_id: z.string(), squash: z.boolean() })
    .optional()
    .describe('For a landing: the job whose branch it lands, and whether as one commit'),
  landed: z
    .object({ from: z.string(), onto: z.string(), commit: z.string() })
    .nullable()
    .describe('For a landing, once it has moved its target'),
  delivery_error: z
    .enum([
      'branch_not_made',
      'push_failed',
      'pull_request_failed',
      'not_landed',
      'branch_moved',
      'outputs_not_written',
      'delivery_unconfirmed',
    ])
    .nullable()
    .describe('Set if all the work was accepted, but the result did not arrive'),
  bench_fault: z.boolean().describe('Whether it failed only because no working bench was left'),
  proof: Proof.nullable().describe('Null outside a repository, and until there is a result'),
  question: Question.nullable().describe("The first of the phases' questions"),
  params: z.record(z.string(), z.unknown()).optional().describe('If its project declares any'),
  phases: z.array(Phase),
});
export type Job = z.infer<typeof Job>;

export const Run = z.object({
  kind: z.enum(['work', 'prepare', 'merge', 'check']),
  log: z.string().describe('The name of its log'),
  ready_at: Time,
  started_at: Time,
  ended_at: Time.nullable(),
  saved_at: Time.nullable().describe("When its agent's work was last saved"),
  ending: z.string().nullable(),
  message: z.string().nullable(),
  worker: z.string().nullable(),
  bench: z.string().nullable(),
});
export type Run = z.infer<typeof Run>;

export const Attempt = z.object({
  attempt: z.number(),
  status: z.enum(['running', 'passed', 'rejected', 'asked', 'stopped']),
  message: z.string().nullable(),
  agent: z.string().nullable(),
  model: z.string().nullable(),
  prompt: z.string().nullable(),
  gates: z.array(GateResult),
  diagnosis: Diagnosis.nullable().describe('Why the firmware on its bench failed, if it did'),
  files: z.array(z.object({ path: z.string(), size: z.number() })),
  cost: Cost,
  runs: z.array(Run).describe('Its tasks, interrupted and throttled ones included'),
});
export type Attempt = z.infer<typeof Attempt>;

export const Overlap = z.object({
  path: z.string(),
  kept: z.string().describe('The phase whose file the final tree has'),
  covered: z.array(z.string()).describe('Phases that it does not follow, and that wrote another'),
});
export type Overlap = z.infer<typeof Overlap>;
