import path from 'node:path';
import type { CategoryRule } from '@helix/model';
import { globMatcher } from '../../globs.ts';
import { toRegExp } from '../../schema/scalars.ts';
import { classifier, FILE_CATEGORIES } from './categories.ts';
import type { TextFile } from './config-file.ts';
import {
  blocksOf,
  findSection,
  hasContent,
  type Passage,
  wholePrompt,
  statementsOf,
} from './prompt-outline.ts';
import { type PromptRule, type PromptRules, RULES_NAME } from './prompt-rules.ts';

export interface Prompt extends TextFile {
  /** The patterns that its examples must agree with. */
  categories: readonly CategoryRule[];
}

export interface PromptFinding {
  file: string;
  line: number;
  rule: string;
  message: string;
}

interface Violation {
  line: number;
  what: string;
  /** The section that the prompt lacks, if that is what is wrong. */
  section?: string;
}

interface Subject extends Prompt {
  whole: Passage;
}

/** Checks the structure of prompts. It can't tell how a model will act on them. */
export function lintPrompts(prompts: readonly Prompt[], { rules }: PromptRules): PromptFinding[] {
  const subjects = prompts.map((prompt) => ({ ...prompt, whole: wholePrompt(prompt.text) }));
  return subjects.flatMap((subject) => {
    // Many rules may need one section, and only the first says that it is missing.
    const lacking = new Set<string>();
    const isNew = ({ section }: Violation): boolean => {
      if (section === undefined) return true;
      const isFirst = !lacking.has(section);
      lacking.add(section);
      return isFirst;
    };
    return rules
      .flatMap((rule) =>
        violationsOf(subject, rule, subjects)
          .filter(isNew)
          .map(({ line, what }) => ({
            file: subject.file,
            line,
            rule: rule.id,
            message: `${what}. ${rule.message.trim()}`,
          })),
      )
      .sort((a, b) => a.line - b.line);
  });
}

export function formatFinding({ file, line, rule, message }: PromptFinding): string {
  return `${file}:${line} ${rule}: ${message}`;
}

/** A finding for each required prompt that is not among the names of a folder's files. */
export function missingPrompts(
  folder: string,
  names: readonly string[],
  required: readonly string[],
): PromptFinding[] {
  return required
    .filter((name) => !names.includes(name))
    .map((name) => ({
      file: path.join(folder, name),
      line: 1,
      rule: 'required-prompts',
      message: `There is no such file. Write it, or list the prompts that you need under "required" in ${RULES_NAME}.`,
    }));
}

/** The files that the rules name, or if there are none, all Markdown but a README. */
export function choosePrompts(paths: readonly string[], { files }: PromptRules): string[] {
  const isNamed = globMatcher(files);
  const named = paths.filter((file) => isNamed(path.posix.basename(file)));
  if (named.length > 0) return named;
  return paths.filter((file) => /\.md$/i.test(file) && !/(^|\/)readme\.md$/i.test(file));
}

function violationsOf(subject: Subject, rule: PromptRule, all: readonly Subject[]): Violation[] {
  const errors = rule.sections.flatMap((title) => sectionViolations(subject.whole, title));
  const scope = scopeOf(subject, rule);
  if (!scope) return [...errors, ...sectionViolations(subject.whole, rule.section ?? '')];
  return [
    ...errors,
    ...unmet(scope, rule.require),
    ...rule.forbid.flatMap((source) => forbidden(scope, source)),
    ...(rule.categories ? categoryViolations(scope, subject.categories) : []),
    ...strayTerms(subject, rule, all),
  ];
}

function scopeOf({ whole }: Subject, { section }: PromptRule): Passage | null {
  return section === undefined ? whole : findSection(whole, section);
}

function sectionViolations(prompt: Passage, title: string): Violation[] {
  const found = findSection(prompt, title);
  if (found) {
    return hasContent(found) ? [] : [{ line: found.line, what: `The section "${title}" is empty` }];
  }
  const outer = title.slice(0, Math.max(title.lastIndexOf('>'), 0)).trim();
  if (outer !== '' && !findSection(prompt, outer)) return sectionViolations(prompt, outer);
  return [{ line: 1, what: `There is no section "${title}"`, section: title.toLowerCase() }];
}

