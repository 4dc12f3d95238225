// Collects the logs, measurements and step results of a bench, which become a phase's evidence.
import type { Evidence, StepResult } from '@helix/project';
import { isScript } from '@helix/workspace';
import { BoardMonitor, type CrashRules } from './board-monitor.ts';

interface Measurement {
  name: string;
  value: number;
  unit?: string;
  min?: number;
  max?: number;
  expect?: number;
  passed: boolean;
  at: string;
}

interface Emergencies {
  /** One that is `isOld` came before the last reset, so no later step can expect it. */
  pending: { node: number; data: Buffer; isOld: boolean }[];
  /** Other protocols use the same ids, so they count only once a step has spoken CANopen. */
  isCanopen: boolean;
}

/** Of a board that floods its port, this much of the start and of the end is kept. */
const KEPT_CHARACTERS = 4 * 1024 * 1024;
const TAIL_CHARACTERS = 6000;

/** All that was seen on a bench. */
export class Recorder {
  readonly monitor: BoardMonitor;
  /** Shared by the benches of one test. */
  readonly steps: StepResult[];
  /** Those of the steps that were taken on this bench. */
  readonly ownSteps: StepResult[] = [];
  /** CANopen's emergency messages that no step has expected. */
  readonly emergencies: Emergencies = { pending: [], isCanopen: false };
  /** The ELF file that has the symbols of what was flashed last, in the folder of the bench's tools. */
  symbols: string | null = null;
  /** What the `crash_check` said, if it found that this image took the bench down. */
  lockUp: string | null = null;
  /** Whether the last image was refused, so that the board holds something else. */
  hasBadImage = false;
  wasFlashedByScript = false;
  /** Gets the bytes of each serial port as they come. */
  onSerial: (port: string, chunk: Buffer) => void = () => undefined;
  firmware: Evidence['firmware'] = [];
  measurements: Measurement[] = [];
  #logs = new Map<string, { head: string; tail: string; cut: boolean }>();
  #attachments = new Map<string, string>();
  #recent = '';

  /** `live` gets each line of each log as it comes. */
  constructor(
    private readonly live: (text: string) => void = () => undefined,
    { rules, steps = [] }: { rules?: CrashRules; steps?: StepResult[] } = {},
  ) {
    this.monitor = new BoardMonitor(rules);
    this.steps = steps;
  }

  addStep(step: StepResult): void {
    this.steps.push(step);
    this.ownSteps.push(step);
  }

  /** Whether nothing is known to have flashed the board in this run. */
  get hasOldImage(): boolean {
    return this.firmware.length === 0 && !this.wasFlashedByScript;
  }

  /** What the board did before it was first flashed says nothing about the firmware under test. */
  forgetOldImage(): void {
    this.monitor.clear();
    this.emergencies.pending = [];
    for (const step of this.ownSteps) step.check &&= isScript(step);
  }

  /** Appends a timestamped line to the log `<name>.log`. */
  line(name: string, text: string): void {
    const time = new Date().toISOString();
    const log = this.#logs.get(name) ?? { head: '', tail: '', cut: false };
    this.#logs.set(name, log);
    log[log.head.length < KEPT_CHARACTERS ? 'head' : 'tail'] += `${time} ${text}\n`;
    if (log.tail.length > 2 * KEPT_CHARACTERS) {
      [log.tail, log.cut] = [log.tail.slice(-KEPT_CHARACTERS), true];
    }
    const merged = `${time.slice(11, 23)} ${name.replace(/^serial-/, '')} ${text}\n`;
    this.#recent += merged;
    if (this.#recent.length > 4 * TAIL_CHARACTERS) this.#recent = this.tail();
    this.live(merged);
  }

  /** Keeps a file under a name that no other has, and returns that name. */
  attach(stem: string, extension: string, content: string): string {
    let name = `${stem}.${extension}`;
    for (let n = 2; this.#attachments.has(name); n++) name = `${stem}-${n}.${extension}`;
    this.#attachments.set(name, content);
    return name;
  }

  /** The end of all logs, merged. */
  tail(): string {
    if (this.#recent.length <= TAIL_CHARACTERS) return this.#recent;
    return this.#recent.slice(-TAIL_CHARACTERS).replace(/^.*\n(?=.)/, '');
  }

  /** By file name. */
  files(): Map<string, string> {
    const files = new Map(this.#attachments);
    for (const [name, { head, tail, cut }] of this.#logs) {
      files.set(`${name}.log`, `${head}${cut ? '[lines left out]\n' : ''}${tail}`);
    }
    if (this.measurements.length > 0) {
      files.set('measurements.json', `${JSON.stringify(this.measurements, null, 2)}\n`);
    }
    return files;
  }
}
