import type * as z from 'zod';
import { type Problem, quote } from '../../documents/problem.ts';
import { asData } from '../../documents/values.ts';
import { check } from '../../schema/check.ts';
import { list, mapping, words } from '../../schema/collections.ts';
import { entriesOf, readKeys } from '../../schema/keys.ts';
import { section } from '../../schema/project-keys.ts';
import { flag, pattern, word } from '../../schema/scalars.ts';
import { parseConfig, shippedFile, type TextFile } from './config-file.ts';

export const PROMPTS_FOLDER = 'config/prompts';
export const RULES_NAME = 'rules.yaml';

export const RULE = mapping({
  message: word,
  /** Headings that must be there, each with some text below it. */
  sections: words.default([]),
  /** Narrows the checks below to this section. */
  section: word.optional(),
  /** Each must match a paragraph, an item or a row. `what` is what a finding calls it. */
  require: list(mapping({ pattern, what: word.optional() }, { short: 'pattern' })).default([]),
  forbid: list(pattern).default([]),
  /** The section lists the classifier's categories, with examples that it agrees with. */
  categories: flag.default(false),
  /** What this finds in one prompt, it must find in all. */
  same: pattern.optional(),
});

export type PromptRule = z.output<typeof RULE> & { id: string };

export interface PromptRules {
  /** Globs of the file names that the rules are meant for. */
  files: string[];
  /** The prompts that a folder must have, and whether the team's own rules say so. */
  required: { names: string[]; isOwn: boolean };
  rules: PromptRule[];
}

export const FILE_KEYS = { files: words, required: words, shipped_rules: flag, rules: section };

/** The shipped rules, with a team's own laid over them by id. */
export function readPromptRules(own: TextFile | null, problems: Problem[]): PromptRules {
  const rules = new Map<string, PromptRule>();
  let files: string[] = [];
  let required: PromptRules['required'] = { names: [], isOwn: false };
  for (const source of [shippedFile(`${PROMPTS_FOLDER}/${RULES_NAME}`), ...(own ? [own] : [])]) {
    const { value, location } = parseConfig(source, problems);
    const keys = readKeys(FILE_KEYS, value, location, 'this file');
    files = keys.files ?? files;
    // A team that lints other files, or by other rules, has no use for the shipped list.
    if (keys.required ?? keys.files ?? keys.shipped_rules === false) {
      required = { names: keys.required ?? [], isOwn: source === own };
    }
    if (keys.shipped_rules === false) rules.clear();
    for (const [id, written] of entriesOf(keys.rules, location.at('rules'), 'rules')) {
      const at = location.at('rules', id);
      if (flag.safeParse(asData(written)).data === false) {
        if (!rules.delete(id)) at.warn(`there is no rule ${quote(id)} to turn off.`);
        continue;
      }
      const rule = check(RULE, written, at, id);
      if (rule && canFire(rule)) rules.set(id, { ...rule, id });
      else if (rule) at.error(`rule ${quote(id)} checks nothing. Give it sections or require.`);
    }
  }
  return { files, required, rules: [...rules.values()] };
}

function canFire(rule: z.output<typeof RULE>): boolean {
  const listed = rule.sections.length + rule.require.length + rule.forbid.length;
  return listed > 0 || rule.categories || rule.same !== undefined;
}
