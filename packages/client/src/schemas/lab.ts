// Using a reserved bench by hand, and what a bench has found out about firmware that failed.
import * as z from 'zod';

const by = z.string().min(1).max(200).optional().describe('Who has reserved it');

export const StepRequest = z.object({
  by,
  argv: z.array(z.string()).min(1).describe('The words after `helix lab`'),
  file: z.base64().optional().describe('The content of the image or EDS file that they name'),
});
export type StepRequest = z.infer<typeof StepRequest>;

export const StepReply = z.object({
  code: z.number().describe('1: the board failed. 2: the step is wrong. 4: the bench is at fault'),
  stdout: z.string(),
  stderr: z.string(),
});
export type StepReply = z.infer<typeof StepReply>;

export const ConsoleRequest = z.object({
  by,
  port: z.string().optional().describe('Its name in lab.yaml'),
  input: z.base64().optional().describe('Bytes to send. The answer then comes at once'),
  after: z.number().optional().describe('The `end` of the last answer. Waits a second for more'),
});
export type ConsoleRequest = z.infer<typeof ConsoleRequest>;

export const ConsoleReply = z.object({ output: z.base64(), end: z.number() });
export type ConsoleReply = z.infer<typeof ConsoleReply>;

const CodeLocation = z.object({
  address: z.string().nullable(),
  function: z.string().nullable(),
  file: z.string().nullable(),
  line: z.number().nullable(),
});

export const Diagnosis = z.object({
  kind: z.enum(['fault', 'hang', 'boot-loop', 'running']),
  summary: z.string(),
  exception: z.string().nullable().describe('The one that the core is handling'),
  registers: z.array(z.object({ name: z.string(), value: z.string(), meaning: z.string() })),
  backtrace: z.array(CodeLocation).describe('The innermost frame first'),
  printed: z.array(CodeLocation).describe('The addresses that the firmware printed as it crashed'),
  notes: z.array(z.string()).describe('What could not be found out, and why'),
});
export type Diagnosis = z.infer<typeof Diagnosis>;
