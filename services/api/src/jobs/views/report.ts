import { asWritten, instructionsOf, gateStatus, type TestEdit } from '@helix/model';
import { ownCondition } from '@helix/project';
import type { StoredJob } from '@helix/store';
import { describeProof, escapeMarkdown, inlineCode, truncate } from '@helix/text';
import {
  acceptedResult,
  inReadingOrder,
  isHidden,
  type StoredPhase,
  withoutLosers,
} from '../graph.ts';
import type { Change } from './changes.ts';
import { describeCost, table, textBlock } from './format.ts';
import { jobSummary, phaseView, proofOf, resultOnShow, shownPhases } from './job.ts';
import { branchOf, repoOf } from './result.ts';

// GitHub refuses a pull request whose description has more than 65,536 characters.
const MAX_CHANGES = 200;

/** Markdown for a pull request. `changes` is null if nothing was accepted. */
export function reportOf(stored: StoredJob, changes: Change[] | null): string {
  const sections = [
    [`# ${escapeMarkdown(jobSummary(stored.job).title)}`, ...summary(stored)],
    ['## What was asked', ...requests(stored)],
    ['## What the agent says', ...closingWords(stored)],
    ['## Parameters', ...parameters(stored)],
    ['## What changed', changeList(changes ?? [])],
    ['## Phases', phaseTable(stored), ...choices(stored)],
    ['## Evidence', ...evidence(stored)],
    ['## Warnings', ...stored.job.warnings.map((warning) => `- ${escapeMarkdown(warning)}`)],
  ];
  const filled = sections.filter((section) => section.length > 1);
  return `${filled.flat().join('\n\n')}\n`;
}

function summary(stored: StoredJob): string[] {
  const { job_id, project, title, status, error, cost, carried_cost } = jobSummary(stored.job);
  const [base, branch] = [repoOf(stored)?.base.id, branchOf(stored)];
  const proof = proofOf(stored);
  const facts = [
    `- Job: \`${job_id}\`, ${status}`,
    title !== project && `- Project: ${escapeMarkdown(project)}`,
    branch && `- Branch: \`${branch}\``,
    base && `- Base: \`${base}\``,
    proof && `- ${escapeMarkdown(describeProof(proof))}`,
    `- Cost: ${describeCost(cost)}`,
    carried_cost.tokens > 0 && `- Cost of the jobs that it resumes: ${describeCost(carried_cost)}`,
  ];
  return [facts.filter(Boolean).join('\n'), ...(error ? [textBlock(error)] : [])];
}

function requests({ plan, phases }: StoredJob): string[] {
  const asked = phases
    .filter(({ record }) => record.parent === null && !isHidden(record.id))
    .flatMap(({ definition }) => {
      const phase = asWritten(definition);
      const { work } = phase;
      if (work?.kind !== 'agent') return [];
      return work.request.trim() || instructionsOf(phase);
    });
  const texts = new Set([plan.description, ...asked].map((text) => text.trim()));
  return [...texts].filter(Boolean).map(textBlock);
}

function closingWords(stored: StoredJob): string[] {
  const said = shownPhases(stored).flatMap((phase) => {
    const { summary: words } = resultOnShow(phase) ?? {};
    return words ? { id: phase.record.id, words } : [];
  });
  return said.flatMap(({ id, words }) => [
    ...(said.length > 1 ? [`### ${escapeMarkdown(id)}`] : []),
    textBlock(words),
  ]);
}

function parameters({ plan: { params = [] } }: StoredJob): string[] {
  const lines = params.map(
    ({ name, value }) => `- ${inlineCode(name)}: ${codeLine(JSON.stringify(value))}`,
  );
  return lines.length > 0 ? [lines.join('\n')] : [];
}

/** What the conditions said, and which candidates won. */
function choices(stored: StoredJob): string[] {
  const lines = shownPhases(stored).flatMap((phase) => {
    const { id, stage } = phase.record;
    const when = ownCondition(phase.definition);
    const winner = acceptedResult(phase)?.choice?.winner;
    const outcome = stage.name === 'skipped' ? ', and was skipped' : '';
    return [
      ...(when === undefined
        ? []
        : [`- ${inlineCode(id)} runs only when ${codeLine(when)}${outcome}.`]),
      ...(winner === undefined
        ? []
        : [`- ${inlineCode(id)} has the result of ${inlineCode(winner)}.`]),
    ];
  });
  return lines.length > 0 ? [lines.join('\n')] : [];
}

function codeLine(text: string): string {
  return inlineCode(truncate(text.trim().replace(/\s+/g, ' '), 300));
}

function changeList(changes: Change[]): string {
  if (changes.length === 0) return 'Nothing.';
  const lines = changes
    .slice(0, MAX_CHANGES)
    .map(({ path, status }) => `- ${status} ${inlineCode(path)}`);
  if (changes.length > MAX_CHANGES) lines.push(`- and ${changes.length - MAX_CHANGES} more files`);
  return lines.join('\n');
}

function phaseTable(stored: StoredJob): string {
  const rows = shownPhases(stored).map((phase) => {
    const view = phaseView(stored, phase);
    const status = view.reused ? `${view.status} (reused)` : view.status;
    const model = escapeMarkdown(view.model_used ?? '');
    return [escapeMarkdown(view.phase_id), status, view.attempts, model, describeCost(view.cost)];
  });
  return table(['Phase', 'Status', 'Attempts', 'Model', 'Cost'], rows);
}

function evidence({ phases }: StoredJob): string[] {
  const judged = withoutLosers(inReadingOrder(phases)).filter(
    ({ record }) => record.gates.length > 0,
  );
  return judged.length > 0 ? judged.flatMap(verdicts) : ['No gate has judged this work.'];
}

function verdicts({ definition, record }: StoredPhase): string[] {
  const title = isHidden(record.id) ? definition.name : record.id;
  const results = record.gates.flatMap((result) => {
    const { gate, message, details } = result;
    const status = gateStatus(result);
    const shown = Object.keys(details).length > 0 ? [JSON.stringify(details, null, 2)] : [];
    const text = [message, ...shown].join('\n').trim();
    return [
      `${inlineCode(gate)} ${status === 'passed' ? status : `**${status}**`}`,
      ...(text ? [textBlock(text)] : []),
    ];
  });
  return [`### ${escapeMarkdown(title)}`, ...results, ...editTable(record.testEdits ?? [])];
}

export function editTable(edits: TestEdit[]): string[] {
  const cell = (text: string): string =>
    text
      .split('\n')
      .map((line) => line.trim() && inlineCode(line.trim()).replaceAll('|', '\\|'))
      .join('<br>');
  const rows = edits.map(({ file, line, before, after }) =>
    [`${file}:${line}`, before, after].map(cell),
  );
  return rows.length > 0 ? [table(['Changed test', 'Before', 'After'], rows)] : [];
}
