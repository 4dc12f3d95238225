// The project of `helix do`. Its folder holds the request and the flags, and no YAML: the
// definition is made here, so that the location of each value is the flag that gave it.
import { define, type Definition } from '../config/definition.ts';
import type { RepoSettings } from '../config/repo-settings.ts';
import { SourceLocation } from '../documents/source-location.ts';
import type { ProjectFolder } from '../folder/project-folder.ts';
import { PROJECT_KEYS } from '../schema/project-keys.ts';
import { parseTask, type StoredTask, TASK_FILE } from './task-file.ts';
import { titleOf } from './title.ts';

export const TASK_PHASE = 'work';

/** By field: the flag, and the key of a project that takes its value. */
const FLAGS: Record<keyof StoredTask['flags'], [flag: string, key: string]> = {
  check: ['--check', 'gates'],
  agent: ['--agent', 'agent'],
  model: ['--model', 'model'],
  budgetUsd: ['--budget-usd', 'usd'],
  budgetTokens: ['--budget-tokens', 'tokens'],
  base: ['--base', 'base'],
  dirty: ['--dirty', 'dirty'],
  prove: ['--prove', 'prove'],
  candidates: ['--candidates', 'candidates'],
  setup: ['--setup', 'setup'],
  env: ['--env', 'env'],
  secrets: ['--env', 'secrets'],
  branch: ['--branch', 'branch'],
  push: ['--push', 'push'],
  pr: ['--pr', 'pull_request'],
};

/** Null for an ordinary project. */
export function readStoredTask(folder: ProjectFolder): StoredTask | null {
  const text = folder.readText(TASK_FILE);
  if (text === null) return null;
  const task = parseTask(text);
  if (!task)
    folder.locationOf(TASK_FILE).error("this HELIX can't read the file. Run `helix do` again.");
  return task;
}

export function defineTask(
  task: StoredTask,
  folder: ProjectFolder,
  repoSettings: RepoSettings | null,
): Definition {
  const { agent, model, budgetUsd, budgetTokens, base, dirty, setup, env, secrets } = task.flags;
  const { branch, push, pr } = task.flags;
  const { budget: usual, checks } = repoSettings?.keys ?? {};
  const limits = { usd: budgetUsd ?? usual?.usd, tokens: budgetTokens ?? usual?.tokens };
  const budget = (budgetUsd ?? budgetTokens) === undefined ? undefined : limits;
  const where = task.folder === undefined ? '' : ` It was made in the folder ${task.folder}.`;
  const work = {
    id: TASK_PHASE,
    name: titleOf(folder.readText('request.md')),
    prompt: `Do what the request asks, in this repository.${where}`,
    gates: ['files_exist', 'syntax_check', ...testsOf(task, checks)],
    ...(task.flags.candidates !== undefined && { candidates: task.flags.candidates }),
    model,
    env,
    secrets,
  };
  const value = {
    project: { name: task.name },
    config: { agent, budget },
    repo: { path: task.repo, base, dirty, branch, push, pull_request: pr },
    setup: setup === undefined ? undefined : { run: setup },
    phases: [work],
  };
  const given = (Object.keys(task.flags) as (keyof typeof FLAGS)[]).map((field) => FLAGS[field]);
  const flags = new Map(given.map(([flag, key]) => [key, flag]));
  return define(
    { value, location: SourceLocation.ofCommand('helix do', flags, folder.problems) },
    null,
    PROJECT_KEYS,
  );
}

/** The repository's checks are written for its root. */
function testsOf({ flags, folder, continues }: StoredTask, checks: string[] = []): object[] {
  const gate = { type: 'tests_pass', ...(flags.prove && { prove: true }) };
  const own = (flags.check ?? []).map((command) => ({ ...gate, command, folder }));
  if (own.length > 0 && !continues?.addsChecks) return own;
  if (checks.length > 0) return [...checks.map((command) => ({ ...gate, command })), ...own];
  return [{ ...gate, ...(folder !== undefined && { folder }) }, ...own];
}
