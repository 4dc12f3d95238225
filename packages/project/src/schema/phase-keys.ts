// The keys that every phase may have. A feature declares its own: see `Feature.phaseKeys`.
import { z } from 'zod';
import { allowFatal, bench, benches, preCheck, ssh } from './bench-keys.ts';
import { list, mapping, variableName, variables, words } from './collections.ts';
import { budget, permissions, sandbox } from './policies.ts';
import { section } from './project-keys.ts';
import { count, flag, pattern, phaseId, seconds, text, word } from './scalars.ts';

const input = mapping(
  { files: words.default([]), reference: words.default([]), depends_on: words.optional() },
  { short: 'files' },
);

const output = mapping({ files: words.default([]) }, { short: 'files' }).transform(
  ({ files }) => files,
);

export const secret = variableName.refine(
  (name) => !['HELIX_TOKEN', 'HELIX_REDIS_URL'].includes(name),
  {
    error: "must not name HELIX's own token or Redis address, which no attempt is given",
  },
);

/** Other spellings of keys, each with its first. Only `readPhaseKeys` and the JSON Schemas see them. */
export const OTHER_SPELLINGS: Record<string, string> = {
  gate: 'gates',
  quality_gate: 'gates',
  quality_gates: 'gates',
  max_dynamic_phases: 'max_phases',
};

/** What the earlier HELIX kept below a phase's `config`. */
const SETTINGS = {
  agent: word,
  model: word,
  skills: words,
  max_retries: count(0),
  timeout: seconds,
};

export const PHASE_KEYS = {
  id: phaseId,
  name: text,
  description: text,
  type: word,
  run: word,
  prompt: text,
  template: word,
  agent: word,
  model: word,
  skills: words,
  tools: words,
  permissions,
  depends_on: words,
  input_from: section,
  input,
  output,
  gates: section,
  max_retries: count(0),
  timeout: seconds,
  escalation: words,
  budget,
  rework: word,
  max_reworks: count(0),
  requires_approval: flag,
  optional: flag,
  reviewers: words,
  demo: word,
  env: variables,
  secrets: list(secret),
  sandbox,
  uses: words,
  cache: flag,
  estimated_duration: section,
  pre_check: list(preCheck),
  steps: section,
  ssh,
  bench,
  config: mapping(z.object(SETTINGS).partial().shape),
  benches,
  repeat: count(1, 100_000),
  min_passes: count(1),
  fatal: list(pattern),
  allow_fatal: allowFatal,
  after_dynamic: section,
  estimated_phases: section,
};