function unmet(scope: Passage, requirements: PromptRule['require']): Violation[] {
  const statements = statementsOf(scope);
  return requirements.flatMap(({ pattern, what }, index) => {
    const wanted = toRegExp(pattern);
    if (statements.some((text) => wanted.test(text))) return [];
    const usual =
      requirements.length > 1 ? `Requirement ${index + 1} of the rule` : 'What the rule asks for';
    return [{ line: scope.line, what: `${what ?? usual} is missing here` }];
  });
}

function forbidden(scope: Passage, source: string): Violation[] {
  const unwanted = toRegExp(source);
  return blocksOf(scope).flatMap(({ line, text }) => {
    const [found] = unwanted.exec(text) ?? [];
    if (found === undefined) return [];
    const exact = scope.lines.find((it) => it.number >= line && it.text.includes(found));
    return [{ line: exact?.number ?? line, what: `It says "${found}"` }];
  });
}

/** A row or an item that starts with a word in capitals defines that category. */
function categoryViolations(scope: Passage, categories: readonly CategoryRule[]): Violation[] {
  const classify = classifier(categories);
  const missing = new Set<string>(FILE_CATEGORIES);
  const errors: Violation[] = [];
  for (const { line, text } of blocksOf(scope)) {
    const [start, name = ''] = /^[|*+-]\s*[*`]*([A-Z][A-Z_]+)[*`]*\s*[|:]/.exec(text) ?? [];
    if (start === undefined || name === 'MIXED') continue;
    missing.delete(name);
    if (!FILE_CATEGORIES.some((known) => known === name)) {
      errors.push({ line, what: `The classifier has no category ${name}` });
      continue;
    }
    for (const { shown, paths } of examplesIn(text.slice(start.length))) {
      const found = paths.map((it) => classify(it.replace(/\*+/g, 'x').replace(/\/$/, '/x')));
      if (!found.some((it) => it === name))
        errors.push({ line, what: `${shown} is ${found[0]}, not ${name}` });
    }
  }
  const left = [...missing].map((name) => `The category ${name} is not listed`);
  return [...errors, ...left.map((what) => ({ line: scope.line, what }))];
}

/**
 * The patterns in backticks, each with the paths that it may mean. In "`*.sh`, `*.yml` in `ci/`" the
 * folder is no example itself: it belongs to the pattern before it, and perhaps to earlier ones too.
 */
function examplesIn(text: string): { shown: string; paths: string[] }[] {
  const examples: { shown: string; paths: string[] }[] = [];
  for (const [, place, name = ''] of text.matchAll(
    /(\b(?:in|under|inside|below|within) +)?`([^`\s]+)`/g,
  )) {
    const last = examples.at(-1);
    if (place === undefined || !last) {
      examples.push({ shown: name, paths: [name] });
      continue;
    }
    const inFolder = (pattern: string): string => path.posix.join(name, pattern);
    for (const { shown, paths } of examples.slice(0, -1)) paths.push(inFolder(shown));
    last.shown = inFolder(last.shown);
    last.paths = [last.shown];
  }
  return examples;
}

function strayTerms(subject: Subject, rule: PromptRule, all: readonly Subject[]): Violation[] {
  if (rule.same === undefined) return [];
  const finder = toRegExp(rule.same, 'g');
  const termsOf = (prompt: Subject): Violation[] =>
    (scopeOf(prompt, rule)?.lines ?? []).flatMap(({ number, text }) =>
      [...text.matchAll(finder)].map(([whole, term]) => ({ line: number, what: term ?? whole })),
    );
  const others = all
    .filter((other) => other !== subject && scopeOf(other, rule))
    .map((other) => ({ file: other.file, terms: new Set(termsOf(other).map(({ what }) => what)) }));
  return termsOf(subject).flatMap(({ line, what }) => {
    const lacking = others.find(({ terms }) => !terms.has(what));
    return lacking ? [{ line, what: `${path.basename(lacking.file)} has no "${what}"` }] : [];
  });
}
