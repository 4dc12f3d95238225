import type { JobStatus } from '@helix/model';
import type { StoredJob } from '@helix/store';
import { groupBy, isHidden, type StoredPhase } from '../../jobs/graph.ts';
import { costOf, isoTime } from '../../jobs/views/format.ts';
import { phaseStatus, phaseView, shownPhases } from '../../jobs/views/job.ts';
import { emit, type Mapping, readEmitted } from './status-format.ts';

const OLD_NAMES: Record<string, string> = { running: 'in_progress', completed: 'complete' };
/** A phase with any other status was cut short when its job was replaced. */
const ENDED = /^(completed?|failed|skipped|cancelled)$/;
const NOT_RUN: Mapping = [['status', 'pending']];

interface Sections {
  phases: Mapping;
  subProjects: Mapping;
}

/** `earlier` is the file as HELIX last wrote it, or empty. */
export function statusFile(stored: StoredJob, status: JobStatus, earlier: string): string {
  const { job, plan } = stored;
  const shown = shownPhases(stored);
  const own = {
    phases: shown.map((phase): Mapping[0] => [phase.record.id, phaseEntry(stored, phase)]),
    subProjects: subProjectEntries(shown),
  };
  const { phases, subProjects } = plan.outline ? withUnselected(own, plan.outline, earlier) : own;
  const { usd, tokens } = costOf(job.spend);
  const content = Object.entries({
    project: job.project,
    title: job.title,
    job_id: job.id,
    status: OLD_NAMES[status] ?? status,
    started_at: isoTime(job.startedAt),
    error: job.outcome?.error ?? undefined,
    cost: Object.entries({ usd, tokens }),
    phases,
    sub_projects: subProjects.length > 0 ? subProjects : undefined,
  });
  return `# Written by HELIX while a job runs.\n${emit(content)}`;
}

function phaseEntry(stored: StoredJob, phase: StoredPhase): Mapping {
  const view = phaseView(stored, phase);
  const unchecked = new Map(
    view.gates.flatMap((it) => (it.unchecked ? [[it.gate, it.message]] : [])),
  );
  return Object.entries({
    status: view.status,
    attempts: view.attempts,
    reused: view.reused || undefined,
    started_at: view.started_at ?? undefined,
    completed_at: view.completed_at ?? undefined,
    error: view.error ?? undefined,
    not_checked: unchecked.size > 0 ? [...unchecked] : undefined,
    waiting_for: view.question?.message,
  });
}

function subProjectEntries(phases: StoredPhase[]): Mapping {
  const families = groupBy(phases, ({ record }) => record.parent);
  // A sub-project's phases are its own and what they generate, without a meeting's experts.
  const below = (id: string, role: string): StoredPhase[] =>
    (families.get(id) ?? [])
      .filter(({ record }) => record.role === role)
      .flatMap((phase) => [phase, ...below(phase.record.id, 'generated')]);

  const entries = new Map<string, Mapping>();
  for (const { definition, record } of phases) {
    if (definition.type !== 'sub-project') continue;
    const name =
      definition.children[0]?.project.replace(/sub-projects\/([^/]+)/g, '$1') ?? record.id;
    // One that a plan has run is still listed after all phases, with nothing left to do.
    if (definition.trails && entries.has(name)) continue;
    const statuses = below(record.id, 'planned').map((child) => ({
      id: child.record.id.slice(record.id.length + 1),
      status: phaseStatus(child.record),
    }));
    const total = statuses.length || definition.children.filter(({ id }) => !isHidden(id)).length;
    const complete = statuses.filter(({ status }) => status === 'completed');
    const active = statuses.filter(({ status }) => /^(running|checking|waiting)$/.test(status));
    const current = active.find(({ id }) => !active.some((it) => it.id.startsWith(`${id}/`)));
    const entry = {
      status: OLD_NAMES[phaseStatus(record)] ?? phaseStatus(record),
      phases_complete: `${complete.length}/${total}`,
      current_phase: current?.id ?? null,
    };
    entries.set(name, Object.entries(entry));
  }
  return [...entries];
}

/**
 * Adds the phases that a job left out, as the earlier `status.yaml` showed them. `outline` has the
 * ids of all the project's own phases.
 */
function withUnselected(own: Sections, outline: string[], earlier: string): Sections {
  const file = new Map(readEmitted(earlier));
  const jobId = file.get('job_id');
  const endedIn = (section: string): Mapping =>
    mappingOf(file.get(section)).flatMap(([id, value]): Mapping => {
      const entry = new Map(mappingOf(value));
      if (!entry.has('job_id')) entry.set('job_id', jobId);
      const status = entry.get('status');
      return typeof status === 'string' && ENDED.test(status) ? [[id, [...entry]]] : [];
    });

  const now = byTopPhase(own.phases);
  const before = byTopPhase(endedIn('phases'));
  const phases = [...new Set([...outline, ...now.keys()])].flatMap((id): Mapping => {
    const family = before.get(id);
    return now.get(id) ?? (family?.[0]?.[0] === id ? family : [[id, NOT_RUN]]);
  });
  const running = new Set(own.subProjects.map(([name]) => name));
  const others = endedIn('sub_projects').filter(([name]) => !running.has(name));
  return { phases, subProjects: [...own.subProjects, ...others] };
}

function byTopPhase(phases: Mapping): Map<string, Mapping> {
  return groupBy(phases, ([id]) => id.split('/')[0] ?? id);
}

function mappingOf(value: Mapping[0][1]): Mapping {
  return Array.isArray(value) ? value : [];
}
