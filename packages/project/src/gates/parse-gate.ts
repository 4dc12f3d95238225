import type * as z from 'zod';
import type { GateSpec } from '@helix/model';
import { Place } from '../documents/place.ts';
import { type Problem, quote } from '../documents/problem.ts';
import { asTyped, getKey, isMapping, type Mapping } from '../documents/values.ts';
import { escapes, outputGlob } from '../globs.ts';
import { suggest } from '../nearest.ts';
import { check } from '../schema/check.ts';
import { itemsOf } from '../schema/keys.ts';
import { builtInGate, GATE_NAMES, OPEN_GATE_NAMES } from './names.ts';
import { GATE_OPTIONS, type GateType } from './options.ts';

/** A project's own gates. One whose definition has errors is null. */
export type NamedGates = Readonly<Record<string, GateSpec | null>>;

/** Reads a gate that comes from no file: a name, or `{type, …}`. Null if there are errors. */
export function parseGate(nameOrObject: unknown): { gate: GateSpec | null; problems: Problem[] } {
  const problems: Problem[] = [];
  const place = Place.of('gate', problems);
  const gate = readGate(nameOrObject, place, {});
  return { gate: gate && withOutputNames(gate, place), problems };
}

/** Reads a name or `{type, …}`, and reports what is wrong with it. */
export function readGate(value: unknown, place: Place, named: NamedGates): GateSpec | null {
  const { type, name, description: _forPeople, ...options } = spelledOut(value);
  const typed = asTyped(type ?? name);
  if (typeof typed !== 'string') {
    place.error('a gate is a name, or a mapping with a type, as in {type: command, command: …}.');
    return null;
  }
  const base = resolve(typed, named);
  if (base === undefined) {
    const known = [...GATE_NAMES, ...Object.keys(named)];
    place.at('type').error(`there is no gate ${quote(typed)}.${suggest(typed, known)}`);
  }
  if (!base) return null;
  const schema: z.ZodType<Mapping> = GATE_OPTIONS[base.type as GateType];
  const checked = check(schema, { ...base.options, ...options }, place, base.name);
  const label = type === undefined ? undefined : asTyped(name);
  if (!checked) return null;
  return { name: typeof label === 'string' ? label : base.name, type: base.type, options: checked };
}

/** Reads a list of gates, or one alone, leaving out those that have errors. */
export function readGates(value: unknown, place: Place, named: NamedGates): GateSpec[] {
  return itemsOf(value, place).flatMap((item) => readGate(item.value, item.place, named) ?? []);
}

/** The gate with its file names as globs below the phase's `output/`. */
export function withOutputNames(gate: GateSpec, place: Place, phaseId?: string): GateSpec {
  const { file, files } = gate.options as { file?: string; files?: string[] };
  const below = (name: string): string => {
    const glob = outputGlob(name, phaseId);
    if (escapes(glob)) place.error(`${gate.name} names ${quote(name)}, which is outside output/.`);
    return glob;
  };
  const names = { ...(file && { file: below(file) }), ...(files && { files: files.map(below) }) };
  return { ...gate, options: { ...gate.options, ...names } };
}

function spelledOut(value: unknown): Mapping {
  if (!isMapping(value)) return { type: value };
  const isCommand = Object.hasOwn(value, 'command') && value.type === undefined;
  return isCommand ? { ...value, type: 'command' } : value;
}

function resolve(name: string, named: NamedGates): GateSpec | null | undefined {
  const own = getKey(named, name);
  if (own !== undefined) return own;
  const type = builtInGate(name);
  if (type) return { name: type, type, options: {} };
  const open = OPEN_GATE_NAMES.find((old) => old === name.toLowerCase());
  return open === undefined ? undefined : { name: open, type: 'ask_person', options: {} };
}
