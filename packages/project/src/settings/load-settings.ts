import { readFileSync } from 'node:fs';
import { suggest } from '../documents/did-you-mean.ts';
import { parseDocument } from '../documents/document.ts';
import { formatProblem, type Problem, quote } from '../documents/problem.ts';
import { SourceLocation } from '../documents/source-location.ts';
import { asTyped, isBlank, isMapping, type Mapping } from '../documents/values.ts';
import { type Field, FIELDS, LIMIT_FIELDS, readField } from './fields.ts';
import { readForges } from './forges.ts';
import {
  type Environment,
  type FileSettings,
  findSettingsFile,
  homeOf,
  resolveSettings,
} from './resolve-settings.ts';
import { DEFAULT_LIMITS, type Settings } from './settings.ts';

/** Flags win over the environment, and that over `helix.yaml`. Throws a `SettingsError`. */
export function loadSettings(
  flags: Partial<Settings> = {},
  env: Environment = process.env,
  warn: (message: string) => void = (message) => process.stderr.write(`${message}\n`),
): Settings {
  const problems: Problem[] = [];
  const file = readSettingsFile(homeOf(flags, env), problems);
  const errors: string[] = [];
  for (const problem of problems) {
    if (problem.severity === 'error') errors.push(formatProblem(problem));
    else warn(formatProblem(problem));
  }
  return resolveSettings(flags, env, file, errors);
}

const NOTHING: FileSettings = { settings: {}, limits: {} };

/** What `helix.yaml` in the home folder sets. */
function readSettingsFile(home: string, problems: Problem[]): FileSettings {
  const file = findSettingsFile(home);
  if (file === undefined) return NOTHING;
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    SourceLocation.of(file, problems).error(`the file can't be read: ${(error as Error).message}`);
    return NOTHING;
  }
  const document = parseDocument(bytes, file, DEFAULT_LIMITS, { keepSpelling: true });
  problems.push(...document.problems);
  const location = new SourceLocation(document, problems);
  const { forges, limits, ...settings } = asMapping(document.value, location, 'port: 8001');
  const limitKeys = asMapping(limits, location.at('limits'), 'phases: 100000');
  return {
    settings: {
      ...readFields(FIELDS, settings, location, home, ['forges', 'limits']),
      forges: readForges(forges, location.at('forges')),
    },
    limits: readFields(LIMIT_FIELDS, limitKeys, location.at('limits'), home, []),
  };
}

function asMapping(value: unknown, location: SourceLocation, example: string): Mapping {
  if (isMapping(value)) return value;
  if (!isBlank(value)) location.error(`expected keys with values, such as "${example}".`);
  return {};
}

function readFields(
  fields: Record<string, Field<unknown>>,
  given: Mapping,
  location: SourceLocation,
  home: string,
  otherKeys: string[],
): Mapping {
  const byKey = new Map(
    Object.entries(fields).map(([name, field]) => [field.key, { name, field }]),
  );
  const result: Mapping = {};
  for (const [key, value] of Object.entries(given)) {
    const known = byKey.get(key);
    if (!known) {
      const advice = suggest(key, [...byKey.keys(), ...otherKeys]);
      location.key(key).warn(`the key ${quote(key)} is not known, and is ignored.${advice}`);
    } else if (!isBlank(value)) {
      const items: unknown[] = known.field.many && Array.isArray(value) ? value : [value];
      const read = readField(known.field, items.map(asTyped), home);
      if (read === undefined) location.at(key).error(`${key} must be ${known.field.expected}.`);
      else result[known.name] = read;
    }
  }
  return result;
}
