// Which parts of a `.helix.yaml` need trust. Every list here names what is allowed, so that a key
// or a gate that is added to HELIX is guarded until somebody has thought about it.
import type { GateSpec } from '@helix/model';
import { readNamedGates } from '../../config/phase-types.ts';
import type { RepoSettings } from '../../config/repo-settings.ts';
import type { SourceLocation } from '../../documents/source-location.ts';
import { asLosslessData } from '../../documents/values.ts';
import type { GateType } from '../../gates/options.ts';
import { shippedGate } from '../../gates/parse-gate.ts';
import { CONFIG_KEYS } from '../../schema/project-keys.ts';

export interface GuardedKey {
  /** Such as `agents` or `setup.copy`. */
  key: string;
  value: unknown;
  location: SourceLocation;
}

const OPEN_KEYS = ['checks', 'tests', 'hidden', 'max_retries', 'timeout_per_phase'];
const OPEN_SETUP_KEYS = ['run', 'key'];

/** These only read files or run a command. Others call agents, or stand for a person. */
const OPEN_GATE_TYPES: readonly string[] = [
  'command',
  'tests_pass',
  'files_exist',
  'syntax_check',
  'grep_forbidden',
  'json_schema',
  'unchanged',
  'spec_complete',
  'files_created',
  'docs_complete',
  'adr_valid',
  'prompts_valid',
] satisfies GateType[];

/** They say how the tests are run, as the repository's own manifest does anyway. */
const OPEN_TEST_OPTIONS = ['command', 'junit', 'timeout'];

/** The first two load code into the program that makes the sandbox. The last steers HELIX. */
const GUARDED_VARIABLE = /^(LD_|GCONV_PATH$|HELIX_)/;

/** Sorted by key. */
export function guardedKeys(settings: RepoSettings): GuardedKey[] {
  const { setup = {}, env = {}, gates, ...others } = settings.keys;
  const named = readNamedGates([{ value: gates, location: settings.locationOf('gates') }]);
  const inside = <Value>(
    section: 'setup' | 'env' | 'gates',
    values: Record<string, Value>,
    isOpen: (name: string, value: Value) => boolean,
  ): GuardedKey[] =>
    Object.entries(values)
      .filter(([name, value]) => !isOpen(name, value))
      .map(([name, value]) => ({
        key: `${section}.${name}`,
        value,
        location: settings.locationOf(section).key(name),
      }));
  return [
    ...(Object.keys(others) as (keyof typeof others)[])
      .filter((key) => !OPEN_KEYS.includes(key))
      .map((key) => ({
        key: key in CONFIG_KEYS ? `config.${key}` : key,
        value: others[key],
        location: settings.locationOf(key).key(),
      })),
    ...inside('setup', setup, (name, value) => OPEN_SETUP_KEYS.includes(name) || isEmpty(value)),
    ...inside('env', env, (name) => !GUARDED_VARIABLE.test(name)),
    // A gate is shown as it resolves, since it may build on one that needs no trust.
    ...inside('gates', named, (name, gate) => gate === null || isOpenGate(name, gate)),
  ]
    .map((guarded) => ({ ...guarded, value: asLosslessData(guarded.value) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1));
}

/** Under a shipped name, a gate replaces or weakens one that the user's own project asks for. */
function isOpenGate(name: string, { type, options }: GateSpec): boolean {
  const shipped = shippedGate(name)?.type;
  if (shipped === undefined) return OPEN_GATE_TYPES.includes(type);
  if (shipped !== 'tests_pass' || type !== shipped) return false;
  return Object.entries(options).every(
    ([option, value]) =>
      OPEN_TEST_OPTIONS.includes(option) ||
      isEmpty(value) ||
      (option === 'min_tests' && value !== 0),
  );
}

function isEmpty(value: unknown): boolean {
  return Array.isArray(value) && value.length === 0;
}
