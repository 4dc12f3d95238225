// A repository's own `.helix.yaml`: its keys, and how its bytes become checked settings.
import { parseDocument } from '../documents/document.ts';
import type { DocumentLimits } from '../documents/faults.ts';
import { Place } from '../documents/place.ts';
import { type Problem, quote } from '../documents/problem.ts';
import { decodeText } from '../documents/text.ts';
import type { Mapping } from '../documents/values.ts';
import type { RepoRequest } from '../freezer.ts';
import { suggest } from '../nearest.ts';
import { Overlay } from '../rules/overlay.ts';
import { list, variables, words } from '../schema/collections.ts';
import { entriesOf, type Keys, readKeys, type Shape } from '../schema/keys.ts';
import { PHASE_KEYS } from '../schema/phase-keys.ts';
import { CONFIG_KEYS, PROJECT_KEYS } from '../schema/project-keys.ts';
import { word } from '../schema/scalars.ts';

export const REPO_SETTINGS_NAMES = ['.helix.yaml', '.helix.yml'] as const;

const { setup, config, agents, prices, gates } = PROJECT_KEYS;

/** As in `project.yaml`, the keys of `config` may stand at the top level too. */
export const REPO_KEYS = {
  checks: list(word),
  env: variables,
  secrets: PHASE_KEYS.secrets,
  tests: words,
  setup,
  config,
  agents,
  prices,
  gates,
  ...CONFIG_KEYS,
};

export type RepoSettingsRequest = Pick<RepoRequest, 'source' | 'base' | 'dirty'>;

export type RepoSettingsAnswer =
  | {
      kind: 'read';
      /** What trust is given to: the real path of the repository's root, or its URL. */
      repository: string;
      /** Null for a working tree. */
      commit: string | null;
      files: RepoSettingsFile[];
    }
  | { kind: 'unknown-base' | 'unreachable'; reason: string };

export type RepoSettingsFile = { name: string } & (
  { kind: 'file'; bytes: Uint8Array } | { kind: 'not-a-file' | 'too-large' }
);

/** Finds the files of `REPO_SETTINGS_NAMES` that are no larger than `maxBytes`. */
export type RepoSettingsReader = (
  request: RepoSettingsRequest,
  maxBytes: number,
) => Promise<RepoSettingsAnswer>;

/** With the keys of `config` at the top level. */
export type RepoSettings = Overlay<typeof REPO_KEYS>;

/** Null if there is no file, or it can't be parsed. Problems go to the list. */
export function parseRepoSettings(
  [file, other]: RepoSettingsFile[],
  limits: DocumentLimits,
  problems: Problem[],
): RepoSettings | null {
  if (!file) return null;
  if (other) Place.of(other.name, problems).error(`${file.name} exists too. Keep only one.`);
  if (file.kind !== 'file') {
    const start = Place.of(file.name, problems);
    if (file.kind === 'too-large') start.tooLarge(limits);
    else start.error('this must be an ordinary file, not a link or a folder.');
    return null;
  }
  const document = parseDocument(decodeText(file.bytes), file.name, limits, { keepSpelling: true });
  problems.push(...document.problems);
  if (document.value === undefined) return null;

  const place = new Place(document, problems);
  const { config: inner, ...top } = readStrictly(REPO_KEYS, document.value, place, 'this file');
  const settings = new Overlay(REPO_KEYS, place);
  settings.set(top, place);
  settings.set(readStrictly(CONFIG_KEYS, inner, place.at('config'), 'config'), place.at('config'));
  return settings;
}

/** A slip such as `cheks` would drop the checks of every job, so an unknown key is an error. */
function readStrictly<S extends Shape>(
  shape: S,
  value: unknown,
  place: Place,
  name: string,
): Keys<S> {
  const known: Mapping = {};
  for (const [key, item] of entriesOf(value, place, name)) {
    if (Object.hasOwn(shape, key)) known[key] = item;
    else if (!key.startsWith('x-')) {
      const advice = suggest(key, Object.keys(shape)) || ' Remove it.';
      place.key(key).error(`the key ${quote(key)} is not known in ${name}.${advice}`);
    }
  }
  return readKeys(shape, known, place, name);
}
