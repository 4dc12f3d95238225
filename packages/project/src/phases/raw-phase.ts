// A list of phases as it is written. Each key is checked alone here, and other spellings of keys
// become the first, so that nothing further in knows them.
import { typeName } from '../config/phase-types.ts';
import { quote } from '../documents/problem.ts';
import type { SourceLocation } from '../documents/source-location.ts';
import { asTyped, isBlank, isMapping, type Mapping } from '../documents/values.ts';
import { describeValue } from '../schema/check.ts';
import { itemsOf, type Keys, type Located, located, readKeys, type Shape } from '../schema/keys.ts';
import { OTHER_SPELLINGS, PHASE_KEYS } from '../schema/phase-keys.ts';
import type { Limits } from '../settings/settings.ts';

/** The keys of `PHASE_KEYS`. Those of the features are there too, and `keysOf` gives their types. */
export type PhaseKeys = Omit<Keys<typeof PHASE_KEYS>, 'gates' | 'depends_on'> & {
  /** Still to be read, since their names depend on the project. */
  gates?: Located<Located<unknown>[]>;
  depends_on?: Located<string>[];
};

/** One item of a list of phases, with its keys checked one by one. */
export interface RawPhase {
  id: string;
  type: string | null;
  keys: PhaseKeys;
  /** As it is written, with the keys that are blank or bad. */
  written: Mapping;
  location: SourceLocation;
  /** It comes from `sub_projects`, and runs after all phases. */
  trails?: true;
}

const EXAMPLE = 'as in "- {id: build, run: make}"';

const GATE_KEYS = [
  'gates',
  ...Object.entries(OTHER_SPELLINGS).flatMap(([other, first]) => (first === 'gates' ? other : [])),
];

/** Every key that a phase may have, in every spelling. */
export function phaseShape(features: readonly { phaseKeys?: Shape }[]): Shape {
  const shape: Shape = { ...PHASE_KEYS };
  for (const { phaseKeys } of features) Object.assign(shape, phaseKeys);
  for (const [other, first] of Object.entries(OTHER_SPELLINGS)) {
    if (shape[first]) shape[other] = shape[first];
  }
  return shape;
}

/** Reads a phase's keys by a `phaseShape`. `name` is what messages call the mapping. */
export function readPhaseKeys(
  shape: Shape,
  written: Mapping,
  location: SourceLocation,
  name: string,
): Pick<RawPhase, 'type' | 'keys'> {
  const given = readKeys(shape, written, location, name);
  const { config, ...own } = given as Keys<typeof PHASE_KEYS>;
  const keys: Mapping = { ...config, ...own };
  for (const [other, first] of Object.entries(OTHER_SPELLINGS)) {
    if (!(other in given)) continue;
    keys[first] ??= given[other];
    delete keys[other];
  }
  // Gates under several spellings all count: a check is never dropped.
  const gateKeys = GATE_KEYS.filter((key) => key in given);
  if (gateKeys[0] !== undefined) {
    const value = gateKeys.flatMap((key) => itemsOf(given[key], location.at(key)));
    keys.gates = { value, location: location.at(gateKeys[0]) };
  }
  const { type, depends_on: dependsOn, input } = given as Keys<typeof PHASE_KEYS>;
  if (dependsOn ?? input?.depends_on) {
    keys.depends_on = [
      ...located(dependsOn, location.at('depends_on')),
      ...located(input?.depends_on, location.at('input', 'depends_on')),
    ];
  }
  return { type: type === undefined ? null : typeName(type), keys };
}

/** The phases in file order. One with a duplicate id is kept, so that its other errors show too. */
export function readRawPhases(
  { value, location }: Located<unknown>,
  shape: Shape,
  limits: Limits,
): RawPhase[] {
  const raws: RawPhase[] = [];
  if (isBlank(value) || (Array.isArray(value) && value.length === 0)) {
    location.error(`there are no phases. List at least one under "phases:", ${EXAMPLE}.`);
  } else if (!Array.isArray(value)) {
    location.error(`phases must be a list, ${EXAMPLE}, but is ${describeValue(value)}.`);
  } else if (value.length > limits.phases) {
    location.error(tooManyPhases(limits));
  } else {
    const nullIds = new Set(value.map(idOf).filter(isBlank).map(asTyped));
    for (const item of located<unknown>(value, location)) {
      const raw = readRawPhase(item, shape, nullIds);
      if (raw) raws.push(raw);
    }
    checkIds(raws);
  }
  return raws;
}

function tooManyPhases({ phases }: Limits): string {
  return (
    `there are more phases than the limit of ${phases}. ` +
    'Split the project, or raise limits.phases in helix.yaml.'
  );
}

function idOf(phase: unknown): unknown {
  return isMapping(phase) ? phase.id : undefined;
}

/** `nullIds` are the ids that YAML reads as no value. They stay text wherever they are named. */
function readRawPhase(
  { value, location }: Located<unknown>,
  shape: Shape,
  nullIds: Set<unknown>,
): RawPhase | null {
  if (!isMapping(value)) {
    location.error(`a phase must be a mapping, ${EXAMPLE}, but is ${describeValue(value)}.`);
    return null;
  }
  const written = { ...value };
  for (const key of ['id', 'depends_on', 'input_from', 'rework']) {
    if (key in value && nullIds.has(asTyped(value[key]))) written[key] = asTyped(value[key]);
  }
  const id = asTyped(written.id);
  const { type, keys } = readPhaseKeys(shape, written, location, 'a phase');
  if (isBlank(id)) location.error(`this phase has no id. Give it one, ${EXAMPLE}.`);
  if (typeof id !== 'string') return null;
  return { id, type, keys, written, location };
}

function checkIds(raws: RawPhase[]): void {
  const byId = new Map<string, RawPhase>();
  const byFolder = new Map<string, RawPhase>();
  for (const raw of raws) {
    const { id } = raw;
    const location = raw.location.at('id');
    const first = byId.get(id);
    if (first) {
      location.error(
        `duplicate id ${quote(id)}: line ${first.location.line} has it too. Rename one of them.`,
      );
      continue;
    }
    const folder = id.normalize().toLowerCase();
    const twin = byFolder.get(folder);
    if (twin) location.warn(`${quote(id)} and ${quote(twin.id)} would share one folder on macOS.`);
    byFolder.set(folder, raw);
    byId.set(id, raw);
  }
}
