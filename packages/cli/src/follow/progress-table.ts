import type { Job, JobStatus, Phase, PhaseStatus } from '@helix/client';
import { type EventName, type JobEvent, narrate } from '@helix/model';
import { formatTime } from '../terminal/format.ts';
import { oneLine, printable } from '../terminal/printable.ts';

export interface Row {
  id: string;
  status: PhaseStatus;
  startedAt: string | null;
  endedAt: string | null;
  /** The last thing that it printed, or that happened to it. */
  latest: string;
}

const STATUS_AFTER: Partial<Record<EventName, PhaseStatus>> = {
  phase_start: 'running',
  merge_start: 'running',
  gate_check_start: 'checking',
  attempt_interrupted: 'pending',
  throttled: 'pending',
  phase_waiting: 'waiting',
  phase_complete: 'completed',
  phase_failed: 'failed',
  phase_skipped: 'skipped',
  phase_cancelled: 'cancelled',
};
const ENDED = new Set<PhaseStatus>(['completed', 'failed', 'skipped', 'cancelled']);
const LONGEST_LINE = 500;

/** The state of a job's phases: a snapshot, brought up to date by the events since. */
export class ProgressTable {
  rows = new Map<string, Row>();
  status: JobStatus = 'pending';
  private snapshotEvent = 0;
  private lastEvent = 0;

  /** Returns false for a snapshot that is older than what the board knows. */
  update(job: Job): boolean {
    if (job.last_event_id < this.lastEvent) return false;
    this.snapshotEvent = this.lastEvent = job.last_event_id;
    this.status = job.status;
    this.rows = new Map(job.phases.map((phase) => [phase.phase_id, this.rowOf(phase)]));
    return true;
  }

  apply(event: JobEvent): void {
    const { name, phase: id } = event;
    const isNews = event.id > this.snapshotEvent;
    this.lastEvent = Math.max(this.lastEvent, event.id);
    if (isNews && name === 'job_paused') this.status = 'paused';
    if (isNews && (name === 'job_resumed' || name === 'job_started')) this.status = 'running';
    if (id === null) return;

    const row = this.rows.get(id) ?? newRow(id);
    this.rows.set(id, row);
    if (!isNews && ENDED.has(row.status)) return;
    row.latest = latestOf(event) ?? row.latest;
    const status = STATUS_AFTER[name];
    if (!isNews || !status) return;
    row.status = status;
    const time = new Date(event.at).toISOString();
    if (status === 'running' || status === 'checking') row.startedAt ??= time;
    row.endedAt = ENDED.has(status) ? time : null;
  }

  private rowOf(phase: Phase): Row {
    const remark = phase.error ?? phase.question?.message ?? phase.note;
    const isIdle = phase.status === 'pending' || ENDED.has(phase.status);
    const otherwise = isIdle ? '' : (this.rows.get(phase.phase_id)?.latest ?? '');
    return {
      id: phase.phase_id,
      status: phase.status,
      startedAt: phase.started_at,
      endedAt: phase.completed_at,
      latest: shorten(remark ?? (phase.reused ? 'reused' : otherwise)),
    };
  }
}

function newRow(id: string): Row {
  return { id, status: 'pending', startedAt: null, endedAt: null, latest: '' };
}

function latestOf(event: JobEvent): string | null {
  if (event.name === 'output') {
    const text = printable(event.data.text).trimEnd();
    return shorten(text.slice(text.lastIndexOf('\n') + 1)) || null;
  }
  if (event.name === 'gate_check_start') return 'checking the result';
  const text = narrate(event, formatTime);
  return text && (text === 'completed' ? '' : shorten(text));
}

function shorten(text: string): string {
  return oneLine(text.slice(0, LONGEST_LINE));
}
