// The folder of a task: `request.md`, and a file with its flags and the job that it goes on from.
import { existsSync, mkdtempSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';

export const TASK_FILE = 'helix-do.json';

const TASK_FLAGS = z
  .object({
    check: z.array(z.string()),
    agent: z.string(),
    model: z.string(),
    budgetUsd: z.number(),
    budgetTokens: z.number(),
    base: z.string(),
    dirty: z.boolean(),
    prove: z.boolean(),
    candidates: z.number(),
    setup: z.string(),
    env: z.record(z.string(), z.string()),
    secrets: z.array(z.string()),
    branch: z.string(),
    push: z.boolean(),
    pr: z.boolean(),
  })
  .partial();

const CONTINUATION = z.object({
  job: z.string(),
  lands: z.object({ onto: z.string(), squash: z.boolean() }).partial().optional(),
  /** That job's agents and checks are in its plan, and not in flags. */
  inherits: z.object({ agent: z.string().optional() }).optional(),
  /** `check` comes on top of the repository's checks, which the first job had. */
  addsChecks: z.literal(true).optional(),
});

const TASK = z.object({
  format: z.literal(1),
  name: z.string(),
  /** The repository's root, or its URL. */
  repo: z.string(),
  /** Below the root: where `--check` and the detected tests run. */
  folder: z.string().optional(),
  flags: TASK_FLAGS,
  /** These take the place of what the repository says. */
  author: z.object({ name: z.string(), email: z.string() }).optional(),
  target: z.string().optional(),
  issue: z.number().optional(),
  continues: CONTINUATION.optional(),
});

export type StoredTask = z.infer<typeof TASK>;

/** A task as the API is asked for it. */
interface TaskFields
  extends
    Omit<StoredTask['flags'], 'budgetUsd' | 'budgetTokens' | 'env'>,
    Pick<StoredTask, 'folder' | 'author'> {
  budget_usd?: number;
  budget_tokens?: number;
  variables?: Record<string, string>;
}

export function taskOf(repo: string, fields: TaskFields): StoredTask {
  const {
    budget_usd: budgetUsd,
    budget_tokens: budgetTokens,
    variables: env,
    folder,
    author,
  } = fields;
  const flags = TASK_FLAGS.parse({ ...fields, budgetUsd, budgetTokens, env });
  const name = path.isAbsolute(repo)
    ? path.basename(repo)
    : path.basename(repo.replaceAll(':', '/'), '.git');
  return { format: 1, name, repo, folder, flags, author };
}

export function makeTaskFolder(parent: string): string {
  return mkdtempSync(path.join(parent, 'do-'));
}

/** A landing that is under way may read these again, so a full disk must not leave them cut short. */
export function writeTask(folder: string, task: StoredTask, request: string): void {
  const files = { [TASK_FILE]: JSON.stringify(task, null, 2), 'request.md': request };
  const draft = path.join(folder, '.draft');
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(draft, `${text}\n`);
    renameSync(draft, path.join(folder, name));
  }
}

/** Null if the folder holds none that this HELIX can read. */
export function readTaskIn(folder: string): StoredTask | null {
  const file = path.join(folder, TASK_FILE);
  return existsSync(file) ? parseTask(readFileSync(file, 'utf8')) : null;
}

export function parseTask(text: string): StoredTask | null {
  try {
    return TASK.parse(JSON.parse(text));
  } catch {
    return null;
  }
}
