// A repository's own `.helix.yaml`: its keys, and how its bytes become checked settings.
import { suggest } from '../documents/did-you-mean.ts';
import { parseDocument } from '../documents/document.ts';
import type { DocumentLimits } from '../documents/errors.ts';
import { type Problem, quote } from '../documents/problem.ts';
import { SourceLocation } from '../documents/source-location.ts';
import type { Mapping } from '../documents/values.ts';
import type { RepoRequest } from '../freezer.ts';
import { list, variables, words } from '../schema/collections.ts';
import { entriesOf, type Keys, readKeys, type Shape } from '../schema/keys.ts';
import { Overlay } from '../schema/overlay.ts';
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
  if (other)
    SourceLocation.of(other.name, problems).error(`${file.name} exists too. Keep only one.`);
  if (file.kind !== 'file') {
    const start = SourceLocation.of(file.name, problems);
    if (file.kind === 'too-large') start.tooLarge(limits);
    else start.error('this must be an ordinary file, not a link or a folder.');
    return null;
  }
  const document = parseDocument(file.bytes, file.name, limits, { keepSpelling: true });
  problems.push(...document.problems);
  if (document.value === undefined) return null;

  const location = new SourceLocation(document, problems);
  const { config: inner, ...top } = readStrictly(REPO_KEYS, document.value, location, 'this file');
  const settings = new Overlay(REPO_KEYS, location);
  settings.set(top, location);
  settings.set(
    readStrictly(CONFIG_KEYS, inner, location.at('config'), 'config'),
    location.at('config'),
  );
  return settings;
}

/** A slip such as `cheks` would drop the checks of every job, so an unknown key is an error. */
function readStrictly<S extends Shape>(
  shape: S,
  value: unknown,
  location: SourceLocation,
  name: string,
): Keys<S> {
  const known: Mapping = {};
  for (const [key, item] of entriesOf(value, location, name)) {
    if (Object.hasOwn(shape, key)) known[key] = item;
    else if (!key.startsWith('x-')) {
      const advice = suggest(key, Object.keys(shape)) || ' Remove it.';
      location.key(key).error(`the key ${quote(key)} is not known in ${name}.${advice}`);
    }
  }
  return readKeys(shape, known, location, name);
}
