import * as z from 'zod';
import { list, mapping, words } from './collections.ts';
import { jobBudget, notify, sandbox } from './policies.ts';
import { count, flag, seconds, switchable, text, word } from './scalars.ts';

/** A value that has a reader of its own, which reports on each of its parts. */
export const section = z.unknown();

export const CONFIG_KEYS = {
  agent: word,
  model: word,
  max_retries: count(0),
  timeout_per_phase: seconds,
  max_parallel: count(1),
  parallel: flag,
  fail_fast: flag,
  escalation: words,
  budget: jobBudget,
  sandbox,
  notify: list(notify),
  hidden: words,
};

const IDENTITY_KEYS = { name: word, type: word, description: text };

const identity = mapping(z.object(IDENTITY_KEYS).partial().shape, { short: 'name' });

/** Git would read a leading dash as an option. */
const gitName = word.refine((name) => !name.startsWith('-'), { error: 'must not start with -' });

const repo = mapping(
  {
    path: word.optional(),
    url: gitName.optional(),
    base: gitName.optional(),
    dirty: flag.optional(),
    since: z.preprocess(switchable('', undefined), text.optional()),
    push: z.preprocess(switchable('origin', undefined), gitName.optional()),
    branch: gitName.optional(),
    pull_request: flag.optional(),
  },
  { short: 'path' },
).refine(({ path, url }) => path === undefined || url === undefined, {
  error: 'must have either path or url, not both',
});

/** `setup: false` turns detection off by naming a command that does nothing. */
const setup = z.preprocess(
  switchable({}, 'true'),
  mapping(
    { run: word.optional(), key: words.default([]), copy: words.default([]) },
    { short: 'run' },
  ),
);

/** The top level of `project.yaml`. `phases.yaml` may have the same keys. */
export const PROJECT_KEYS = {
  project: identity,
  config: section,
  repo,
  setup,
  agents: section,
  prices: section,
  gates: section,
  project_type: word,
  requires_request: flag,
  ...IDENTITY_KEYS,
  ...CONFIG_KEYS,
};
