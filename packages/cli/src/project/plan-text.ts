import type { PlannedPhase, PlanPreview } from '@helix/client';
import { plural, formatDuration } from '@helix/text';
import { oneLine } from '../terminal/printable.ts';
import { table } from '../terminal/table.ts';

export function planAsText({ project, phases, order, critical_path }: PlanPreview): string[] {
  const byId = new Map(phases.map((phase) => [phase.phase_id, phase]));
  const waves = new Map(order.flatMap((ids, index) => ids.map((id) => [id, index + 1] as const)));
  const waveOf = (phase: PlannedPhase | undefined): number =>
    phase ? (waves.get(phase.phase_id) ?? waveOf(byId.get(phase.parent ?? ''))) : 0;
  const rows = phases
    .toSorted((a, b) => waveOf(a) - waveOf(b))
    .map((phase) => [
      String(waveOf(phase)),
      phase.phase_id,
      phase.depends_on.join(', '),
      phase.gates.join(', '),
      phase.unchanged ? 'reuse' : `${phase.reuse ? 'reuse' : 'run'}: ${phase.reason}`,
    ]);
  const seconds = critical_path.reduce(
    (sum, id) => sum + (byId.get(id)?.estimated_seconds ?? 0),
    0,
  );
  const remarks = phases.flatMap((it) =>
    remarksOn(it).map((text) => `${it.phase_id}: ${oneLine(text)}`),
  );
  const estimate = seconds > 0 ? ` (estimated ${formatDuration(seconds * 1000)})` : '';
  return [
    `${project}: ${plural(phases.length, 'phase')}`,
    '',
    ...table(['WAVE', 'PHASE', 'AFTER', 'GATES', 'WITH --resume'], rows),
    '',
    ...(remarks.length > 0 ? [...remarks, ''] : []),
    `Critical path: ${critical_path.join(' → ')}${estimate}`,
  ];
}

/** Thick arrows are the critical path, and a dotted one leads from a child to its parent. */
export function planAsMermaid({ phases, critical_path }: PlanPreview): string[] {
  const nodes = new Map(phases.map((phase, index) => [phase.phase_id, `p${index}`]));
  const criticalBefore = new Map(critical_path.map((id, index) => [id, critical_path[index - 1]]));
  const edge = (from: string, arrow: string, to: string): string[] =>
    nodes.has(from) && nodes.has(to) ? [`  ${nodes.get(from)} ${arrow} ${nodes.get(to)}`] : [];
  return [
    'flowchart TD',
    ...phases.map((phase) => {
      const label = [phase.phase_id, ...remarksOn(phase)].map(mermaidText).join('<br>');
      return `  ${nodes.get(phase.phase_id)}["${label}"]`;
    }),
    ...phases.flatMap(({ phase_id: id, depends_on, parent }) => [
      ...depends_on.flatMap((on) => edge(on, criticalBefore.get(id) === on ? '==>' : '-->', id)),
      ...(parent === null ? [] : edge(id, '-.->', parent)),
    ]),
  ];
}

function remarksOn({ when, for_each, candidates }: PlannedPhase): string[] {
  return [
    ...(when === undefined ? [] : [`when ${when}`]),
    ...(for_each === undefined ? [] : [`for each of ${for_each}`]),
    ...(candidates === undefined ? [] : [plural(candidates, 'candidate')]),
  ];
}

function mermaidText(text: string): string {
  return oneLine(text).replace(/[^\p{L}\p{N} ./-]/gu, (mark) => `#${mark.codePointAt(0)};`);
}
