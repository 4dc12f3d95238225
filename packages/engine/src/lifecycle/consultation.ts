import {
  instructionsOf,
  type AgentWork,
  childPhase,
  EMPTY_TREE,
  gateStatus,
  type Phase,
} from '@helix/model';
import type { RunRecord } from '../state/records.ts';
import { type Node, projectOf } from '../state/state.ts';

const ROLE = `You are a consultant. Another agent has failed at a task more than once, and its \
retries have run out. Find out why, and decide how it should go on. Do not do the task yourself.
The gates and the specification are not yours to change. If they are what is wrong, hand over to \
a person and say why.`;

const RECENT_RUNS = 12;

/** The child phase that advises on a node whose retries ran out. `subject` is who goes again. */
export function consultationOn(node: Node, subject: Node): Phase {
  const { phase, record } = node;
  const name = `escalation-${record.attempts}`;
  const skills = Object.keys(projectOf(node).skills);
  const asked = [subject, node].find((it) => it.phase.work?.kind === 'agent') ?? node;
  const theirs = asked.phase.work?.kind === 'agent' ? asked.phase.work : null;
  const work: AgentWork = {
    kind: 'agent',
    agent: asked.record.loop.agent ?? theirs?.agent ?? projectOf(node).defaultAgent,
    model: asked.record.loop.agent ? null : (theirs?.model ?? null),
    role: ROLE,
    instructions: brief(node, subject),
    request: theirs?.request ?? '',
    skills: [],
    permissions: { edit: true, run: theirs?.permissions.run ?? true },
    answerFile: null,
  };
  return childPhase(phase, {
    id: `${phase.id}/${name}`,
    name: `Advice on ${phase.name}`,
    folder: `${phase.folder}/meeting/${name}`,
    work,
    files: EMPTY_TREE,
    receives: 'ancestors',
    inputRules: [],
    outputs: ['decision.json'],
    gates: [{ name: 'escalation_decision', type: 'escalation_decision', options: { skills } }],
    checksTree: false,
    optional: true,
    maxRetries: 1,
    cache: false,
  });
}

function brief(node: Node, subject: Node): string {
  const { work, name } = subject.phase;
  const ids = new Set([node.phase.id, subject.phase.id]);
  const runs = [...node.job.runs.values()].filter((run) => ids.has(run.phase ?? ''));
  const feedback = node.record.loop.feedback;
  return [
    `## The task of phase "${name}"`,
    work?.kind === 'agent' ? instructionsOf(subject.phase) : JSON.stringify(work),
    '## Its gates',
    JSON.stringify(node.phase.gates),
    '## Attempts and verdicts',
    runs.slice(-RECENT_RUNS).map(describe).join('\n'),
    '## The last rejection',
    JSON.stringify(feedback, null, 2),
    'What the last attempt left is in input/attempt/.',
  ].join('\n\n');
}

function describe({ phase, attempt, kind, end }: RunRecord): string {
  const verdicts = end?.gates?.map(
    (it) => `${it.gate} ${gateStatus(it)}${it.passed ? '' : ` (${it.message})`}`,
  );
  const outcome = verdicts?.join('; ') || end?.message || end?.kind;
  return `- ${phase}, attempt ${attempt}, ${kind}: ${outcome}`;
}
