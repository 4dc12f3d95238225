import {
  type AgentAssignment,
  type MergeTask,
  type PhaseTask,
  sandboxOf,
  type Task,
  type WorkTask,
} from '@helix/model';
import { beginRun } from '../operations/ledger.ts';
import { availableAgents } from '../resources/agents.ts';
import { holdBenches } from '../resources/bench-health.ts';
import { setStage } from '../state/phase-state.ts';
import type { NextStep, PhaseState } from '../state/records.ts';
import { evictResult, partialHits } from '../state/result-cache.ts';
import { getOwn, type Node, projectOf } from '../state/state.ts';
import { emit, type Transaction } from '../state/transaction.ts';
import { contributorsOf, headsOf, resultOf, upstreamOf } from '../state/upstream.ts';
import type { Placement } from './placement.ts';

/** Hands the phase's next task to a pool, taking all that it needs in the same commit. */
export function dispatch(
  tx: Transaction,
  node: Node,
  { step, since }: PhaseState & { name: 'ready' },
  placement: Placement,
): void {
  const { job, phase, record } = node;
  const { pool, agent, lease } = placement;
  const attempt = step.task === 'work' ? record.attempts + 1 : record.attempts;
  const reducer = 'reducer' in step && { reducer: step.reducer };
  const run = beginRun(tx, job, {
    kind: step.task,
    phase: phase.id,
    attempt,
    pool,
    agent: agent && { name: agent.definition.name, key: agent.key, cap: agent.cap },
    bench: lease?.bench ?? null,
    readyAt: since,
    ...reducer,
  });
  const { token } = run;
  if (lease) holdBenches(tx, job.record.id, run, lease);
  setStage(tx, node, { name: 'running', step, token });
  record.startedAt ??= tx.now;
  job.record.currentPhase = phase.id;

  if (step.task === 'work') {
    evictResult(tx, node);
    record.loop.author = agent ? token : undefined;
    record.model = agent?.model ?? null;
    const who = { agent: agent?.definition.name ?? null, model: record.model };
    emit(tx, node, 'phase_start', { name: phase.name, attempt, log: token, ...who });
  } else {
    const name = step.task === 'check' ? 'gate_check_start' : 'merge_start';
    emit(tx, node, name, { attempt, log: token, ...reducer });
  }
  tx.changes.deliveries.push({
    pool,
    title: `${job.record.project} · ${phase.id} · attempt ${Math.max(attempt, 1)} · ${step.task}`,
    task: taskFor(tx, node, step, placement, commonPart(node, token, attempt)),
  });
}

function taskFor(
  tx: Transaction,
  node: Node,
  step: NextStep,
  placement: Placement,
  common: PhaseTask,
): Task {
  switch (step.task) {
    case 'work':
      return workTask(node, placement, common);
    case 'check':
      return { ...common, kind: 'check', result: step.result };
    case 'merge':
      return {
        ...common,
        phase: { ...common.phase, merge: step.reducer ?? node.phase.merge },
        kind: 'merge',
        result: step.result,
        children: childrenOf(node),
        availableAgents: availableAgents(tx, node),
        feedback: node.record.loop.feedback ?? null,
        renewals: node.record.loop.renewals ?? 0,
      };
  }
}

function commonPart(node: Node, token: string, attempt: number): PhaseTask {
  const { agents, defaultAgent, prices, skills, ...project } = projectOf(node);
  return {
    token,
    jobId: node.job.record.id,
    project: {
      ...project,
      sandbox: sandboxOf(node.job.plan.sandbox, project.sandbox, node.phase.sandbox),
    },
    phase: { ...node.phase, children: [] },
    attempt: Math.max(attempt, 1),
    upstream: upstreamOf(node),
    heads: headsOf(node),
  };
}

function workTask(node: Node, { agent, lease }: Placement, common: PhaseTask): WorkTask {
  const { feedback = null, previous = null, draft, conversation, messages } = node.record.loop;
  return {
    ...common,
    kind: 'work',
    feedback,
    previous: agent ? previous : null,
    ...(agent && { draft, conversation, messages }),
    agent: agent && assignment(node, agent),
    lease,
    knownInputs: partialHits(node).flatMap(({ result }) => result.inputs ?? []),
  };
}

function assignment(node: Node, agent: NonNullable<Placement['agent']>): AgentAssignment {
  const { work } = node.phase;
  const { skills, prices } = projectOf(node);
  const names = [
    ...(work?.kind === 'agent' ? work.skills : []),
    ...(node.record.loop.skills ?? []),
  ];
  const trees = names.flatMap((name): [string, string][] => {
    const tree = getOwn(skills, name);
    return tree === undefined ? [] : [[name, tree]];
  });
  const { model, cap } = agent;
  const definition = node.job.plan.sandbox?.isLocked
    ? { ...agent.definition, stateFolders: [] }
    : agent.definition;
  return { definition, model, cap, prices, skills: Object.fromEntries(trees) };
}

function childrenOf(node: Node): MergeTask['children'] {
  return contributorsOf(node)
    .filter(({ record }) => record.role !== 'consultation')
    .map((child) => ({
      phase: { ...child.phase, children: [] },
      result: resultOf(child),
      model: child.record.model,
      failure: howItFailed(child),
    }));
}

function howItFailed({ record: { stage, loop } }: Node): MergeTask['children'][number]['failure'] {
  if (stage.name !== 'failed') return null;
  if (loop.interruptions) return { kind: 'interrupted', message: stage.error };
  return { kind: loop.blame ? 'rejected' : 'misconfigured', message: stage.error };
}
