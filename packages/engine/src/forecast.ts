import type { Plan } from '@helix/model';
import { submit } from './job/submission.ts';
import { advance } from './lifecycle/advance.ts';
import { differingParts, workKeyOf } from './state/cache-keys.ts';
import type { Reuse } from './state/inputs.ts';
import { hasEnded } from './state/phase-state.ts';
import type { WorkKey } from './state/records.ts';
import { entriesOf, isEdit, partialHits } from './state/result-cache.ts';
import { createState, getOwn, type Node } from './state/state.ts';
import { beginTransaction } from './state/transaction.ts';

export interface Forecast {
  id: string;
  /** Whether its work is sure not to be done again. */
  reuse: boolean;
  /** It is reused as it stands: no gate runs again, and nobody is asked. */
  unchanged: boolean;
  reason: string;
}

const PARTS: Record<keyof WorkKey, string> = {
  definition: 'definition',
  instructions: 'instructions',
  skills: 'skills',
  agent: 'agent',
  model: 'model',
  shared: 'project files',
  inputs: 'inputs',
};

/** What `--resume` would do with each phase. It is the real engine, stopped before admission. */
export function forecast(plan: Plan, reuse: Reuse | null): Forecast[] {
  const tx = beginTransaction(createState(null, Infinity), 0);
  const origin = { projectKey: '', homeId: '', folder: null, agents: [], listed: false };
  submit(tx, { kind: 'submit', jobId: 'forecast', plan, origin, reuse });
  advance(tx);
  const nodes = tx.state.jobs.get('forecast')?.nodes.values() ?? [];
  return [...nodes].map((node) => ({
    id: node.phase.id,
    reuse: node.record.reused || reuse?.undelivered !== undefined,
    unchanged: node.record.reused && !reuse?.undelivered && isUnchanged(node),
    reason: reasonFor(node),
  }));
}

function reasonFor(node: Node): string {
  const undelivered = node.job.reuse?.undelivered;
  if (undelivered) return `only the delivery of job ${undelivered.jobId} is redone`;
  return node.record.reused ? whyReused(node) : whyNot(node);
}

function isUnchanged({ record: { stage } }: Node): boolean {
  return stage.name !== 'waiting' && (stage.name !== 'ready' || stage.step.task === 'work');
}

function whyReused(node: Node): string {
  const { stage } = node.record;
  if (stage.name === 'waiting') return 'unchanged, but not yet approved';
  if (stage.name !== 'ready' || stage.step.task === 'work') return 'unchanged';
  const { result } = stage.step;
  return result && isEdit(node, result)
    ? 'its edited output is adopted and checked'
    : 'only its gates run again';
}

function whyNot(node: Node): string {
  const { job, phase, record } = node;
  if (!phase.cache) return 'it is named by --redo, or has cache: false';
  if (!getOwn(job.reuse?.memos, phase.id)?.length) return 'no earlier result';
  if (phase.opening) return 'decided when it starts: what is unchanged is reused';
  const entries = entriesOf(node);
  if (entries.length === 0) return 'HELIX did not flash its bench from its own files';

  if (partialHits(node).length > 0) return 'redone if the files that it takes have changed';

  // Its inputs are not known until the phases before it have ended.
  const awaited = [...node.dependencies, ...node.children.members].find((it) => !hasEnded(it));
  const key = record.key ?? workKeyOf(node);
  const [changed = []] = entries
    .map((entry) => differingParts(entry.key, key).filter((part) => !awaited || part !== 'inputs'))
    .sort((a, b) => a.length - b.length);
  if (changed.length > 0) return `its ${changed.map((part) => PARTS[part]).join(' and ')} changed`;
  return awaited
    ? `redone if the result of "${awaited.phase.id}" changes`
    : 'its last result was rejected';
}
