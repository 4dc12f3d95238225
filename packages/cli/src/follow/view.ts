import type { Job } from '@helix/client';
import { type JobEvent, narrate } from '@helix/model';
import { formatTime } from '../terminal/format.ts';
import { print, warn } from '../terminal/output.ts';
import type { Printed } from './repeats.ts';

/** Shows a job while it runs. */
export interface View {
  update(job: Job): void;
  show(event: JobEvent): void;
  say(...lines: string[]): void;
  /** Leaves the terminal to others, until the next update. */
  suspend(): void;
}

/** One line for each thing that happens. Under `--json` they go to standard error, and are fewer. */
export function plainView(json: boolean, printed: Printed): View {
  const say = json ? warn : print;
  /** Phases whose output now comes from gates or a merge. The verdict quotes what matters of it. */
  const judged = new Set<string | null>();
  return {
    say,
    update: () => undefined,
    suspend: () => undefined,
    show(event) {
      const { name, phase } = event;
      if (name === 'gate_check_start' || name === 'merge_start') judged.add(phase);
      if (name === 'phase_start') judged.delete(phase);
      if (name === 'output' && (json || judged.has(phase))) return;
      const text = lineOf(printed.add(event));
      if (text) say(attribute(event, text).join('\n'));
    },
  };
}

function lineOf(event: JobEvent): string | null {
  if (event.name === 'output') return event.data.text;
  // The rejection that follows names the same files.
  if (event.name === 'verification_failed') return null;
  return event.name === 'gate_check_start' ? 'checking the result' : narrate(event, formatTime);
}

/** Puts the event's phase before each line, so that no text can pass for another phase's. */
export function attribute({ phase }: JobEvent, text: string): string[] {
  const lines = text.trimEnd().split(/\r\n|[\r\n]/);
  return phase === null ? lines : lines.map((line) => `[${phase}] ${line}`);
}
