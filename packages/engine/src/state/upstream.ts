// What a phase builds on: the results that reach its inputs, and the commits that it starts from.
import {
  type Commit,
  type Hash,
  localId,
  type Result,
  traitsOf,
  type Upstream,
} from '@helix/model';
import { byOrder, reachable } from './graph.ts';
import { getOwn, type Node, projectOf } from './state.ts';

interface Source {
  node: Node;
  relation: Upstream['relation'];
  /** False for a phase that another contains, which outsiders see only as part of the tree. */
  visible: boolean;
}

/** The accepted results that the phase's tasks may need, each after its own ancestors. */
export function upstreamOf(node: Node): Upstream[] {
  const { receives, checksTree, inputRules } = node.phase;
  const sources = [
    ...earlier(node, receives === 'ancestors' || checksTree),
    ...node.children.members
      .filter((child) => child.record.role === 'helper')
      .map((child): Source => ({ node: child, relation: 'child', visible: true })),
  ];

  const found = new Map<string, Upstream>();
  const folders = new Set<string>();
  const add = (from: Node, fields: Pick<Upstream, 'inputFolder' | 'inTree' | 'relation'>): void => {
    const { id } = from.phase;
    const result = seenOf(resultOf(from), getOwn(node.phase.sees, id));
    if (result && !found.has(id)) found.set(id, { id, result, dependsOn: after(from), ...fields });
  };
  for (const source of sources) {
    const inputFolder = isInput(node, source) ? freeFolder(folders, source.node.phase.id) : null;
    const { relation } = source;
    add(source.node, { inputFolder, inTree: relation !== 'child', relation });
  }
  for (const rule of inputRules) {
    const from = node.job.nodes.get(rule.phase);
    if (from) add(from, { inputFolder: null, inTree: false, relation: 'ancestor' });
  }

  const judged = judgedBy(node);
  if (judged) {
    const fields = { id: 'attempt', inputFolder: freeFolder(folders, 'attempt'), inTree: true };
    found.set('', {
      ...fields,
      relation: 'dependency',
      dependsOn: [...found.keys()],
      result: judged,
    });
  }
  return [...found.values()];
}

function seenOf(result: Result | null, tree: Hash | undefined): Result | null {
  return result && tree !== undefined ? { ...result, tree } : result;
}

/** In a repository, the commits that the phase starts from. */
export function headsOf(node: Node): Commit[] {
  if (!projectOf(node).repo) return [];
  const judged = (judgedBy(node) ?? repairedBy(node) ?? node.phase.inherits?.result)?.code;
  if (judged) return [judged.commit];

  const heads = new Map<string, Commit>();
  const planned = lastOf(node, 'planned');
  const pending = new Set(planned.length > 0 ? planned : predecessors(node));
  for (const from of pending) {
    const commit = resultOf(from)?.code?.commit;
    if (commit) heads.set(commit.id, commit);
    else for (const further of predecessors(from)) pending.add(further);
  }
  return [...heads.values()];
}

export function resultOf({ record: { stage } }: Node): Result | null {
  if (stage.name === 'completed') return stage.result;
  return stage.name === 'expanded' && stage.next.then === 'complete' ? stage.next.result : null;
}

/** The children whose results go into the node's own: of those that it contains, the last. */
export function contributorsOf(node: Node): Node[] {
  const last = lastOf(node, 'planned');
  if (last.length === 0) return node.children.members;
  // A last merge has the code of the phases before it, but not their outputs.
  const outputsOf = (from: Node): Node[] =>
    traitsOf(from.phase).joinsCode ? predecessors(from).flatMap(outputsOf) : [from];
  return last.flatMap(outputsOf);
}

/** The nodes whose code the node directly builds on. */
function predecessors(node: Node): Node[] {
  const { parent, dependencies, record } = node;
  if (dependencies.length > 0) return dependencies.flatMap(leafPhases);
  if (!parent) return [];
  return record.role === 'generated' ? [parent] : predecessors(parent);
}

/** A phase that has children in the graph's own right is as far on as the last of them. */
function leafPhases(node: Node): Node[] {
  const last = [...lastOf(node, 'generated'), ...lastOf(node, 'planned')];
  return last.length > 0 && resultOf(node) ? last : [node];
}

function lastOf(node: Node, role: 'generated' | 'planned'): Node[] {
  return node.children.contained
    .filter((child) => child.record.role === role && child.dependents.length === 0)
    .flatMap(leafPhases);
}

function after(node: Node): string[] {
  const inner = lastOf(node, 'planned');
  return (inner.length > 0 ? inner : predecessors(node)).map(({ phase }) => phase.id);
}

function earlier(node: Node, deep: boolean): Source[] {
  const { parent, dependencies, record } = node;
  const direct = new Set(dependencies);
  const siblings = deep ? reachable(node, 'dependencies') : [...dependencies].sort(byOrder);
  const inner = siblings.flatMap((sibling) =>
    withChildren(sibling, direct.has(sibling) ? 'dependency' : 'ancestor', true),
  );
  if (!parent) return inner;
  const isolated = record.role === 'planned' && traitsOf(parent.phase).isolatesChildren;
  if (isolated || (!deep && direct.size > 0)) return inner;

  const generated = record.role === 'generated';
  const outer = deep || !generated ? earlier(parent, deep) : [];
  if (generated) {
    outer.forEach(demote);
    outer.push({ node: parent, relation: 'dependency', visible: true });
  }
  if (direct.size > 0) outer.forEach(demote);
  return [...outer, ...inner];
}

function demote(source: Source): void {
  source.relation = 'ancestor';
}

function withChildren(node: Node, relation: Source['relation'], visible: boolean): Source[] {
  const self = { node, relation, visible };
  if (node.children.contained.length === 0 || !resultOf(node)) return [self];
  const inOrder = (role: string, seen: boolean): Source[] =>
    node.children.contained
      .filter((child) => child.record.role === role)
      .sort(byOrder)
      .flatMap((child) => withChildren(child, relation, seen));
  return [...inOrder('planned', false), self, ...inOrder('generated', visible)];
}

function isInput({ phase }: Node, { node, relation, visible }: Source): boolean {
  if (!visible || localId(node.phase.id).startsWith('.')) return false;
  if (relation === 'child' || phase.receives === 'ancestors') return true;
  return phase.receives === 'dependencies' && relation === 'dependency';
}

function freeFolder(taken: Set<string>, id: string): string {
  let name = taken.has(localId(id)) ? id.replaceAll('/', '-') : localId(id);
  while (taken.has(name)) name += '-';
  taken.add(name);
  return name;
}

/** The rejected result that a consultation is about. */
function judgedBy({ parent, record }: Node): Result | undefined {
  return record.role === 'consultation' ? parent?.record.loop.previous : undefined;
}

/** The result that a merge has asked this child about. */
function repairedBy({ parent, record }: Node): Result | null {
  const stage = record.role === 'repair' ? parent?.record.stage : undefined;
  return stage?.name === 'expanded' && stage.next.then === 'merge' ? stage.next.result : null;
}
