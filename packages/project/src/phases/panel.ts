import path from 'node:path';
import type { Panel } from '@helix/model';
import { quote } from '../documents/problem.ts';
import { suggest } from '../nearest.ts';
import { CATEGORIES_FILE, readCategories } from '../review/categories.ts';
import type { TextFile } from '../review/config-file.ts';
import { lintPrompts, type Prompt } from '../review/lint-prompts.ts';
import { PROMPTS_FOLDER, readPromptRules, RULES_NAME } from '../review/prompt-rules.ts';
import { placed } from '../schema/keys.ts';
import { GATE_KEYS } from '../schema/phase-keys.ts';
import { phaseId } from '../schema/scalars.ts';
import type { Member } from './draft-phase.ts';
import type { Entry } from './entry.ts';
import type { Scope } from './scope.ts';

const PROMPT_NAME = /^pr-quality-gate-(.+)\.md$/;
const PANEL_GATE = { name: 'review_panel', type: 'review_panel', options: {} };

/** Hands the work of a phase with `reviewers` to them, and has code join their answers. */
export function formPanel({ entry, phase }: Member, scope: Scope): void {
  const { keys, type, place } = entry;
  const { work } = phase;
  if (!keys.reviewers) {
    if (phase.gates.some((gate) => gate.type === PANEL_GATE.type)) {
      place.error('review_panel needs a panel. Add "reviewers: [qa, security, devops]".');
    }
    return;
  }
  if (work?.kind !== 'agent' || type !== 'review' || phase.bench) {
    place
      .key('reviewers')
      .error('reviewers need a phase of type review that has no run, steps or bench.');
    return;
  }
  phase.panel = { work, ...readReviewers(entry, scope) };
  phase.work = null;
  phase.merge = 'panel';
  // Another try would only ask the reviewers until they say yes.
  phase.maxRetries = 0;
  if (!GATE_KEYS.some((key) => key in keys)) {
    const others = phase.gates.filter((gate) => gate.type !== 'review_approved');
    phase.gates = [PANEL_GATE, ...others];
  }
}

function readReviewers({ keys, place }: Entry, scope: Scope): Omit<Panel, 'work'> {
  const { problems } = scope.files.folder;
  const categories = readCategories(ownFile(CATEGORIES_FILE, scope), problems);
  const prompts = new Map<string, Prompt>();
  const names = placed(keys.reviewers, place.at('reviewers'));
  if (names.length === 0) place.at('reviewers').error('reviewers is empty. Name at least one.');
  for (const { value: name, place: at } of names) {
    const file = `${PROMPTS_FOLDER}/pr-quality-gate-${name}.md`;
    if (!phaseId.safeParse(name).success) at.error(`${quote(name)} can't be a reviewer's name.`);
    else if (prompts.has(name)) at.error(`reviewer ${quote(name)} is named twice. Remove one.`);
    else {
      const own = ownFile(file, scope);
      const prompt = own ? { ...own, categories } : shippedPrompt(file, scope);
      const advice = prompt ? '' : suggest(name, knownReviewers(scope));
      if (prompt) prompts.set(name, prompt);
      else at.error(`reviewer ${quote(name)} has no prompt. Write ${file}.${advice}`);
    }
  }

  const rules = readPromptRules(ownFile(`${PROMPTS_FOLDER}/${RULES_NAME}`, scope), problems);
  for (const { file, line, rule, message } of lintPrompts([...prompts.values()], rules)) {
    const refusal = `a panel refuses this prompt (${rule}). ${message}`;
    problems.push({ severity: 'error', file, line, column: 1, message: refusal });
  }
  const reviewers = [...prompts].map(([name, { text }]) => ({ name, prompt: text.trim() }));
  return { reviewers, categories };
}

function ownFile(name: string, { files: { folder } }: Scope): TextFile | null {
  const text = folder.readText(name);
  return text === null ? null : { file: folder.placeOf(name).file, text };
}

/** Its examples were written for the shipped patterns, whatever the project has added to them. */
function shippedPrompt(name: string, { installation }: Scope): Prompt | null {
  const text = installation.readText(name);
  if (text === null) return null;
  return { file: path.join(installation.root, name), text, categories: readCategories(null, []) };
}

function knownReviewers({ files, installation }: Scope): string[] {
  return [files.folder, installation]
    .flatMap((folder) => folder.list(PROMPTS_FOLDER))
    .flatMap(({ name }) => PROMPT_NAME.exec(name)?.[1] ?? []);
}
