import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { type CheckTask, type GeneratedPlan, isInternal, type Verdict } from '@helix/model';
import { formatProblem, loadPlan, PLAN_FILES, type PlanStore } from '@helix/project';
import { decodeText, listSome, truncate } from '@helix/text';
import { layOut, storeFiles, type TaskContext } from '@helix/workspace';
import { bounded } from './bounded.ts';
import { itemized } from './format.ts';
import { fail, type Failure, pass, type Pass } from './gate.ts';
import { MESSAGE_LENGTH } from './judge.ts';
import { tooLarge } from './parsing/data-file.ts';
import { isLarge, outOfMemory, runInThread } from './parsing/run-in-thread.ts';

/** The name of this check among a phase's results. No list of gates can leave it out. */
const NAME = 'plan_valid';

/** Adds the check of a planner's plan to its verdict, and the plan's phases if it passes. */
export async function withPlan(
  verdict: Verdict,
  task: CheckTask,
  context: TaskContext,
): Promise<Verdict> {
  const { kind, details, generated, ...outcome } = await checkPlan(task, context);
  const message = truncate(outcome.message, MESSAGE_LENGTH);
  context.log.write(`${NAME} ${kind}: ${message}\n`);
  const result = { gate: NAME, passed: kind === 'passed', message, details: bounded(details) };
  return { ...verdict, gates: [...verdict.gates, result], generated };
}

async function checkPlan(
  task: CheckTask,
  context: TaskContext,
): Promise<(Pass | Failure) & { generated?: GeneratedPlan }> {
  const { files, limits, signal } = context;
  const output = await files.getTree(task.result.tree);
  const [file] = PLAN_FILES.flatMap((name) => output.filter((entry) => entry.path === name));
  if (file?.kind !== 'file') {
    return fail('output/plan.yaml is missing. List the phases in it, under decomposed_phases.');
  }
  if (file.size > limits.documentBytes) return tooLarge(file.path, limits);
  const source = { path: file.path, text: decodeText(await files.readBytes(file.hash)) };
  const store = storeOf(context);
  const loaded = isLarge(source.text)
    ? await runInThread('plan', { source, task, limits }, { calls: store, signal })
    : await loadPlan(source, task, store, limits);
  if (!loaded) return outOfMemory(file.path);
  const { plan, problems } = loaded;
  const [errors = [], warnings = []] = ['error', 'warning'].map((wanted) =>
    problems.filter(({ severity }) => severity === wanted).map(formatProblem),
  );
  if (!plan) return fail(itemized('The plan is not valid:', errors), { errors, warnings });

  for (const warning of warnings) context.log.write(`${warning}\n`);
  const phases = plan.phases.map(({ id }) => id).filter((id) => !isInternal(id));
  return { ...pass(`The plan adds ${listSome(phases)}.`, { phases, warnings }), generated: plan };
}

function storeOf({ files, limits, scratch }: TaskContext): PlanStore {
  let copies = 0;
  return {
    tree: (sources) => storeFiles(files, sources, limits),
    blob: (bytes) => files.putBytes(bytes),
    read: (hash) => files.readBytes(hash),
    async layOut(tree) {
      const folder = path.join(scratch, `plan-${copies++}`);
      await mkdir(folder, { recursive: true });
      await layOut(files, tree, folder);
      return folder;
    },
  };
}
