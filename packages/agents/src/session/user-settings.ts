// An agent's own settings hold both what a login needs, and hooks and MCP servers that an attempt must not run.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { isMapping, type Mapping } from '@helix/project';
import { decodeText } from '@helix/text';
import type { Variables } from './adapter.ts';
import { parseJson } from './json.ts';

/** Empty if the file is missing or can't be parsed, which its program would report itself. */
export function readSettings(file: string, parse: (text: string) => unknown = parseJson): Mapping {
  try {
    const value = existsSync(file) ? parse(decodeText(readFileSync(file))) : null;
    return isMapping(value) ? value : {};
  } catch {
    return {};
  }
}

export function onlyKeys(settings: unknown, keys: readonly string[]): Mapping {
  return Object.fromEntries(
    Object.entries(isMapping(settings) ? settings : {}).filter(([key]) => keys.includes(key)),
  );
}

/** Turns the text of a JSON file into that of one with only these keys. */
export function keepingKeys(...keys: string[]): (text: string) => string {
  return (text) => JSON.stringify(onlyKeys(parseJson(text), keys));
}

/** Where Google's libraries look for a login. */
export function googleLogins({
  HOME = '',
  GOOGLE_APPLICATION_CREDENTIALS: named,
}: Variables): string[] {
  return [named ?? path.join(HOME, '.config/gcloud/application_default_credentials.json')];
}
