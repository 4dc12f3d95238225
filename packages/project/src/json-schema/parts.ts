import * as z from 'zod';
import type { Mapping } from '../documents/values.ts';
import { CANDIDATE_FORMS } from '../features/candidates/candidates.ts';
import { FEATURES } from '../features/registry.ts';
import { GATE_OPTIONS } from '../gates/options.ts';
import { GATE_NAMES } from '../gates/parse-gate.ts';
import { STEP_OPTIONS } from '../lab/step-options.ts';
import { phaseShape } from '../phases/raw-phase.ts';
import { list, mapping, words } from '../schema/collections.ts';
import type { Shape } from '../schema/keys.ts';
import { OTHER_SPELLINGS } from '../schema/phase-keys.ts';
import { seconds, word } from '../schema/scalars.ts';
import { oldSpelling, toJsonSchema, verbatim } from './convert.ts';
import { PHASE_HINTS } from './hints.ts';

// The loader reads these parts with code of its own, so their zod schemas say nothing about them.

const refer = (name: string): z.ZodType => verbatim({ $ref: `#/definitions/${name}` });
export const gate = refer('gate');
export const steps = z.array(refer('step'));
export const phases = z.array(refer('phase'));

/** A mapping in which every key may be left out. */
export function keys(shape: Shape, hints: Record<string, string> = {}): z.ZodType {
  const schema = toJsonSchema(mapping(z.object(shape).partial().shape));
  for (const [key, property] of Object.entries(schema.properties as Record<string, Mapping>)) {
    if (hints[key]) property.description = hints[key];
  }
  return verbatim(schema);
}

export function byName(value: z.ZodType): z.ZodType {
  return verbatim({ type: 'object', additionalProperties: toJsonSchema(value) });
}

export const DEFINITIONS: Record<string, () => Mapping> = {
  phase: phaseSchema,
  gate: gateSchema,
  step: stepSchema,
};

function phaseSchema(): Mapping {
  const input_from = list(z.union([word, byName(words.nullable())]));
  const { number, agents, rule, command } = CANDIDATE_FORMS;
  const sections = {
    gates: list(gate),
    input_from,
    steps,
    estimated_duration: seconds,
    params: z.union([words, byName(z.unknown())]),
    candidates: z.union([number, agents]),
    pick: z.union([rule, command]),
  };
  const shape = phaseShape([...FEATURES, { phaseKeys: sections }]);
  const schema = toJsonSchema(keys(shape, PHASE_HINTS));
  const properties = schema.properties as Record<string, Mapping>;
  for (const [other, first] of Object.entries(OTHER_SPELLINGS)) {
    Object.assign(properties[other] ?? {}, oldSpelling(first));
  }
  return { ...schema, required: ['id'] };
}

/** Any name passes, and no option is required: the project may define gates and their defaults. */
function gateSchema(): Mapping {
  const name = { anyOf: [{ enum: GATE_NAMES }, { type: 'string' }] };
  const labels = { type: name, name: { type: 'string' }, description: { type: 'string' } };
  const options = GATE_NAMES.map((type) => ({
    if: { properties: { type: { const: type } }, required: ['type'] },
    then: {
      properties: {
        ...(toJsonSchema(GATE_OPTIONS[type]).properties as Mapping),
        ...Object.fromEntries(Object.keys(labels).map((key) => [key, true])),
      },
      additionalProperties: false,
    },
  }));
  return { anyOf: [name, { type: 'object', properties: labels, allOf: options }] };
}

function stepSchema(): Mapping {
  const actions = Object.entries<z.ZodType>(STEP_OPTIONS);
  const bare = actions.filter(([, options]) => options.safeParse({}).success).map(([name]) => name);
  const properties = actions.map(([name, options]) => {
    const schema = toJsonSchema(options);
    return [name, bare.includes(name) ? { anyOf: [schema, { enum: [null, true] }] } : schema];
  });
  const withOptions = {
    type: 'object',
    properties: { ...(Object.fromEntries(properties) as Mapping), on: { type: 'string' } },
    additionalProperties: false,
    if: { required: ['on'] },
    then: { minProperties: 2, maxProperties: 2 },
    else: { minProperties: 1, maxProperties: 1 },
  };
  return { anyOf: [withOptions, { enum: bare }] };
}
