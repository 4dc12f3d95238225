import type { CategoryRule, FileCategory } from '@helix/model';
import type { Problem } from '../../documents/problem.ts';
import { globMatcher } from '../../globs.ts';
import { words } from '../../schema/collections.ts';
import { readKeys } from '../../schema/keys.ts';
import { section } from '../../schema/project-keys.ts';
import { parseConfig, shippedFile, type TextFile } from './config-file.ts';

export const CATEGORIES_FILE = 'config/file-categories.yaml';

/** In the order in which their patterns are tried. A file that matches none is CODE. */
export const FILE_CATEGORIES: readonly FileCategory[] = [
  'CODE',
  'PROMPT',
  'WORKFLOW',
  'CONFIG',
  'DOCS',
];

export type ChangeType = FileCategory | 'MIXED';

export const PATTERN_KEYS = {
  CODE: words,
  PROMPT: words,
  WORKFLOW: words,
  CONFIG: words,
  DOCS: words,
};

/** A project's own patterns, if it has any, ahead of the shipped ones. */
export function readCategories(own: TextFile | null, problems: Problem[]): CategoryRule[] {
  const shipped = rulesIn(shippedFile(CATEGORIES_FILE), problems);
  const added = own ? rulesIn(own, problems) : [];
  return [
    ...added.filter(({ category }) => category !== 'DOCS'),
    // No pattern for documentation, however wide, may exempt a prompt from review.
    ...shipped.filter(({ category }) => category === 'PROMPT'),
    ...added.filter(({ category }) => category === 'DOCS'),
    ...shipped.filter(({ category }) => category !== 'PROMPT'),
  ];
}

/** Letter case is ignored, as it is by the file systems on which agents look for their files. */
export function classifier(rules: readonly CategoryRule[]): (path: string) => FileCategory {
  const tests = rules.map(({ category, globs }) => ({
    category,
    matches: globMatcher(globs.map((glob) => glob.toLowerCase())),
  }));
  return (path) => tests.find(({ matches }) => matches(path.toLowerCase()))?.category ?? 'CODE';
}

/** A change with no files is MIXED too: nothing shows that it is harmless. */
export function changeTypeOf(categories: readonly FileCategory[]): ChangeType {
  const [only, other] = new Set(categories);
  return only !== undefined && other === undefined ? only : 'MIXED';
}

function rulesIn(source: TextFile, problems: Problem[]): CategoryRule[] {
  const { value, location } = parseConfig(source, problems);
  const { categories } = readKeys({ categories: section }, value, location, 'this file');
  const patterns = readKeys(PATTERN_KEYS, categories, location.at('categories'), 'categories');
  return FILE_CATEGORIES.flatMap((category) => {
    const globs = patterns[category];
    return globs ? [{ category, globs }] : [];
  });
}
