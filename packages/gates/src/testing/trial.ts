import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { EMPTY_TREE, withoutDoubt } from '@helix/model';
import { DEFAULT_LIMITS, GATE_OPTIONS, parseGate } from '@helix/project';
import { localContext, type LocalContext, storeFolder } from '@helix/workspace';
import { afterAll, beforeAll } from '@jest/globals';
import { type Files, tempFolder } from '../../../../tests/support/folders.ts';
import { checkFolder, checkResult } from '../check.ts';

/** A phase's situation, with every file given by its content. */
export interface Trial {
  /** As in phases.yaml. */
  gates: unknown[];
  output?: Files;
  outputs?: string[];
  shared?: Files;
  hidden?: Files;
  /** Their outputs by id, the earliest first. */
  ancestors?: Record<string, Files>;
  /** What the worker saw. */
  evidence?: unknown;
  phase?: object;
  project?: object;
  jobId?: string;
}

/** Call once for each test file. Checks go through the real store, workspace and launcher. */
export function useTrials() {
  let context: LocalContext;
  beforeAll(async () => {
    const { PATH, HOME } = process.env;
    context = await localContext({ limits: DEFAULT_LIMITS, environment: { PATH, HOME } });
  });
  afterAll(() => context.close());

  const store = (files?: Files) =>
    files ? storeFolder(context.files, tempFolder(files), DEFAULT_LIMITS) : EMPTY_TREE;

  async function run(handler, trial: Trial): Promise<any> {
    const upstream = [];
    for (const [id, files] of Object.entries(trial.ancestors ?? {})) {
      const result = { tree: await store(files) };
      upstream.push({ id, inputFolder: id, inTree: true, relation: 'ancestor', result });
    }
    const evidence =
      trial.evidence && (await context.files.putBytes(Buffer.from(JSON.stringify(trial.evidence))));
    const task: any = {
      kind: 'check',
      token: randomUUID(),
      jobId: trial.jobId ?? randomUUID(),
      attempt: 1,
      heads: [],
      upstream,
      result: { tree: await store(trial.output), ...(evidence && { evidence }) },
      project: {
        ...{ name: 'trial', folder: '', setup: null, sandbox: null, repo: null, rules: null },
        shared: await store(trial.shared),
        hidden: await store(trial.hidden),
        ...trial.project,
      },
      phase: {
        ...{ id: 'a', folder: 'phases/a', files: EMPTY_TREE, inputRules: [], env: {}, secrets: [] },
        ...{ checksTree: true, timeoutMs: 60_000, bench: null, demo: null, generates: null },
        outputs: trial.outputs ?? [],
        gates: trial.gates.map(specOf),
        ...trial.phase,
      },
    };
    return handler(task, { ...context, scratch: path.join(context.scratch, task.token) });
  }

  const ending = (trial: Trial) => run(checkResult, trial);

  /** The last gate's result, together with the verdict's other fields. A doubt is no pass. */
  async function result(gate: unknown, trial: Omit<Trial, 'gates'> = {}): Promise<any> {
    const ended = await ending({ ...trial, gates: [gate] });
    if (ended.kind !== 'checked') throw new Error(`No verdict: ${JSON.stringify(ended)}`);
    return { ...ended.verdict, ...withoutDoubt(ended.verdict.gates).at(-1) };
  }

  /** The verdict on a folder with the files `after`, which started as `before`. */
  async function compare(gates: unknown[], before: Files, after: Files): Promise<any> {
    const folders = { base: tempFolder(before), folder: tempFolder(after) };
    const scratch = path.join(context.scratch, randomUUID());
    const judgement = await checkFolder(gates.map(specOf), folders, { ...context, scratch });
    if (judgement.kind !== 'judged') throw new Error(judgement.reason);
    return judgement.verdict;
  }

  return { run, ending, result, compare };
}

export function specOf(gate: any) {
  const { type, ...options } = typeof gate === 'string' ? { type: gate } : gate;
  // Users can't name these.
  if (['escalation_decision', 'list_valid', 'reviewer_verdict'].includes(type)) {
    return { name: type, type, options: GATE_OPTIONS[type].parse(options) };
  }
  const parsed = parseGate(gate);
  if (!parsed.gate || parsed.problems.length > 0) throw new Error(parsed.problems[0].message);
  return parsed.gate;
}
