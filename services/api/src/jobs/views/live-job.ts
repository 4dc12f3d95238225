import { createHash } from 'node:crypto';
import type * as http from '@helix/client';
import type { RunRecord } from '@helix/engine';
import { type FileStore, type Tree, yieldPeriodically } from '@helix/files';
import type { EventName, Hash, JobEvent } from '@helix/model';
import type { StoredJob } from '@helix/store';
import { groupBy, isHidden, type StoredPhase } from '../graph.ts';
import { isoTime } from './format.ts';
import { filesOf, jobFacts, phaseView, proofIn, resultOnShow, shownPhases } from './job.ts';
import { durationOf } from './plan.ts';

const UNTOLD = new Set<EventName>([
  'output',
  'project_start',
  'project_complete',
  'verification_passed',
]);
const LINE_CHARACTERS = 200;
const MESSAGE_CHARACTERS = 2000;

interface Stretch {
  kind: http.Span['kind'];
  from: number;
  to: number | null;
}

/** Remembers what one reader has been told of a job, so that it is sent only what has changed. */
export class LiveJob {
  readonly #files: FileStore;
  readonly #trees = new Map<Hash, Tree>();
  readonly #waits = new Map<string, Stretch[]>();
  readonly #lastLines = new Map<string, string>();
  #activity: http.Activity[] = [];
  #sentPhases = new Map<string, string>();
  #sentOrder: string | null = null;

  constructor(files: FileStore) {
    this.#files = files;
  }

  /** Takes the job's events, each once and in order. */
  addEvent(event: JobEvent): void {
    const { name, phase, at, data } = event;
    if (!UNTOLD.has(name) && !isHidden(phase ?? '')) this.#activity.push(activityOf(event));
    if (phase === null || name === 'notice') return;

    // No record says when a phase waited for a person.
    const waits = this.#waits.get(phase) ?? [];
    const last = waits.at(-1);
    if (last) last.to ??= at;
    if (name === 'phase_waiting') {
      this.#waits.set(phase, [...waits, { kind: 'waiting', from: at, to: null }]);
    }
    if (name === 'phase_start') this.#lastLines.delete(phase);
    const line = name === 'output' && data.text.trimEnd().split('\n').at(-1);
    if (line) this.#lastLines.set(phase, line.slice(0, LINE_CHARACTERS));
  }

  async update(stored: StoredJob): Promise<http.JobUpdate> {
    const runs = groupBy(stored.runs, ({ phase }) => phase);
    const sent = new Map<string, string>();
    const phases: http.LivePhase[] = [];
    const pace = yieldPeriodically();
    for (const phase of shownPhases(stored)) {
      const { id } = phase.record;
      const view = await this.#view(stored, phase, runs.get(id) ?? []);
      const print = fingerprint(view);
      if (print !== this.#sentPhases.get(id)) phases.push(view);
      sent.set(id, print);
      await pace();
    }
    const order = [...sent.keys()];
    const orderPrint = fingerprint(order);
    const isSameOrder = orderPrint === this.#sentOrder;
    const activity = this.#activity;
    [this.#sentPhases, this.#sentOrder, this.#activity] = [sent, orderPrint, []];

    return { job: jobFacts(stored), order: isSameOrder ? null : order, phases, activity };
  }

  async #view(stored: StoredJob, phase: StoredPhase, runs: RunRecord[]): Promise<http.LivePhase> {
    const { id, stage } = phase.record;
    const result = resultOnShow(phase);
    if (result && !this.#trees.has(result.tree)) {
      this.#trees.set(result.tree, await filesOf(result, this.#files));
    }
    return {
      ...phaseView(stored, phase, result ? this.#trees.get(result.tree) : []),
      estimated_seconds: durationOf(phase.definition) / 1000,
      has_agent: phase.definition.work?.kind === 'agent',
      proof: (result && proofIn(stored, [result])) ?? undefined,
      test_edits: phase.record.testEdits,
      spans: spansOf(phase, runs, this.#waits.get(id) ?? []),
      last_line: stage.name === 'running' ? (this.#lastLines.get(id) ?? null) : null,
    };
  }
}

function fingerprint(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('base64');
}

function spansOf({ record }: StoredPhase, runs: RunRecord[], waits: Stretch[]): http.Span[] {
  const { stage } = record;
  const stretches = runs.flatMap(({ kind, readyAt, startedAt, end }): Stretch[] => [
    { kind: 'queued', from: readyAt, to: startedAt },
    { kind: kind === 'work' ? 'working' : 'checking', from: startedAt, to: end?.at ?? null },
  ]);
  if (stage.name === 'ready') stretches.push({ kind: 'queued', from: stage.since, to: null });
  const all = [...stretches, ...waits].sort((a, b) => a.from - b.from);
  return all.flatMap(({ kind, from, to }, index) => {
    // `resume` and rework end a wait with no event of the phase's own.
    const latest = all[index + 1]?.from ?? (stage.name === 'waiting' ? Infinity : from);
    const end = kind === 'waiting' ? Math.min(to ?? latest, all[index + 1]?.from ?? Infinity) : to;
    if (end === from) return [];
    return { kind, from: isoTime(from), to: isoTime(end === Infinity ? null : end) };
  });
}

function activityOf(event: JobEvent): http.Activity {
  const { id, name, phase, at, data } = event;
  const text = (value: string | null): string | null => value?.slice(0, MESSAGE_CHARACTERS) ?? null;
  return {
    id,
    event_type: name,
    phase_id: phase,
    timestamp: isoTime(at),
    subject: text(subjectOf(event)),
    by: text('by' in data ? (data.by ?? null) : null),
    message: text(messageOf(event)),
  };
}

function subjectOf({ name, data }: JobEvent): string | null {
  if (name === 'merge_start') return data.reducer ? 'prepare' : 'merge';
  if ('gate' in data) return data.gate;
  if ('action' in data) return data.action;
  if ('target' in data) return data.target;
  if ('step' in data) return data.step;
  return 'attempt' in data ? String(data.attempt) : null;
}

function messageOf({ name, data }: JobEvent): string | null {
  if (name === 'verification_failed') return data.missing.join(', ');
  if (name === 'phases_added') return data.phases.join(', ');
  if (name === 'agent_told') return data.text;
  if ('message' in data) return data.message;
  if ('reason' in data) return data.reason;
  return 'error' in data ? (data.error ?? null) : null;
}
