import { existsSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import path from 'node:path';
import { FIELDS, readField, resolvePath } from './fields.ts';
import { DEFAULT_LIMITS, type Limits, type Settings } from './settings.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface FileSettings {
  settings: Partial<Settings>;
  limits: Partial<Limits>;
}

/** A setting has a value that can't be used. The message has a line for each. */
export class SettingsError extends Error {
  override readonly name = 'SettingsError';
}

export function findSettingsFile(home: string): string | undefined {
  return ['helix.yaml', 'helix.yml'].map((name) => path.join(home, name)).find(existsSync);
}

export function homeOf(flags: Partial<Settings>, env: Environment): string {
  return resolvePath(flags.home ?? findHome(env), '.');
}

/** `errors` are those of the file, which are thrown together with the environment's. */
export function resolveSettings(
  flags: Partial<Settings>,
  env: Environment,
  file: FileSettings,
  errors: string[],
): Settings {
  const variables = readEnvironment(env, errors);
  if (errors.length > 0) throw new SettingsError(errors.join('\n'));
  const given = Object.entries<unknown>(flags).filter(([, value]) => value !== undefined);
  return {
    ...defaults(env),
    ...file.settings,
    ...variables,
    ...Object.fromEntries(given),
    home: homeOf(flags, env),
    limits: { ...DEFAULT_LIMITS, ...file.limits, ...flags.limits },
  };
}

function findHome(env: Environment): string {
  if (env.HELIX_HOME) return env.HELIX_HOME;
  const state = env.XDG_STATE_HOME;
  if (state && path.isAbsolute(state)) return path.join(state, 'helix');
  return path.join(unlessEmpty(env.HOME) ?? homedir(), '.local', 'state', 'helix');
}

function defaults(env: Environment): Omit<Settings, 'home' | 'limits'> {
  return {
    host: '127.0.0.1',
    port: 8001,
    url: null,
    token: null,
    auth: 'token',
    redisUrl: null,
    concurrency: 4,
    lab: null,
    allowedRoots: null,
    workRoot: path.resolve(unlessEmpty(env.TMPDIR) ?? tmpdir(), `helix-${process.getuid?.() ?? 0}`),
    sandbox: 'auto',
    sandboxRead: [],
    drainMs: 10_000,
    chatReplyMs: 240_000,
    publicUrl: null,
    logLevel: 'info',
    clockScale: 1,
    forges: [],
  };
}

function readEnvironment(env: Environment, errors: string[]): Partial<Settings> {
  const settings: Record<string, unknown> = {};
  for (const [name, field] of Object.entries(FIELDS)) {
    const variable = `HELIX_${field.key.toUpperCase()}`;
    const text = unlessEmpty(env[variable]?.trim());
    if (text === undefined) continue;
    settings[name] = readField(field, field.many ? text.split(path.delimiter) : [text], '.');
    // The value is not repeated: it may be a token, or an address with a password.
    if (settings[name] === undefined) errors.push(`${variable} must be ${field.expected}.`);
  }
  return settings;
}

/** An empty variable counts as unset. */
function unlessEmpty(value: string | undefined): string | undefined {
  return value === '' ? undefined : value;
}
