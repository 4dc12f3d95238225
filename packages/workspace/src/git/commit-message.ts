import { gateStatus, type Phase, type PhaseTask, type Verdict } from '@helix/model';
import { listSome, truncate, withoutReferences } from '@helix/text';

const SUBJECT_LENGTH = 72;

/** Git reads no further than the first of these, and people search for the second. */
const MISLEADING_LINE = /^(?=---|Helix-|[\w-]+-by:)/gim;

/** The phase's name, its agent's closing words, and trailers that say where the commit came from. */
export function commitMessage(
  { jobId, phase }: Pick<PhaseTask, 'jobId' | 'phase'>,
  model: string | null,
  summary = '',
): string {
  const subject = phase.merge === 'commits' ? 'Merge the work of all phases' : phase.name;
  const trailers = {
    'Helix-Job': jobId,
    'Helix-Phase': phase.id,
    'Helix-Model': model ?? (phase.work?.kind === 'agent' ? 'unknown' : 'none'),
  };
  const body = withoutReferences(summary.replace(/[^\P{Cc}\n\t]/gu, ''))
    .replace(MISLEADING_LINE, '> ')
    .trim();
  const parts = [
    oneLine(subject).slice(0, SUBJECT_LENGTH),
    body,
    linesOf(trailers) + verdictTrailers(phase),
  ];
  return parts.filter(Boolean).join('\n\n');
}

/** How the gates came out. Without a verdict: that all passed, and that no test proves the change. */
export function verdictTrailers(phase: Phase, verdict?: Pick<Verdict, 'gates' | 'proof'>): string {
  const named = (status: ReturnType<typeof gateStatus>): string | undefined =>
    verdict?.gates.flatMap((it) => (gateStatus(it) === status ? it.gate : [])).join(', ');
  const approved = named('left to a person');
  const isTested =
    phase.merge !== 'commits' && phase.gates.some(({ type }) => type === 'tests_pass');
  const proof = verdict?.proof
    ? `proved by ${listSome(
        verdict.proof.map((it) => truncate(it, 80)),
        3,
      )}`
    : 'unproved';
  return linesOf({
    'Helix-Gates': (named('passed') ?? phase.gates.map(({ name }) => name).join(', ')) || 'none',
    ...(approved && { 'Helix-Approved': approved }),
    ...(isTested && { 'Helix-Proof': proof }),
  });
}

function linesOf(trailers: Record<string, string>): string {
  return Object.entries(trailers)
    .map(([name, value]) => `${name}: ${oneLine(value)}\n`)
    .join('');
}

function oneLine(text: string): string {
  return text.replace(/[\s\0]+/g, ' ').trim();
}
