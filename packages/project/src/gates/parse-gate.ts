// Reads a gate as users write it. This is the only place that knows the gates' other names.
import type { GateSpec } from '@helix/model';
import type * as z from 'zod';
import { suggest } from '../documents/did-you-mean.ts';
import { type Problem, quote } from '../documents/problem.ts';
import { SourceLocation } from '../documents/source-location.ts';
import { asTyped, getKey, isMapping, type Mapping } from '../documents/values.ts';
import { escapes, outputGlob } from '../globs.ts';
import { check } from '../schema/check.ts';
import { itemsOf } from '../schema/keys.ts';
import { GATE_OPTIONS, type GateType } from './options.ts';

const OTHER_NAMES: Record<string, GateType> = {
  file_exists: 'files_exist',
  health_check: 'command',
  python_syntax: 'syntax_check',
  qg1_spec_complete: 'spec_complete',
  qg2_files_created: 'files_created',
  qg2b_syntax_check: 'syntax_check',
  qg3_review_approved: 'review_approved',
  qg4_docs_complete: 'docs_complete',
};

/** Old names that ask a person, unless the project defines them. */
const OPEN_GATE_NAMES = ['deploy_success', 'integration_pass'];

/** How a command starts, and a test's name does not: "make test" does, "make a request" does not. */
const TEST_COMMAND = new RegExp(
  `^(?:\\w+=\\S* +)*(?:${[
    String.raw`(?:py\.?test|jest|vitest|mocha|ctest|tox|bats|npx)(?: |$)`,
    String.raw`(?:npm|pnpm|yarn|bun|deno|go|cargo|make|uv|poetry|mvn|gradle|dotnet) +(?:test|run|check|-)`,
    String.raw`(?:python[\d.]*|node|bash|sh) +(?:-|\S+\.\w+)`,
    String.raw`(?:\./|\S*bin/)\S+ +\S`,
    String.raw`\./\S+\.sh$`,
    String.raw`cd +\S+ *&&`,
  ].join('|')})`,
);

/** The gates that users can name, in their first spelling. */
export const GATE_NAMES = (Object.keys(GATE_OPTIONS) as GateType[]).filter(
  (type) => !['escalation_decision', 'reviewer_verdict', 'list_valid'].includes(type),
);

/** Gates that read the code so far, even on a phase that has no agent and no type. */
export const TREE_GATES: ReadonlySet<string> = new Set<GateType>([
  'tests_pass',
  'files_created',
  'docs_complete',
  'unchanged',
  'poc_working',
]);

/** A project's own gates. One whose definition has errors is null. */
export type NamedGates = Readonly<Record<string, GateSpec | null>>;

/** Reads a gate that comes from no file: a name, or `{type, …}`. Null if there are errors. */
export function parseGate(nameOrObject: unknown): { gate: GateSpec | null; problems: Problem[] } {
  const problems: Problem[] = [];
  const location = SourceLocation.of('gate', problems);
  const gate = readGate(nameOrObject, location, {});
  return { gate: gate && withOutputNames(gate, location), problems };
}

/** Reads a name or `{type, …}`, and reports what is wrong with it. */
export function readGate(
  value: unknown,
  location: SourceLocation,
  named: NamedGates,
): GateSpec | null {
  const { type, name, description: _forPeople, ...options } = spelledOut(value);
  const typed = asTyped(type ?? name);
  if (typeof typed !== 'string') {
    location.error(
      'a gate is a name, or a mapping with a type, as in {type: command, command: …}.',
    );
    return null;
  }
  const base = resolve(typed, named);
  if (base === undefined) {
    const known = [...GATE_NAMES, ...Object.keys(named)];
    location.at('type').error(`there is no gate ${quote(typed)}.${suggest(typed, known)}`);
  }
  if (!base) return null;
  const schema: z.ZodType<Mapping> = GATE_OPTIONS[base.type as GateType];
  const checked = check(
    schema,
    { ...base.options, ...withTestAsCommand(base.type, options) },
    location,
    base.name,
  );
  const label = type === undefined ? undefined : asTyped(name);
  if (!checked) return null;
  return { name: typeof label === 'string' ? label : base.name, type: base.type, options: checked };
}

/** Reads a list of gates, or one alone, leaving out those that have errors. */
export function readGates(value: unknown, location: SourceLocation, named: NamedGates): GateSpec[] {
  return itemsOf(value, location).flatMap(
    (item) => readGate(item.value, item.location, named) ?? [],
  );
}

/** The gate with its file names as globs below the phase's `output/`. */
export function withOutputNames(
  gate: GateSpec,
  location: SourceLocation,
  phaseId?: string,
): GateSpec {
  const { file, files } = gate.options as { file?: string; files?: string[] };
  const below = (name: string): string => {
    const glob = outputGlob(name, phaseId);
    if (escapes(glob))
      location.error(`${gate.name} names ${quote(name)}, which is outside output/.`);
    return glob;
  };
  const names = { ...(file && { file: below(file) }), ...(files && { files: files.map(below) }) };
  return { ...gate, options: { ...gate.options, ...names } };
}

/** The earlier HELIX's projects have a whole command under `test`, and run it at the code's root. */
function withTestAsCommand(type: string, options: Mapping): Mapping {
  const { test: command, ...others } = options;
  const hasCommand = ['command', 'test_command', 'run'].some((key) => key in options);
  if (typeof command !== 'string' || hasCommand) return options;
  if (type === 'command') return { ...others, command };
  const isCommand = type === 'tests_pass' && TEST_COMMAND.test(command.trim());
  return isCommand ? { folder: '.', ...others, command } : options;
}

function spelledOut(value: unknown): Mapping {
  if (!isMapping(value)) return { type: value };
  const isCommand = Object.hasOwn(value, 'command') && value.type === undefined;
  return isCommand ? { ...value, type: 'command' } : value;
}

function resolve(name: string, named: NamedGates): GateSpec | null | undefined {
  const own = getKey(named, name);
  return own === undefined ? shippedGate(name) : own;
}

/** What a name means unless a project defines it. */
export function shippedGate(name: string): GateSpec | undefined {
  const type = builtInGate(name);
  if (type) return { name: type, type, options: {} };
  const open = OPEN_GATE_NAMES.find((old) => old === name.toLowerCase());
  return open === undefined ? undefined : { name: open, type: 'ask_person', options: {} };
}

export function builtInGate(name: string): GateType | undefined {
  const lowered = name.trim().toLowerCase();
  return GATE_NAMES.find((type) => type === lowered) ?? getKey(OTHER_NAMES, lowered);
}
