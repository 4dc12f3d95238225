import { repairItems, runBaseline, runPanel } from '@helix/gates';
import type { MergeTask, ReducerKind, TaskResult } from '@helix/model';
import type { Handler } from '@helix/worker';
import type { TaskContext } from '@helix/workspace';
import { askCondition } from './condition.ts';
import { joinItems } from './each.ts';
import { gather } from './gather.ts';
import { listItems } from './list-items.ts';
import { pickCandidate } from './pick.ts';
import { lastMerge } from './rechecks.ts';
import { selectExperts } from './selection.ts';

const MERGES: Partial<Record<ReducerKind, Handler<MergeTask>>> = {
  baseline: runBaseline,
  commits: lastMerge,
  gather,
  selection: selectExperts,
  items: repairItems,
  panel: runPanel,
  condition: askCondition,
  list: listItems,
  each: joinItems,
  pick: pickCandidate,
};

export function merge(task: MergeTask, context: TaskContext): Promise<TaskResult> {
  const kind = task.phase.merge;
  const handler = kind && MERGES[kind];
  if (handler) return handler(task, context);
  const reason = `This gate-runner can't do a merge of kind "${kind}". Update HELIX on its machine.`;
  return Promise.resolve({ kind: 'misconfigured', reason });
}
