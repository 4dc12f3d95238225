import {
  type CheckTask,
  type GateSpec,
  passed,
  resultHash,
  type TaskResult,
  type Verdict,
} from '@helix/model';
import { rewriteGatesTrailer, type TaskContext } from '@helix/workspace';
import { folderInput } from './inputs/folder-input.ts';
import { NoWorkspaceError } from './inputs/task-copies.ts';
import { taskInput } from './inputs/task-input.ts';
import { judge, type Judgement } from './judge.ts';
import { withPlan } from './plan-check.ts';

/** Judges a stored result by its phase's declared outputs and gates. */
export async function checkResult(task: CheckTask, context: TaskContext): Promise<TaskResult> {
  try {
    const judgement = await judge(task.phase.gates, taskInput(task, context));
    if (judgement.kind === 'misconfigured') return judgement;
    const verdict = { judged: resultHash(task.result), ...judgement.verdict };
    if (!passed(verdict)) return { kind: 'checked', verdict };
    const told = await withTrueTrailer(verdict, task, context);
    const hasPlan = task.phase.generates !== null;
    return { kind: 'checked', verdict: hasPlan ? await withPlan(told, task, context) : told };
  } catch (error) {
    if (error instanceof NoWorkspaceError) return error.ending;
    throw error;
  }
}

/** The commit was made before its gates ran, so it names those too that then checked nothing. */
async function withTrueTrailer(
  verdict: Verdict,
  { project: { repo }, result: { code } }: CheckTask,
  context: TaskContext,
): Promise<Verdict> {
  const checked = verdict.gates.filter((gate) => !gate.unchecked).map(({ gate }) => gate);
  const madeCommit = repo && code && code.commit.id !== code.start.id;
  if (!madeCommit || checked.length === verdict.gates.length) return verdict;
  return { ...verdict, commit: await rewriteGatesTrailer(code.commit, checked, repo, context) };
}

/** Judges a folder of this machine, which is left as it is. `base` is its starting point. */
export function checkFolder(
  gates: readonly GateSpec[],
  { folder, base }: { folder: string; base: string | null },
  context: TaskContext,
): Promise<Judgement> {
  return judge(gates, folderInput(folder, base, context));
}
