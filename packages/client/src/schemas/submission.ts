import * as z from 'zod';

export const Environment = z
  .record(z.string(), z.string())
  .describe("Variables for the job's attempts. They are held in memory and never stored.");

const ParamValues = z
  .record(z.string(), z.unknown())
  .describe("By name: the values of the project's parameters. Text is read as the declared type");

const Names = z.union([z.string().min(1), z.array(z.string().min(1))]);

/** In a query, a list is the key repeated. */
const Selection = z.object({
  phase_filter: Names.nullish().describe('Run only these phases and what they need'),
  redo: Names.nullish().describe('Never reuse these phases; implies resume'),
  agent: z.string().min(1).nullish().describe("In place of the project's config.agent"),
  model: z.string().min(1).nullish(),
  bench: z
    .string()
    .min(1)
    .nullish()
    .describe('Use this bench, also while the caller has it reserved'),
  by: z.string().min(1).max(200).nullish().describe('With `bench`: who has reserved it'),
  request: z
    .string()
    .regex(/\S/, 'It is empty')
    .nullish()
    .describe("In place of the project's request.md"),
});

export const ExecuteRequest = Selection.extend({
  project_path: z
    .string()
    .min(1)
    .describe("A folder on the API's machine, or with `repo` the name of a shipped project"),
  background: z.boolean().nullish().describe('Has no effect: the answer always comes at once'),
  resume: z.boolean().nullish(),
  no_sandbox: z.boolean().nullish().describe('Run with all the rights of the workers'),
  repo: z.string().min(1).nullish().describe("A repository, in place of the project's own"),
  params: ParamValues.nullish(),
  env: Environment.nullish(),
});
export type ExecuteRequest = z.infer<typeof ExecuteRequest>;

export const UploadQuery = Selection.extend({
  params: z.string().optional().describe('A JSON object with the values of its parameters'),
  resume: z.stringbool().optional(),
  no_sandbox: z.stringbool().optional(),
  name: z.string().min(1).max(200).optional().describe("The name of the project's folder"),
  key: z.string().min(1).max(1000).optional().describe('Tells projects of one name apart'),
});
export type UploadQuery = z.infer<typeof UploadQuery>;

export const Problem = z.object({
  severity: z.enum(['error', 'warning']),
  file: z.string().describe('Or the flag that gave the value, and then line and column are 0'),
  line: z.number(),
  column: z.number(),
  message: z.string(),
  code: z.enum(['too-large', 'untrusted']).optional(),
});
export type Problem = z.infer<typeof Problem>;

export const PlannedPhase = z.object({
  phase_id: z.string(),
  name: z.string(),
  type: z.string().nullable(),
  parent: z.string().nullable(),
  depends_on: z.array(z.string()),
  gates: z.array(z.string()),
  when: z.string().optional().describe('The command that decides whether it runs'),
  for_each: z.string().optional().describe('Where its list comes from'),
  candidates: z.number().optional(),
  estimated_seconds: z.number().nullable(),
  reuse: z.boolean().describe('Whether a resumed job would reuse its result'),
  unchanged: z.boolean().describe('Reused as it stands, with no gate or approval to come'),
  reason: z.string(),
});
export type PlannedPhase = z.infer<typeof PlannedPhase>;

export const PlanPreview = z.object({
  project: z.string(),
  phases: z.array(PlannedPhase).describe('In file order, children after their parent'),
  order: z.array(z.array(z.string())).describe('Waves of phases that can run side by side'),
  critical_path: z.array(z.string()),
  warnings: z.array(z.string()),
});
export type PlanPreview = z.infer<typeof PlanPreview>;

export const Param = z.object({
  name: z.string(),
  type: z.enum(['string', 'number', 'boolean', 'list']),
  description: z.string(),
  default: z.unknown().optional().describe('Without one it is required'),
  choices: z.array(z.string()).optional(),
});
export type Param = z.infer<typeof Param>;

export const ProjectParams = z.object({
  project: z.string(),
  description: z.string(),
  requires_request: z.boolean(),
  params: z.array(Param),
});
export type ProjectParams = z.infer<typeof ProjectParams>;

export const ErrorBody = z.object({ detail: z.string(), problems: z.array(Problem).optional() });
export type ErrorBody = z.infer<typeof ErrorBody>;
