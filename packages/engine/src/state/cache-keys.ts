// The keys under which results are kept for `--resume`. A change to what is hashed voids users'
// stored results, so tests/cache-keys pins them.
import {
  checkIdentityOf,
  traitsOf,
  agentWorkOf,
  digest,
  INSTALLABLE_AGENTS,
  type Result,
  resultHash,
  workIdentityOf,
} from '@helix/model';
import type { WorkKey } from './records.ts';
import { getOwn, type Node, projectOf } from './state.ts';
import { contributorsOf, headsOf, resultOf, upstreamOf } from './upstream.ts';

/** All that the phase's work depends on. Its gates, limits and name are no part of it. */
export function workKeyOf(node: Node): WorkKey {
  const { phase } = node;
  const project = projectOf(node);
  const agentWork = agentWorkOf(phase);
  // A phase that names no agent may get any of those that a worker can have installed.
  const names = agentWork?.agent === null ? INSTALLABLE_AGENTS : [agentWork?.agent ?? ''];
  const agents = names.flatMap((name) => getOwn(project.agents, name) ?? []);
  const { definition, instructions } = workIdentityOf(phase);
  return {
    definition: digest([...definition, project.repo && project.setup]),
    instructions: digest(instructions),
    skills: digest(agentWork?.skills.map((name) => [name, getOwn(project.skills, name)])),
    agent: digest(
      agents.map((it) => [
        it.kind,
        it.command,
        it.args,
        it.baseUrl,
        it.env,
        ...(it.mcp ? [it.mcp] : []),
      ]),
    ),
    model: digest(agents.map(({ model }) => agentWork?.model ?? model)),
    shared: digest([phase.uses, phase.files]),
    inputs: inputsOf(node),
  };
}

/** All that a verdict on the result depends on. */
export function checkKeyOf(node: Node, result: Result): string {
  const { gates, outputs, generates, checksTree } = node.phase;
  const { shared, hidden, setup, rules, tests } = projectOf(node);
  const tree = checksTree ? upstreamOf(node).map((from) => from.result.tree) : null;
  const judged = resultHash(result);
  return digest([
    judged,
    gates,
    outputs,
    generates && [generates, rules],
    shared,
    hidden,
    setup,
    tree,
    ...(tests ? [tests] : []),
    ...checkIdentityOf(node.phase),
  ]);
}

function inputsOf(node: Node): string {
  const ruled = new Set(node.phase.inputRules.map((rule) => rule.phase));
  const upstream = upstreamOf(node);
  const files = upstream
    .filter(({ id, inputFolder }) => inputFolder !== null || ruled.has(id))
    .map(({ id, inputFolder, result }) => [inputFolder ?? id, result.tree]);
  const { mergesCodeOfChildren, joinsCode } = traitsOf(node.phase);
  const children = contributorsOf(node)
    .map(resultOf)
    .map((result) =>
      mergesCodeOfChildren ? result && [resultHash(result), result.code?.commit.id] : result?.tree,
    );
  const rechecks = joinsCode ? upstream.flatMap(({ result }) => result.rechecks ?? []) : [];
  return digest([files, children, startingCode(node), ...rechecks]);
}

function startingCode(node: Node): string[] | null {
  const { repo } = projectOf(node);
  if (!repo) return null;
  // Equal files are not enough: a commit that descends from other commits would not merge cleanly.
  const heads = headsOf(node).map((commit) => commit.id);
  return [repo.base.id, repo.hidden ?? '', ...heads, ...(repo.since ? [repo.since] : [])];
}

export function differingParts(a: WorkKey, b: WorkKey): (keyof WorkKey)[] {
  return (Object.keys(a) as (keyof WorkKey)[]).filter((part) => a[part] !== b[part]);
}
