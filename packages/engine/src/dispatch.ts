import type { AgentAssignment, MergeTask, PhaseTask, Task, WorkTask } from '@helix/model';
import { availableAgents } from './agent-choice.ts';
import { holdBench } from './bench-care.ts';
import { forget, nearMemos } from './memos.ts';
import type { Placement } from './placement.ts';
import type { NextStep, PhaseState } from './records.ts';
import { beginRun } from './runs.ts';
import { setStage } from './stage.ts';
import { getOwn, type Node, projectOf } from './state.ts';
import { emit, type Transaction } from './turn.ts';
import { contributorsOf, headsOf, resultOf, upstreamOf } from './upstream.ts';

/** Hands the phase's next task to a pool, taking all that it needs in the same commit. */
export function dispatch(
  turn: Transaction,
  node: Node,
  { step, since }: PhaseState & { name: 'ready' },
  placement: Placement,
): void {
  const { job, phase, record } = node;
  const { pool, agent, lease } = placement;
  const attempt = step.task === 'work' ? record.attempts + 1 : record.attempts;
  const run = beginRun(turn, job, {
    kind: step.task,
    phase: phase.id,
    attempt,
    pool,
    agent: agent && { name: agent.definition.name, key: agent.key, cap: agent.cap },
    bench: lease?.bench ?? null,
    readyAt: since,
  });
  const { token } = run;
  holdBench(turn, job.record.id, run);
  setStage(turn, node, { name: 'running', step, token });
  record.startedAt ??= turn.now;
  job.record.currentPhase = phase.id;

  if (step.task === 'work') {
    forget(turn, node);
    record.model = agent?.model ?? null;
    const who = { agent: agent?.definition.name ?? null, model: record.model };
    emit(turn, node, 'phase_start', { name: phase.name, attempt, log: token, ...who });
  } else {
    const name = step.task === 'check' ? 'gate_check_start' : 'merge_start';
    emit(turn, node, name, { attempt, log: token });
  }
  turn.decided.deliveries.push({
    pool,
    title: `${job.record.project} · ${phase.id} · attempt ${Math.max(attempt, 1)} · ${step.task}`,
    task: taskFor(turn, node, step, placement, commonPart(node, token, attempt)),
  });
}

function taskFor(
  turn: Transaction,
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
        kind: 'merge',
        result: step.result,
        children: childrenOf(node),
        availableAgents: availableAgents(turn, node),
        feedback: node.record.loop.feedback ?? null,
        renewals: node.record.loop.renewals ?? 0,
      };
  }
}

function commonPart(node: Node, token: string, attempt: number): PhaseTask {
  const { name, folder, shared, hidden, setup, sandbox, repo, rules, secrets } = projectOf(node);
  return {
    token,
    jobId: node.job.record.id,
    project: { name, folder, shared, hidden, setup, sandbox, repo, rules, secrets },
    phase: { ...node.phase, children: [] },
    attempt: Math.max(attempt, 1),
    upstream: upstreamOf(node),
    heads: headsOf(node),
  };
}

function workTask(node: Node, { agent, lease }: Placement, common: PhaseTask): WorkTask {
  const { feedback = null, previous = null } = node.record.loop;
  return {
    ...common,
    kind: 'work',
    feedback,
    previous: agent ? previous : null,
    agent: agent && assignment(node, agent),
    lease,
    knownInputs: nearMemos(node).flatMap(({ result }) => result.inputs ?? []),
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
  const { definition, model, cap } = agent;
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
