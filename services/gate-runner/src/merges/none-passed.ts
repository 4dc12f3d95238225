import type { MergeTask, TaskResult } from '@helix/model';
import { truncate } from '@helix/text';

const LISTED = 20;

/** Ends a phase whose children could each fail, but of which none has left it a result. */
export function nonePassed(noun: string, { phase, children }: MergeTask): TaskResult {
  const reasons = children
    .toSorted((a, b) => Number(!a.failure) - Number(!b.failure))
    .slice(0, LISTED)
    .map((it) => `- ${it.phase.id}: ${truncate(it.failure?.message ?? 'It was skipped.', 1000)}`);
  const rest = children.length > LISTED ? [`and ${children.length - LISTED} more`] : [];
  const message = [`No ${noun} passed.`, ...reasons, ...rest].join('\n');
  if (children.every(({ failure }) => failure?.kind === 'misconfigured')) {
    return { kind: 'misconfigured', reason: message };
  }
  const feedback = {
    phase: phase.id,
    gate: null,
    message,
    details: {},
    logTail: '',
    notes: [],
    advice: [],
  };
  return { kind: 'rejected', feedback, blame: 'own', result: null };
}
