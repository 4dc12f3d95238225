import type { Phase } from '@helix/model';
import { inBackticks } from './format.ts';
import { gateFor } from './registry.ts';

/**
 * Markdown for an agent's prompt: the outputs and gates that await its result, and their formats.
 * It has no heading of its own, and is empty if nothing awaits.
 */
export function describeGates(phase: Pick<Phase, 'outputs' | 'gates' | 'demo'>): string {
  const paragraphs: string[] = [];
  if (phase.outputs.length > 0) {
    const names = inBackticks(phase.outputs);
    paragraphs.push(`Each of these must match a file of your result that is not empty: ${names}.`);
  }
  if (phase.gates.length > 0) {
    paragraphs.push(
      'These gates then check your result, in this order, in a fresh copy. They are fixed: ' +
        'editing them or their scripts has no effect, and neither has saying that the work is done.',
      ...phase.gates.map((spec) => `**${spec.name}**: ${gateFor(spec).describe(phase)}`),
    );
  }
  return paragraphs.join('\n\n');
}
