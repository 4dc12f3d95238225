import { setTimeout } from 'node:timers/promises';
import { HAS_PROC, listProcesses, listProcessesAfter, type ProcessRow } from './process-table.ts';

const GRACE_MS = 2000;
/** A process that is stuck in the kernel survives even SIGKILL. */
const GIVE_UP_MS = 10_000;
const POLL_MS = 20;
const LOADING_MS = 3;
/** Process ids can't have gone all the way round in this time. */
const YOUNG_MS = 1000;
/** Without `/proc` a look costs more than a command this short. */
const BRIEF_MS = 30;

/** A command and all that descends from it, wherever those processes have moved. */
export class ProcessTree {
  readonly #marker: string;
  readonly #leader: number | null;
  readonly #born = performance.now();
  #members = new Set<number>();

  /** The leader heads a session of its own. */
  constructor(marker: string, leader: number | null) {
    this.#marker = marker;
    this.#leader = leader;
  }

  /** Notes who belongs to it now: once a parent is gone, its children can't be traced to it. */
  survey(): void {
    this.#update(listProcesses());
  }

  /** Ends what the leader left behind when it exited. Mostly there is nothing, so this is cheap. */
  async endLeftovers(): Promise<void> {
    const age = performance.now() - this.#born;
    const leader = this.#leader;
    if (leader === null || age > YOUNG_MS || this.#members.size > 0) return this.end();
    if (!HAS_PROC) return age > BRIEF_MS || signal(-leader, 0) ? this.end() : undefined;
    const rows = listProcessesAfter(leader);
    this.#update(rows);
    const unclear = rows.some((row) => row.environment === '' && row.parent !== process.pid);
    if (this.#members.size > 0 || unclear) await this.end();
  }

  /** Asks all members to end, and kills those that don't. */
  async end(): Promise<void> {
    const started = performance.now();
    const asked = new Set<number>();
    for (let emptyLooks = 0; performance.now() - started < GIVE_UP_MS;) {
      this.survey();
      // One look can miss a process that is just forking or loading its program.
      emptyLooks = this.#members.size === 0 ? emptyLooks + 1 : 0;
      if (emptyLooks === 2) return;
      const overdue = performance.now() - started > GRACE_MS;
      if (overdue && emptyLooks === 0 && this.#leader !== null) signal(-this.#leader, 'SIGKILL');
      for (const pid of this.#members) {
        if (overdue) signal(pid, 'SIGKILL');
        else if (!asked.has(pid)) askToEnd(pid);
        asked.add(pid);
      }
      await setTimeout(emptyLooks > 0 ? LOADING_MS : POLL_MS);
    }
  }

  #update(rows: ProcessRow[]): void {
    const members = new Set(rows.filter((row) => this.#claims(row)).map((row) => row.pid));
    for (const member of members) {
      for (const row of rows) if (row.parent === member) members.add(row.pid);
    }
    this.#members = members;
  }

  #claims(row: ProcessRow): boolean {
    return (
      row.session === this.#leader ||
      row.group === this.#leader ||
      this.#members.has(row.pid) ||
      row.environment.includes(this.#marker)
    );
  }
}

export function askToEnd(pid: number): void {
  signal(pid, 'SIGTERM');
  // A stopped process acts on the request only once it runs again.
  signal(pid, 'SIGCONT');
}

function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}
