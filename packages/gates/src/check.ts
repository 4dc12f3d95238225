import {
  type CheckTask,
  type GateSpec,
  passed,
  resultHash,
  type TaskResult,
  type Verdict,
} from '@helix/model';
import { rewriteTrailers, type TaskContext, verdictTrailers } from '@helix/workspace';
import { folderInput } from './inputs/folder-input.ts';
import { NoWorkspaceError } from './inputs/task-copies.ts';
import { taskInput } from './inputs/task-input.ts';
import { judge, type Judgement } from './judge.ts';
import { withPlan } from './plan-check.ts';

/** Judges a stored result by its phase's declared outputs and gates. */
export async function checkResult(task: CheckTask, context: TaskContext): Promise<TaskResult> {
  try {
    const hasRun = (id: string): boolean => task.upstream.some((it) => it.id === id);
    const gates = task.phase.gates.filter(({ owners }) => owners?.some(hasRun) ?? true);
    const judgement = await judge(gates, taskInput(task, context));
    if (judgement.kind === 'misconfigured') return judgement;
    const verdict = { judged: resultHash(task.result), ...judgement.verdict };
    if (!passed(verdict)) return { kind: 'checked', verdict };
    const told = await withTrueTrailers(verdict, task, context);
    const hasPlan = task.phase.generates !== null;
    return { kind: 'checked', verdict: hasPlan ? await withPlan(told, task, context) : told };
  } catch (error) {
    if (error instanceof NoWorkspaceError) return error.ending;
    throw error;
  }
}

/** The commit was made before its gates ran, so its trailers can't know how those came out. */
async function withTrueTrailers(
  verdict: Verdict,
  { project: { repo }, result: { code }, phase }: CheckTask,
  context: TaskContext,
): Promise<Verdict> {
  const trailers = verdictTrailers(phase, verdict);
  const madeCommit = repo && code && code.commit.id !== code.start.id;
  if (!madeCommit || trailers === verdictTrailers(phase)) return verdict;
  return { ...verdict, commit: await rewriteTrailers(code.commit, trailers, repo, context) };
}

/** Judges a folder of this machine, which is left as it is. `base` is its starting point. */
export function checkFolder(
  gates: readonly GateSpec[],
  { folder, base }: { folder: string; base: string | null },
  context: TaskContext,
): Promise<Judgement> {
  return judge(gates, folderInput(folder, base, context));
}
