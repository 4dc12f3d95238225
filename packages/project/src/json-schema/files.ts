import * as z from 'zod';
import { AGENT_KEYS, price } from '../config/agents.ts';
import { DOMAIN_KEYS } from '../config/domains.ts';
import { DECLARATION } from '../config/params.ts';
import { TYPE_KEYS } from '../config/phase-types.ts';
import { REPO_KEYS } from '../config/repo-settings.ts';
import type { Mapping } from '../documents/values.ts';
import { PATTERN_KEYS } from '../features/panel/categories.ts';
import { FILE_KEYS, RULE } from '../features/panel/prompt-rules.ts';
import { INVENTORY } from '../lab/inventory.ts';
import { PROJECT_SHAPE } from '../load/open-project.ts';
import { list, words } from '../schema/collections.ts';
import { CONFIG_KEYS } from '../schema/project-keys.ts';
import { word } from '../schema/scalars.ts';
import { type Field, FIELDS, FORGE_FIELDS, LIMIT_FIELDS } from '../settings/fields.ts';
import { toJsonSchema } from './convert.ts';
import { PROJECT_HINTS, REPO_HINTS } from './hints.ts';
import { byName, DEFINITIONS, gate, keys, phases, steps } from './parts.ts';

/** By the name of the YAML file, without its ending: its JSON Schema, made from what reads it. */
export function jsonSchemas(): Record<string, Mapping> {
  const agents = { agents: byName(keys(AGENT_KEYS)), prices: byName(price) };
  const gates = byName(gate);
  const sections = { ...agents, gates, config: keys(CONFIG_KEYS, PROJECT_HINTS) };
  const params = byName(z.union([DECLARATION, word, z.array(z.unknown()), z.null()]));
  const project = { ...PROJECT_SHAPE, ...sections, params };
  const type = keys({ ...TYPE_KEYS, gates: list(gate), default_gates: list(gate) });
  const files = {
    project: keys(project, PROJECT_HINTS),
    phases: z.union([keys({ phases, ...project }, PROJECT_HINTS), phases]),
    repository: keys({ ...REPO_KEYS, ...sections }, { ...PROJECT_HINTS, ...REPO_HINTS }),
    plan: z.union([open({ decomposed_phases: phases }), phases]),
    spec: spec(),
    agents: keys(agents),
    'phase-types': keys({ phase_types: byName(type), gates }),
    'domain-routing': keys({ domains: byName(keys(DOMAIN_KEYS)) }),
    'file-categories': keys({ categories: keys(PATTERN_KEYS) }),
    rules: keys({ ...FILE_KEYS, rules: byName(z.union([RULE, z.literal(false)])) }),
    lab: INVENTORY,
    steps: z.union([steps, open({ steps })]),
    helix: settings(FIELDS, {
      forges: z.array(settings(FORGE_FIELDS)),
      limits: settings(LIMIT_FIELDS),
    }),
  };
  const entries = Object.entries<z.ZodType>(files);
  return Object.fromEntries(entries.map(([name, schema]) => [name, document(name, schema)]));
}

function document(name: string, schema: z.ZodType): Mapping {
  const body = toJsonSchema(schema);
  const definitions: Mapping = {};
  // In this order, each comes before those that it refers to.
  for (const [part, describe] of Object.entries(DEFINITIONS)) {
    const isUsed = JSON.stringify([body, definitions]).includes(`#/definitions/${part}`);
    if (isUsed) definitions[part] = describe();
  }
  const $schema = 'http://json-schema.org/draft-07/schema#';
  const file = name === 'repository' ? '.helix' : name;
  return { $schema, title: `HELIX ${file}.yaml`, ...body, definitions };
}

/** A mapping that may have other keys too. */
function open(shape: Record<string, z.ZodType>): z.ZodType {
  return z.looseObject(shape).partial();
}

/** The fields that the gates look at. */
function spec(): z.ZodType {
  const files_to_create = z.array(z.union([word, z.looseObject({ path: word })]));
  return z.looseObject({
    meta: z.looseObject({ domain: word }),
    request: z.looseObject({ original: word }),
    implementation: z.looseObject({ files_to_create, acceptance_criteria: z.array(z.unknown()) }),
  });
}

function settings(fields: Record<string, Field<unknown>>, more = {}): z.ZodType {
  const all = Object.values(fields);
  const shape = Object.fromEntries(all.map(({ key, many }) => [key, many ? words : word]));
  const hints = Object.fromEntries(all.map(({ key, expected }) => [key, `Must be ${expected}.`]));
  return keys({ ...shape, ...more }, hints);
}
