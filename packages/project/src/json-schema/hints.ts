import { INSTALLABLE_AGENTS } from '@helix/model';
import { FEATURES } from '../features/registry.ts';

const FEATURE_HINTS = Object.fromEntries(
  FEATURES.flatMap(({ hints = {} }) => Object.entries(hints)),
);

/** What an editor shows beside a key of a phase. */
export const PHASE_HINTS = {
  ...FEATURE_HINTS,
  id: 'Names the phase, and its folder in phases/.',
  type: 'Picks default gates and a role prompt.',
  run: 'A shell command. Without it, an agent does the phase.',
  prompt: "The agent's instructions. Otherwise the phase's CLAUDE.md has them.",
  template: 'A file of the project or of config/ with the instructions.',
  skills: 'SKILL.md folders that the agent gets.',
  tools: 'Leases a bench that has them all.',
  depends_on: 'If no phase has this key, each depends on the one above it.',
  input_from: 'Globs of the outputs of other phases, which arrive in input/.',
  input: "Paths or globs from the project's root, which arrive in input/.",
  output: 'Globs that must each match a non-empty file in output/.',
  gates: "Checks of the result, in order. They replace the type's defaults.",
  escalation: 'What follows the last retry: consultant, human, or the name of an agent.',
  rework: "An earlier phase that is redone with this one's rejection as feedback.",
  requires_approval: 'After its gates pass, a person must approve the result.',
  optional: 'Its failure fails neither the job nor its dependents.',
  secrets: "Names of the worker's variables to pass on.",
  uses: 'The shared files that it depends on, for --resume. Default: all.',
  cache: 'False: never reuse its result.',
  pre_check: 'Commands that must succeed on the bench first.',
  steps: 'What to do on the bench.',
  benches: 'Several benches by their roles, leased together. A step chooses with "on".',
  repeat: 'How often the test runs on its bench.',
  min_passes: 'How many of those runs must pass. Default: all.',
  fatal: "Regular expressions for more lines of the board's log that mean a crash.",
  allow_fatal: 'Regular expressions for the crashes that the test provokes, or true for all.',
};

/** The same for a key of `project.yaml` or of its `config`. */
export const PROJECT_HINTS = {
  ...FEATURE_HINTS,
  agent: `Default: the first that the worker has of ${INSTALLABLE_AGENTS.join(', ')}.`,
  max_retries: 'Default: 2 for an agent, 0 for a command or a bench.',
  timeout_per_phase: 'Such as 20m. Default: 1h.',
  fail_fast: 'True: the first failed phase ends the job.',
  budget: 'Once it is spent, the job waits for more.',
  sandbox: 'What attempts and gates may reach. A job with an agent is confined by default.',
  notify: 'Who is told when the job waits or ends.',
  hidden: "Shared files that gates see and attempts don't.",
  repo: 'The git repository that the phases work on.',
  requires_request: 'True: it is refused unless it has a request.md or is given --request.',
  setup: 'Prepares a tree, as npm ci does. Default: detected.',
  agents: 'Laid over config/agents.yaml.',
  gates: 'Gates of your own, by name.',
};

/** The same for the keys that only a repository's `.helix.yaml` has. */
export const REPO_HINTS = {
  checks: 'Commands that must pass, for helix do without --check. They run at the root.',
  env: "Variables for commands, the set-up and checks. No vendor's agent program gets them.",
  secrets: "Names of the user's variables to pass on. It needs helix trust.",
  tests: 'Globs of the tests and their data. Default: detected.',
};
