// One failure is told by the live output, the gate, the rejection, the phase, its parent and the
// summary. Where all lines stay on the page, only the first of them spells it out.

import type { JobEvent } from '@helix/model';
import { printable } from '../terminal/printable.ts';

export const SEE_ABOVE = 'see above';

/** What has been printed of each phase that has not completed. */
export class Printed {
  /** The lines of its latest attempt. */
  private readonly lines = new Map<string, Set<string>>();
  /** Its latest failure, which the next attempt may well repeat. */
  private readonly failures = new Map<string, string>();

  /** Notes an event that is about to be printed, and returns it without what is there already. */
  add(event: JobEvent): JobEvent {
    const { phase } = event;
    if (phase === null) return event;
    switch (event.name) {
      case 'phase_complete':
        this.failures.delete(phase);
        this.lines.delete(phase);
        return event;
      case 'phase_start':
        this.lines.delete(phase);
        return event;
      case 'output':
        this.note(phase, event.data.text);
        return event;
      case 'gate_failed':
      case 'attempt_rejected':
      case 'rework': {
        const message = this.tell(phase, event.data.message);
        return { ...event, data: { ...event.data, message } } as JobEvent;
      }
      case 'phase_failed':
        return { ...event, data: { error: this.tell(phase, event.data.error) } };
      default:
        return event;
    }
  }

  /** The lines of a phase's text that have not been printed, which they then count as. */
  takeNew(phase: string, text: string): string {
    if (this.quotesFailure(phase, text)) return '';
    const seen = this.lines.get(phase);
    const fresh = linesOf(text).filter((line) => !seen?.has(line.trim()));
    this.note(phase, text);
    return fresh.join('\n').trimEnd().replace(/^\n+/, '');
  }

  /** The same, but with its first line in any case: that has the reason, and the rest the details. */
  takeReason(phase: string, text: string): string {
    const [reason = '', ...details] = linesOf(text.trim());
    const fresh = this.takeNew(phase, details.join('\n'));
    if (fresh) return `${reason}\n${fresh}`;
    return reason.endsWith(':') ? `${reason} ${SEE_ABOVE}` : reason;
  }

  private tell(phase: string, failure: string): string {
    const fresh = this.takeNew(phase, failure);
    this.failures.set(phase, failure);
    // A message that ends in a colon went on with the output.
    return fresh.endsWith(':') ? `${fresh} ${SEE_ABOVE}` : fresh || SEE_ABOVE;
  }

  /** A parent's failure ends with that of its child. */
  private quotesFailure(phase: string, text: string): boolean {
    if (this.failures.get(phase) === text) return true;
    return [...this.failures].some(([id, it]) => id.startsWith(`${phase}/`) && text.endsWith(it));
  }

  private note(phase: string, text: string): void {
    const seen = this.lines.get(phase) ?? new Set();
    for (const line of linesOf(text)) if (line.trim()) seen.add(line.trim());
    this.lines.set(phase, seen);
  }
}

function linesOf(text: string): string[] {
  return printable(text).split('\n');
}
