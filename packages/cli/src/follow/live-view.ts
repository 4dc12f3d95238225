import type { Job } from '@helix/client';
import { type EventName, type JobEvent, narrate } from '@helix/model';
import { formatTime } from '../terminal/format.ts';
import { print } from '../terminal/output.ts';
import { oneLine } from '../terminal/printable.ts';
import { fit } from '../terminal/width.ts';
import { boardLines } from './progress-lines.ts';
import { ProgressTable } from './progress-table.ts';
import { attribute, type View } from './view.ts';

const FRAME_MS = 100;
const REFRESH_MS = 1000;
/** These stay on the screen, above the list. */
const LASTING = new Set<EventName>([
  'gate_unchecked',
  'gate_doubted',
  'attempt_rejected',
  'throttled',
  'rework',
  'escalation',
  'notice',
]);
/** These change phases that they don't name, so the job is read again. */
const SWEEPING = new Set<EventName>([
  'job_started',
  'rework',
  'phases_added',
  'decision',
  'job_resumed',
]);
// A terminal that draws a character wider than we reckon must not wrap, or the next frame is off.
const NO_WRAP = '\x1b[?7l';
const WRAP = '\x1b[?7h';

/** A list of phases that is redrawn in place. */
export class LiveView implements View {
  private readonly table = new ProgressTable();
  private drawn: string[] = [];
  private timers: NodeJS.Timeout[] = [];
  private stale = false;

  constructor(private readonly readJob: () => Promise<Job>) {}

  update(job: Job): void {
    this.table.update(job);
    if (this.timers.length > 0) return;
    this.timers = [
      setInterval(() => this.draw(), FRAME_MS),
      setInterval(() => void this.refresh(), REFRESH_MS),
    ];
  }

  show(event: JobEvent): void {
    this.table.apply(event);
    this.stale ||= SWEEPING.has(event.name);
    const text = LASTING.has(event.name) ? narrate(event, formatTime) : null;
    if (!text) return;
    const isWhole = event.name === 'notice';
    const line = attribute(event, oneLine(text)).join('');
    this.say(isWhole ? line : fit(line, (process.stdout.columns || 80) - 1));
  }

  say(...lines: string[]): void {
    this.replace([]);
    print(...lines);
  }

  suspend(): void {
    if (this.timers.length === 0) return;
    this.timers.splice(0).forEach(clearInterval);
    // The terminal may have echoed a ^C, which this overwrites.
    this.replace(this.frame());
    this.drawn = [];
  }

  private async refresh(): Promise<void> {
    if (!this.stale) return;
    this.stale = false;
    // A lost connection is the follower's to deal with.
    const job = await this.readJob().catch(() => null);
    if (!job || !this.table.update(job)) this.stale = true;
  }

  private frame(): string[] {
    const { columns, rows } = process.stdout;
    return boardLines(this.table, { columns: (columns || 80) - 1, rows: (rows || 24) - 2 });
  }

  private draw(): void {
    const frame = this.frame();
    if (frame.join('\n') !== this.drawn.join('\n')) this.replace(frame);
  }

  private replace(frame: string[]): void {
    const up = this.drawn.length > 0 ? `\x1b[${this.drawn.length}A` : '';
    const lines = frame.map((line) => `\x1b[2K${line}\n`).join('');
    process.stdout.write(`\r${up}${NO_WRAP}${lines}${WRAP}\x1b[J`);
    this.drawn = frame;
  }
}
