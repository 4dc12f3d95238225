import type * as http from '@helix/client';
import { forecast, type Reuse } from '@helix/engine';
import { type ForEach, inWaves, type Phase, type Plan } from '@helix/model';
import { compilePhases, ownCondition } from '@helix/project';
import { plural } from '@helix/text';
import { isHidden } from '../graph.ts';

/** What a phase with no `estimated_duration` counts for. */
const DEFAULT_MS = { agent: 300_000, other: 10_000 };

interface Path {
  phase: Phase;
  before: Path | null;
  lengthMs: number;
}

export function planPreview(
  { plan, warnings }: { plan: Plan; warnings: string[] },
  reuse: Reuse | null,
): http.PlanPreview {
  const compiled = { ...plan, phases: compilePhases(plan.phases) };
  const forecasts = new Map(forecast(compiled, reuse).map((entry) => [entry.id, entry]));
  const describe = (phase: Phase, parent: string | null): http.PlannedPhase[] => [
    {
      phase_id: phase.id,
      name: phase.name,
      type: phase.type,
      parent,
      depends_on: phase.dependsOn.filter((id) => !isHidden(id)),
      gates: phase.gates.map(({ name }) => name),
      when: phase.when,
      for_each: phase.forEach && sourceOfList(phase.forEach),
      candidates: phase.candidates?.agents.length,
      estimated_seconds: phase.estimateMs === null ? null : phase.estimateMs / 1000,
      reuse: forecasts.get(phase.id)?.reuse ?? false,
      unchanged: forecasts.get(phase.id)?.unchanged ?? false,
      reason:
        (ownCondition(phase) === undefined || reuse?.undelivered
          ? ''
          : 'only if its condition holds; ') +
        (forecasts.get(phase.id)?.reason ?? 'decided when its parent starts'),
    },
    ...shown(phase.children).flatMap((child) => describe(child, phase.id)),
  ];

  const phases = shown(plan.phases);
  const critical: string[] = [];
  for (let step = longestPath(phases); step; step = step.before) critical.push(step.phase.id);
  return {
    project: plan.name,
    phases: phases.flatMap((phase) => describe(phase, null)),
    order: inWaves(phases).map((wave) => wave.map(({ id }) => id)),
    critical_path: critical.reverse(),
    warnings,
  };
}

function sourceOfList({ file, param, items = [] }: ForEach): string {
  if (file) return `${file.phase}/${file.path}`;
  return param === undefined ? plural(items.length, 'item') : `params.${param}`;
}

function shown(phases: Phase[]): Phase[] {
  return phases.filter(({ id }) => !isHidden(id));
}

function longestPath(phases: Phase[]): Path | null {
  const paths = new Map<string, Path>();
  for (const phase of inWaves(phases).flat()) {
    const before = longest(phase.dependsOn.flatMap((id) => paths.get(id) ?? []));
    paths.set(phase.id, { phase, before, lengthMs: (before?.lengthMs ?? 0) + durationOf(phase) });
  }
  return longest([...paths.values()]);
}

function longest(paths: Path[]): Path | null {
  return paths.reduce<Path | null>((a, b) => (a && a.lengthMs >= b.lengthMs ? a : b), null);
}

export function durationOf({ estimateMs, work, children }: Phase): number {
  const own = work?.kind === 'agent' ? DEFAULT_MS.agent : DEFAULT_MS.other;
  return estimateMs ?? own + (longestPath(children)?.lengthMs ?? 0);
}
