// What a worker has found out about the code before a change. It is kept in the worker's cache, which
// a sandbox hides, so that the next job on the same base does not test it again.
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { type CheckTask, type Commit, digest, EMPTY_TREE, valueVariables } from '@helix/model';
import { TASK_FILE } from '@helix/project';
import { CacheFolder, inheritedVariables, type TaskContext } from '@helix/workspace';
import type { EarlierVersion } from '../gate-input.ts';

const FILE = 'value.json';
/** Results also depend on what no key can see, such as the machine's tools. */
const LIFE_MS = 24 * 3_600_000;
const KEPT_HOURS = 24;
/** These differ with each `helix do`, and no test reads them. */
const REQUEST_FILES = [TASK_FILE, 'request.md'];

interface Subject {
  task: CheckTask;
  context: TaskContext;
  stage: EarlierVersion;
  /** Null outside a repository. */
  commit: Commit | null;
}

export async function remember<T>(
  subject: Subject,
  key: unknown,
  find: () => Promise<T | null>,
): Promise<T | null> {
  const { context } = subject;
  const cache = new CacheFolder(path.join(context.cache, 'test-runs'), KEPT_HOURS);
  const name = digest([await circumstancesOf(subject), key]);
  const entry = await cache.find(name);
  // Another task may be dropping it.
  const text = entry && (await readFile(path.join(entry, FILE), 'utf8').catch(() => null));
  const known = text ? (JSON.parse(text) as { at: number; value: T }) : null;
  if (known && Date.now() - known.at < LIFE_MS) return known.value;

  const value = await find();
  if (value === null) return null;
  const masked = JSON.stringify({ at: Date.now(), value }, (_key, it: unknown) =>
    typeof it === 'string' ? context.log.mask(it) : it,
  );
  if (entry) await cache.remove(name);
  await cache.add(name, (folder) => writeFile(path.join(folder, FILE), masked));
  return value;
}

/** The code, its set-up, and all that a command is given. */
async function circumstancesOf({ task, context, stage, commit }: Subject): Promise<unknown> {
  const { project, phase, upstream } = task;
  const variables = [
    inheritedVariables(context.environment),
    { ...phase.env, ...valueVariables(phase, false) },
    phase.secrets.map((name) => [name, context.environment[name]]),
  ];
  if (!commit) return [task.jobId, project, stage, phase.id, upstream, variables];
  const { setup, sandbox, hidden, tests, repo } = project;
  const shared = (await context.files.getTree(project.shared)).filter(
    (it) => !REQUEST_FILES.includes(it.path),
  );
  const inputs = upstream
    .filter((it) => it.result.tree !== EMPTY_TREE)
    .map((it) => [it.inputFolder, it.result.tree]);
  return [
    commit.treeId,
    repo?.source,
    repo?.base.clone,
    setup,
    sandbox,
    hidden,
    tests,
    shared,
    inputs,
    variables,
  ];
}
