import {
  EMPTY_TREE,
  localId,
  type MergeTask,
  type Panel,
  type Phase,
  type TaskResult,
} from '@helix/model';
import type { TaskContext } from '@helix/workspace';
import { answerOf, questionPhase, storeJson } from '../question-phase.ts';
import { describeChange, findChange } from './change.ts';
import { type Reply, REVIEW_FILE, reviewOf } from './review.ts';

const ANSWER_GATE = { name: 'reviewer_verdict', type: 'reviewer_verdict', options: {} };

/**
 * Runs twice: first it classifies the change and asks for the reviewers, then it joins their
 * answers. It takes nothing from an earlier result, so no one else can write the `review.json`.
 */
export async function runPanel(task: MergeTask, context: TaskContext): Promise<TaskResult> {
  const { panel } = task.phase;
  if (!panel) throw new Error(`Phase "${task.phase.id}" came without its panel.`);
  const change = await findChange(task, context, panel.categories);
  if ('kind' in change) return change;
  if (task.children.length === 0) {
    context.log.write(`The change is ${change.type}.\n`);
    const children = reviewerPhases(task, panel, await describeChange(change, context));
    return { kind: 'done', result: { tree: EMPTY_TREE }, children };
  }

  const replies: Reply[] = [];
  for (const child of task.children) {
    const { phase, model, failure } = child;
    const name = localId(phase.id);
    if (failure?.kind === 'misconfigured') {
      return { kind: 'misconfigured', reason: `Reviewer "${name}": ${failure.message}` };
    }
    const answer = await answerOf(child, context.files);
    const error = failure?.message ?? 'It gave no answer.';
    replies.push(answer === null ? { name, model, error } : { name, model, answer });
  }
  const review = await storeJson(REVIEW_FILE, reviewOf(change, replies), context.files);
  return { kind: 'done', result: { tree: await context.files.putTree([review]) } };
}

function reviewerPhases({ phase, feedback }: MergeTask, panel: Panel, change: string): Phase[] {
  const { work, reviewers } = panel;
  const instructions = [work.instructions, ...(feedback?.advice ?? []), change].join('\n\n');
  return reviewers.map(({ name, prompt }) => ({
    ...questionPhase(phase, name, { ...work, role: prompt, instructions }),
    receives: phase.receives === 'nothing' ? 'dependencies' : phase.receives,
    gates: [ANSWER_GATE],
    maxRetries: 1,
    // Whoever has the panel look again wants new answers, not those of an earlier job.
    cache: phase.cache && feedback === null,
  }));
}
