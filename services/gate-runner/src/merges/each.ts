// Makes one result of the items of a `for_each`.
import {
  asWritten,
  childPhase,
  digest,
  type GateSpec,
  isInternal,
  isSameForAllItems,
  localId,
  type MergeChild,
  type MergeTask,
  type Phase,
  type Result,
  type TaskResult,
} from '@helix/model';
import { listSome } from '@helix/text';
import { below, mergeCommits, type TaskContext, type Tree } from '@helix/workspace';

/** The gates whose verdict another item's change can overturn. */
const CODE_GATES = ['command', 'tests_pass'];

/**
 * Each output goes into a folder that is named for its item's place in the list. In a repository
 * the commits are joined, and since no item's gates have seen that code, they run again on it.
 */
export async function joinItems(task: MergeTask, context: TaskContext): Promise<TaskResult> {
  const { children, phase } = task;
  if (task.result && children.some((child) => isInternal(child.phase.id))) {
    return { kind: 'done', result: task.result };
  }
  const outputs: Tree[] = [];
  for (const [index, { result }] of children.entries()) {
    if (result) outputs.push(below(String(index + 1), await context.files.getTree(result.tree)));
  }
  const proof = [...new Set(children.flatMap(({ result }) => result?.proof ?? []))];
  const failed = children.filter(({ failure }) => failure).map((child) => child.phase.id);
  const result: Result = {
    tree: await context.files.putTree(outputs.flat()),
    ...(proof.length > 0 && { proof }),
    ...(failed.length > 0 && {
      warnings: [`These optional items failed, and are left out: ${listSome(failed)}.`],
    }),
  };

  const codes = children.flatMap((child) => child.result?.code ?? []);
  const start = codes[0]?.start;
  if (!start) return { kind: 'done', result };
  const commits = codes.map(({ commit }) => commit).slice(phase.forEach?.sequential ? -1 : 0);
  const heads = [...new Map(commits.map((commit) => [commit.id, commit])).values()];
  const joined = await mergeCommits(
    { ...task, heads, upstream: [], phase: { ...phase, inputRules: [] } },
    context,
  );
  if (joined.kind === 'rejected') return withAdvice(joined, phase);
  if (joined.kind !== 'done' || !joined.result.code) return joined;
  const { commit } = joined.result.code;
  return {
    kind: 'done',
    result: { ...result, code: { commit, start } },
    children: rechecks(phase, children, commit.treeId),
  };
}

/** A gate that is the same for all items runs once, and not at all if an item has this very code. */
function rechecks(parent: Phase, items: MergeChild[], treeId: string): Phase[] {
  const written = asWritten(parent);
  const inner = new Map(testsWithin(written).map((gate) => [digest(gate.options), gate]));
  const gates = [...written.gates, ...inner.values()]
    .filter(({ type }) => CODE_GATES.includes(type))
    // It makes no change that could be proved.
    .map(({ options: { prove: _prove, ...options }, ...gate }): GateSpec => ({ ...gate, options }));
  let isTested = items.some(({ result }) => result?.code?.commit.treeId === treeId);
  return items.flatMap(({ phase, result }) => {
    if (!result || result.code?.commit.treeId === treeId) return [];
    const due = gates.filter((gate) => !isTested || !isSameForAllItems(gate));
    isTested = true;
    if (due.length === 0) return [];
    return childPhase(phase, {
      id: `${parent.id}/.joined-${localId(phase.id)}`,
      name: `${phase.name}, joined with the other items`,
      folder: phase.folder,
      judges: result.tree,
      gates: due,
      escalation: parent.escalation,
    });
  });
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
