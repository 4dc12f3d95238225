// A review by several reviewers, each with a prompt that must pass the team's rules.
import path from 'node:path';
import type { Panel } from '@helix/model';
import { suggest } from '../../documents/did-you-mean.ts';
import { quote } from '../../documents/problem.ts';
import type { RawPhase } from '../../phases/raw-phase.ts';
import type { Feature, PhaseDraft, PhaseList, Scope } from '../../phases/scope.ts';
import { located } from '../../schema/keys.ts';
import { phaseId } from '../../schema/scalars.ts';
import { CATEGORIES_FILE, readCategories } from './categories.ts';
import type { TextFile } from './config-file.ts';
import { lintPrompts, type Prompt } from './lint-prompts.ts';
import { PROMPTS_FOLDER, readPromptRules, RULES_NAME } from './prompt-rules.ts';

const PROMPT_NAME = /^pr-quality-gate-(.+)\.md$/;
const PANEL_GATE = { name: 'review_panel', type: 'review_panel', options: {} };

export const panel: Feature = { finish: expandPanel };

/** Hands the work of a phase with `reviewers` to them, and has code join their answers. */
function expandPanel({ raw, phase }: PhaseDraft, { scope }: PhaseList): void {
  const { keys, type, location } = raw;
  const { work } = phase;
  if (!keys.reviewers) {
    if (phase.gates.some((gate) => gate.type === PANEL_GATE.type)) {
      location.error('review_panel needs a panel. Add "reviewers: [qa, security, devops]".');
    }
    return;
  }
  if (work?.kind !== 'agent' || type !== 'review' || phase.bench) {
    location
      .key('reviewers')
      .error('reviewers need a phase of type review that has no run, steps or bench.');
    return;
  }
  phase.panel = { work, ...readReviewers(raw, scope) };
  phase.work = null;
  phase.merge = 'panel';
  // Another try would only ask the reviewers until they say yes.
  phase.maxRetries = 0;
  if (!keys.gates) {
    const others = phase.gates.filter((gate) => gate.type !== 'review_approved');
    phase.gates = [PANEL_GATE, ...others];
  }
}

function readReviewers({ keys, location }: RawPhase, scope: Scope): Omit<Panel, 'work'> {
  const { problems } = scope.files.folder;
  const categories = readCategories(ownFile(CATEGORIES_FILE, scope), problems);
  const prompts = new Map<string, Prompt>();
  const names = located(keys.reviewers, location.at('reviewers'));
  if (names.length === 0) location.at('reviewers').error('reviewers is empty. Name at least one.');
  for (const { value: name, location: at } of names) {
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
  return text === null ? null : { file: folder.locationOf(name).file, text };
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
