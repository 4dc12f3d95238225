import * as z from 'zod';
import { asData, isMapping } from '../documents/values.ts';
import { escapes } from '../globs.ts';
import { list, mapping, words } from '../schema/collections.ts';
import { choice, count, flag, pattern, seconds, switchable, word } from '../schema/scalars.ts';
import { SCORED_ITEMS } from './scored-items.ts';
import { SIZE_OPTIONS } from './size-options.ts';

const files = words.default([]);
const someFiles = words.refine((names) => names.length > 0, { error: 'must name a file' });

const pathOrSchema = z.preprocess(
  asData,
  z.union([z.string(), z.custom<Record<string, unknown>>(isMapping).meta({ type: 'object' })], {
    error: 'must be the name of a file, or a schema',
  }),
);

const folderInTree = word.refine((folder) => !escapes(folder), {
  error: 'must be a folder inside the code, written from its root, such as packages/api',
});

const testNames = z.preprocess(switchable(['**'], []), words);

/** Each gate's options. `timeout` is in seconds; `file` and `files` are globs below `output/`. */
export const GATE_OPTIONS = {
  files_exist: mapping({ files }, { also: { required_files: 'files', file: 'files' } }),
  command: mapping({ command: word, timeout: seconds.optional() }, { also: { run: 'command' } }),
  tests_pass: mapping(
    {
      command: word.optional(),
      /** Where the tests are detected and run, from the root of the code. */
      folder: folderInTree.optional(),
      test_path: word.optional(),
      test: word.optional(),
      min_tests: count(0).optional(),
      junit: word.optional(),
      timeout: seconds.optional(),
      /** Names or globs of the tests, or test files, that may change, go missing or be skipped. */
      allow_test_changes: testNames.default([]),
      allow_failing: choice(['base']).optional(),
      /** Rejects a change unless some test fails without it. */
      prove: flag.optional(),
    },
    { also: { test_command: 'command' } },
  ),
  syntax_check: mapping({ files }, { also: { file_patterns: 'files' } }),
  spec_complete: mapping({ file: word.default('spec.yaml') }),
  files_created: mapping({}),
  docs_complete: mapping({}),
  review_approved: mapping({ file: word.default('review.json') }),
  adr_valid: mapping({
    file: word.optional(),
    format: choice(['helix', 'madr']).default('helix'),
    /** More keys that the front matter must have, such as a meeting's `domain`. */
    front_matter: words.optional(),
  }),
  grep_forbidden: mapping(
    {
      /** JavaScript's regular expressions; a leading `(?i)` ignores letter case. */
      patterns: list(pattern).refine((all) => all.length > 0, { error: 'must have a pattern' }),
      files,
    },
    { also: { pattern: 'patterns', file_patterns: 'files' } },
  ),
  json_schema: mapping({ file: word, schema: pathOrSchema }),
  unchanged: mapping({ files: someFiles, except: choice(['tests']).optional() }),
  review_panel: mapping({}),
  reviewer_verdict: mapping({}),
  prompts_valid: mapping({ files, rules: word.optional() }),
  scored_items: SCORED_ITEMS,
  hil_passed: mapping({ junit: word.optional() }),
  poc_working: mapping({}),
  size: SIZE_OPTIONS,
  ask_person: mapping({ question: word.optional() }),
  list_valid: mapping({ list: word, fields: words.default([]) }),
  escalation_decision: mapping({ skills: words.default([]) }),
};

export type GateType = keyof typeof GATE_OPTIONS;
export type GateOptions = { [Type in GateType]: z.output<(typeof GATE_OPTIONS)[Type]> };
