// Makes one result of the items of a `for_each`.
import {
  asWritten,
  digest,
  type GateSpec,
  type MergeChild,
  type MergeTask,
  type Phase,
  type Result,
  type TaskResult,
} from '@helix/model';
import { isSameForAllItems } from '@helix/project';
import { listSome } from '@helix/text';
import { below, type TaskContext, type Tree } from '@helix/workspace';
import { joinCommits, joinWithoutConflicts } from './join-commits.ts';
import { nonePassed } from './none-passed.ts';
import { isRechecked, recheckOf, storeRechecks } from './rechecks.ts';

/** The gates whose verdict another item's change can overturn. */
const CODE_GATES = ['command', 'tests_pass'];

/**
 * Each output goes into a folder that is named for its item's place in the list. In a repository
 * the commits are joined, and since no item's gates have seen that code, they run again on it.
 */
export async function joinItems(task: MergeTask, context: TaskContext): Promise<TaskResult> {
  if (isRechecked(task)) return { kind: 'done', result: task.result };
  const { children, phase } = task;
  // `optional` lets the other items go on without one. With no others, there is nothing to deliver.
  const hasFailed = children.some(({ failure }) => failure);
  if (hasFailed && !children.some(({ result }) => result)) return nonePassed('item', task);
  const start = children.find(({ result }) => result?.code)?.result?.code?.start;
  if (!start) return { kind: 'done', result: await collect(children, [], context) };

  const { ending, conflicting } = await joinCode(task, context);
  if (ending.kind === 'rejected') return withAdvice(ending, phase);
  if (ending.kind !== 'done' || !ending.result.code) return ending;
  const { commit } = ending.result.code;
  const items = children.map((it) => (conflicting.includes(it) ? { ...it, result: null } : it));
  const result = await collect(items, conflicting, context);
  const later = laterRechecks(phase, items);
  if (later.length > 0) result.rechecks = await storeRechecks(later, context);
  return {
    kind: 'done',
    result: { ...result, code: { commit, start } },
    children: rechecks(phase, items, commit.treeId),
  };
}

async function collect(
  items: MergeChild[],
  conflicting: MergeChild[],
  { files }: TaskContext,
): Promise<Result> {
  const outputs: Tree[] = [];
  for (const [index, { result }] of items.entries()) {
    if (result) outputs.push(below(String(index + 1), await files.getTree(result.tree)));
  }
  const proof = [...new Set(items.flatMap(({ result }) => result?.proof ?? []))];
  const leftOut = (why: string, some: MergeChild[]): string[] =>
    some.length > 0
      ? [
          `These optional items ${why}, and are left out: ${listSome(some.map((it) => it.phase.id))}.`,
        ]
      : [];
  const failed = items.filter(({ failure }) => failure);
  const warnings = [
    ...leftOut('failed', failed),
    ...leftOut('conflict with earlier ones', conflicting),
  ];
  return {
    tree: await files.putTree(outputs.flat()),
    ...(proof.length > 0 && { proof }),
    ...(warnings.length > 0 && { warnings }),
  };
}

/** A conflict among optional items costs only the later one. */
async function joinCode(
  task: MergeTask,
  context: TaskContext,
): Promise<{ ending: TaskResult; conflicting: MergeChild[] }> {
  const { children, phase } = task;
  const commits = children.flatMap(({ result }) => result?.code?.commit ?? []);
  const all = await joinCommits(commits.slice(phase.forEach?.sequential ? -1 : 0), task, context);
  if (all.kind !== 'rejected' || !asWritten(phase).optional)
    return { ending: all, conflicting: [] };

  const { ending, leftOut } = await joinWithoutConflicts(commits, task, context);
  const conflicting = children.filter(({ result }) => leftOut.has(result?.code?.commit.id ?? ''));
  return { ending, conflicting };
}

/** A gate that is the same for all items runs once, and not at all if an item has this very code. */
function rechecks(parent: Phase, items: MergeChild[], treeId: string): Phase[] {
  const gates = codeGatesOf(parent);
  let isTested = items.some(({ result }) => result?.code?.commit.treeId === treeId);
  return items.flatMap(({ phase, result }) => {
    if (!result || result.code?.commit.treeId === treeId) return [];
    const due = gates.filter((gate) => !isTested || !isSameForAllItems(gate));
    isTested = true;
    return due.length > 0 ? recheckOf(phase, result, due, parent) : [];
  });
}

/** What the last merge is to ask about each item. The other gates are among its own. */
function laterRechecks(parent: Phase, items: MergeChild[]): Phase[] {
  const due = codeGatesOf(parent).filter((gate) => !isSameForAllItems(gate));
  if (asWritten(parent).optional || due.length === 0) return [];
  return items.flatMap(({ phase, result }) =>
    result ? recheckOf(phase, result, due, parent) : [],
  );
}

/** Without `prove`, since a merge makes no change that could be proved. */
function codeGatesOf(parent: Phase): GateSpec[] {
  const written = asWritten(parent);
  const inner = new Map(testsWithin(written).map((gate) => [digest(gate.options), gate]));
  return [...written.gates, ...inner.values()]
    .filter(({ type }) => CODE_GATES.includes(type))
    .map(({ options: { prove: _prove, ...options }, ...gate }) => ({ ...gate, options }));
}

/** The tests that the phases of a sub-project run. */
function testsWithin({ children }: Phase): GateSpec[] {
  return children
    .filter(({ optional }) => !optional)
    .flatMap((child) => [...child.gates.filter(isSameForAllItems), ...testsWithin(child)])
    .map(({ owners: _owners, ...gate }) => gate);
}

function withAdvice(ending: TaskResult & { kind: 'rejected' }, { id }: Phase): TaskResult {
  const [, files] = /changed (.*) in ways that conflict/s.exec(ending.feedback.message) ?? [];
  if (files === undefined) return ending;
  const message =
    `The items of "${id}" changed ${files} in ways that conflict. With "sequential: true", ` +
    'each starts from the one before it.';
  return { ...ending, feedback: { ...ending.feedback, message } };
}
