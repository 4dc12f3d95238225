// The setting `forges`. Only `helix.yaml` can give it, since a variable holds no list of mappings.
import type { ForgeSetting } from '@helix/model';
import { suggest } from '../documents/did-you-mean.ts';
import { quote } from '../documents/problem.ts';
import type { SourceLocation } from '../documents/source-location.ts';
import { asTyped, isBlank, isMapping } from '../documents/values.ts';
import { FORGE_FIELDS, readField } from './fields.ts';

const EXAMPLE = "{ kind: gitea, url: 'https://git.example.org', token_env: GITEA_TOKEN }";

export function readForges(value: unknown, location: SourceLocation): ForgeSetting[] {
  if (isBlank(value)) return [];
  if (!Array.isArray(value)) {
    location.error(`forges must be a list, such as [${EXAMPLE}].`);
    return [];
  }
  const forges: ForgeSetting[] = [];
  for (const [index, entry] of value.entries()) {
    const forge = readForge(entry, location.at(index));
    if (!forge) continue;
    if (!forges.some(({ url }) => url === forge.url)) forges.push(forge);
    else location.at(index, 'url').error(`${forge.url} is listed twice. Remove one.`);
  }
  return forges;
}

function readForge(entry: unknown, location: SourceLocation): ForgeSetting | null {
  if (!isMapping(entry)) {
    location.error(`a forge is written as ${EXAMPLE}.`);
    return null;
  }
  const keys = Object.values(FORGE_FIELDS).map(({ key }) => key);
  for (const key of Object.keys(entry).filter((it) => !keys.includes(it))) {
    location
      .key(key)
      .warn(`the key ${quote(key)} is not known, and is ignored.${suggest(key, keys)}`);
  }
  const values = Object.entries(FORGE_FIELDS).map(([name, field]) => {
    const { key, expected } = field;
    const read = readField(field, [asTyped(entry[key])], '.');
    // The value is not repeated: it may be the token itself.
    if (isBlank(entry[key])) location.error(`this forge needs "${key}": ${expected}.`);
    else if (read === undefined) location.at(key).error(`${key} must be ${expected}.`);
    return [name, read] as const;
  });
  if (values.some(([, read]) => read === undefined)) return null;
  return Object.fromEntries(values) as unknown as ForgeSetting;
}
