// The body of a pull request: one section for each job on its branch, with that job's evidence.
import { type GateResult, gateStatus } from '@helix/model';
import type { StoredJob } from '@helix/store';
import {
  describeProof,
  escapeMarkdown,
  inlineCode,
  truncate,
  withoutReferences,
} from '@helix/text';
import { acceptedResult, inReadingOrder, isHidden, withoutLosers } from '../../jobs/graph.ts';
import { describeCost, table, textBlock } from '../../jobs/views/format.ts';
import { jobSummary, proofOf } from '../../jobs/views/job.ts';
import { editTable } from '../../jobs/views/report.ts';

/** GitHub refuses a body of more than 65,536 characters. */
const MAX_BODY = 60_000;
const MAX_SECTION = 25_000;
const MAX_ROWS = 40;
const CELL_LENGTH = 200;
const SECTION_START = /(?=^<!-- helix:\w+ -->)/m;

/** Adds the section of a commit, unless the body has it. What people have written there stays. */
export function withSection(body: string, commit: string, section: string): string {
  const marker = `<!-- helix:${commit} -->`;
  if (body.includes(marker)) return body;
  const parts = [...body.split(SECTION_START), `${marker}\n${section}`].map((it) => it.trim());
  const joined = (): string => parts.filter(Boolean).join('\n\n');
  // The first job's section says what the pull request is for, so those after it make room.
  const kept = parts[0]?.startsWith('<!-- helix:') ? 1 : 2;
  while (joined().length > MAX_BODY && parts.length > kept + 1) parts.splice(kept, 1);
  return joined().length > MAX_BODY ? body : joined();
}

/** Nothing in it can mention a person or close an issue. */
export function describeJob(stored: StoredJob): string {
  const { job_id, title, cost, carried_cost } = jobSummary(stored.job);
  const accepted = acceptedPhases(stored);
  const proof = proofOf(stored);
  const tests = new Set(
    gatesOf(stored).flatMap(({ result }) => (result.details.changed_tests ?? []) as string[]),
  );
  const words = accepted.flatMap((phase) => acceptedResult(phase)?.summary ?? []);
  const earlier =
    carried_cost.tokens > 0
      ? `, after ${describeCost(carried_cost)} in the jobs that it resumes`
      : '';
  const blocks = [
    `## ${escapeMarkdown(title)}`,
    ...[...new Set(words)].slice(-3).map(textBlock),
    proof ? escapeMarkdown(truncate(describeProof(proof), 2000)) : '',
    gateTable(stored),
    tests.size > 0 ? 'Changed tests:' : '',
    someOf([...tests].map((file) => `- ${inlineCode(truncate(file, CELL_LENGTH))}`)).join('\n'),
    `Cost: ${describeCost(cost)}${earlier}. HELIX job \`${job_id}\`.`,
  ].filter(Boolean);
  const edits = editTable(
    accepted.flatMap(({ record }) => record.testEdits ?? []).slice(0, MAX_ROWS),
  );
  const approved = edits.length > 0 ? ['A person approved these changes to tests:', ...edits] : [];
  const whole = blocks.toSpliced(-1, 0, ...approved).join('\n\n');
  return withoutReferences(whole.length > MAX_SECTION ? blocks.join('\n\n') : whole);
}

/** The verdicts on the accepted results, each with a name of its own. */
export function gatesOf(stored: StoredJob): { name: string; result: GateResult }[] {
  const judged = acceptedPhases(stored).filter(({ record }) => record.gates.length > 0);
  const counts = new Map<string, number>();
  return judged.flatMap(({ record: { id, gates, parent }, definition }) =>
    gates.map((result) => {
      const isOnly = judged.length === 1 && (parent === null || definition.isCopy);
      const name = isOnly ? result.gate : `${isHidden(id) ? 'merge' : id}/${result.gate}`;
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      return { name: count === 1 ? name : `${name}-${count}`, result };
    }),
  );
}

function acceptedPhases({ phases }: StoredJob): StoredJob['phases'] {
  return withoutLosers(inReadingOrder(phases)).filter((phase) => acceptedResult(phase));
}

function gateTable(stored: StoredJob): string {
  const cell = (text: string): string =>
    escapeMarkdown(truncate(text.replace(/\s+/g, ' '), CELL_LENGTH));
  const rows = gatesOf(stored).map(({ name, result }) => {
    const { command } = result.details;
    const ran =
      typeof command === 'string'
        ? `${inlineCode(truncate(command, CELL_LENGTH)).replaceAll('|', '\\|')}: `
        : '';
    return [cell(name), gateStatus(result), ran + cell(result.message)];
  });
  if (rows.length === 0) return 'No gate has judged this work.';
  const rest = rows.length > MAX_ROWS ? `\n\nand ${rows.length - MAX_ROWS} more gates` : '';
  return table(['Gate', 'Verdict', 'Evidence'], rows.slice(0, MAX_ROWS)) + rest;
}

function someOf(lines: string[]): string[] {
  const rest = lines.length - MAX_ROWS;
  return rest > 0 ? [...lines.slice(0, MAX_ROWS), `- and ${rest} more`] : lines;
}
