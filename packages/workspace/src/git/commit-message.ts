import type { PhaseTask } from '@helix/model';

const SUBJECT_LENGTH = 72;

/** The phase's name, and trailers that say where the commit came from. */
export function commitMessage(
  { jobId, phase }: Pick<PhaseTask, 'jobId' | 'phase'>,
  model: string | null,
): string {
  const subject = phase.merge === 'commits' ? 'Merge the work of all phases' : phase.name;
  const trailers = {
    'Helix-Job': jobId,
    'Helix-Phase': phase.id,
    'Helix-Model': model ?? (phase.work?.kind === 'agent' ? 'unknown' : 'none'),
    'Helix-Gates': phase.gates.map((gate) => gate.name).join(', ') || 'none',
  };
  const lines = Object.entries(trailers).map(([name, value]) => `${name}: ${oneLine(value)}\n`);
  return `${oneLine(subject).slice(0, SUBJECT_LENGTH)}\n\n${lines.join('')}`;
}

function oneLine(text: string): string {
  return text.replace(/[\s\0]+/g, ' ').trim();
}
