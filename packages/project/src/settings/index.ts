// `@helix/project/settings`: all that a quick command needs, without zod and the YAML parser.
import { type Environment, findSettingsFile, homeOf, resolveSettings } from './resolve-settings.ts';
import type { Settings } from './settings.ts';

export { SettingsError } from './resolve-settings.ts';

/** Like `loadSettings`, but spares a quick command the YAML parser if there is no `helix.yaml`. */
export async function loadSettingsLazily(env: Environment): Promise<Settings> {
  if (findSettingsFile(homeOf({}, env)) === undefined) {
    return resolveSettings({}, env, { settings: {}, limits: {} }, []);
  }
  return (await import('./load-settings.ts')).loadSettings({}, env);
}
