import { homedir } from 'node:os';
import path from 'node:path';
import type { ForgeSetting } from '@helix/model';
import { parseDuration } from '../duration.ts';
import type { Limits, Settings } from './settings.ts';

/** How one setting is written. These avoid zod, which would slow the start of every command. */
export interface Field<Value> {
  /** In `helix.yaml`. In the environment it is in capitals, after `HELIX_`. */
  key: string;
  expected: string;
  /** It takes a list, whose items `read` turns into lists. A variable has colons between them. */
  many?: true;
  /** Undefined if the text is not valid. A relative path starts from `folder`. */
  read(text: string, folder: string): Value | undefined;
}

type Reader<Value> = Omit<Field<Value>, 'key'>;

export type FieldName = Exclude<keyof Settings, 'home' | 'forges' | 'limits'>;

function whole(min: number, max = Number.MAX_SAFE_INTEGER): Reader<number> {
  const range = max === Number.MAX_SAFE_INTEGER ? `, ${min} or more` : ` from ${min} to ${max}`;
  return {
    expected: `a whole number${range}`,
    read: (text) => {
      const value = /^\d[\d_]*$/.test(text) ? Number(text.replaceAll('_', '')) : NaN;
      return value >= min && value <= max ? value : undefined;
    },
  };
}

function oneOf<const Word extends string>(...words: Word[]): Reader<Word> {
  return {
    expected: `one of ${words.join(', ')}`,
    read: (text) => words.find((word) => word === text.toLowerCase()),
  };
}

function address(...schemes: string[]): Reader<string> {
  return {
    expected: `an address that starts with ${schemes.join(' or ')}`,
    read: (text) =>
      URL.canParse(text) && schemes.some((scheme) => text.startsWith(scheme))
        ? text.replace(/\/$/, '')
        : undefined,
  };
}

const oneWord: Reader<string> = {
  expected: 'one word of ASCII characters',
  read: (text) => (/^[!-~]+$/.test(text) ? text : undefined),
};

const location: Reader<string> = { expected: 'a path', read: resolvePath };

const locations: Reader<string[]> = {
  expected: 'a list of paths',
  many: true,
  read: (text, folder) => (text === '' ? undefined : [resolvePath(text, folder)]),
};

export function resolvePath(text: string, folder: string): string {
  return path.resolve(
    folder,
    text.replace(/^~(?=\/|$)/, () => homedir()),
  );
}

const time: Reader<number> = {
  expected: 'a time such as 30s or 5m',
  read: (text) => parseDuration(text) ?? undefined,
};

const size: Reader<number> = {
  expected: 'a size such as 65536, 16MiB or 4GiB',
  read: (text) => {
    const [, amount, prefix = '', binary] =
      /^(\d+(?:\.\d+)?) ?(?:([kmgt])(i?))?b?$/i.exec(text) ?? [];
    const power = prefix === '' ? 0 : 'kmgt'.indexOf(prefix.toLowerCase()) + 1;
    const bytes = Math.floor(Number(amount) * (binary ? 1024 : 1000) ** power);
    return bytes >= 1 ? bytes : undefined;
  },
};

/** Undefined unless the field takes that many texts, and each is valid. */
export function readField(field: Field<unknown>, texts: unknown[], folder: string): unknown {
  const values = texts.map((text) =>
    typeof text === 'string' ? field.read(text.trim(), folder) : undefined,
  );
  if (values.includes(undefined)) return undefined;
  return field.many ? values.flat() : values[0];
}

export const FIELDS: { [Name in FieldName]: Field<Settings[Name]> } = {
  host: { key: 'host', ...oneWord },
  port: { key: 'port', ...whole(0, 65_535) },
  url: { key: 'url', ...address('http://', 'https://', 'unix://') },
  token: { key: 'token', ...oneWord },
  auth: { key: 'auth', ...oneOf('token', 'none') },
  redisUrl: { key: 'redis_url', ...address('redis://', 'rediss://', 'unix://') },
  concurrency: { key: 'concurrency', ...whole(1) },
  lab: { key: 'lab', ...location },
  allowedRoots: { key: 'allowed_roots', ...locations },
  sandbox: { key: 'sandbox', ...oneOf('auto', 'required', 'off') },
  sandboxRead: { key: 'sandbox_read', ...locations },
  workRoot: { key: 'work_root', ...location },
  drainMs: { key: 'drain', ...time },
  chatReplyMs: { key: 'chat_reply_time', ...time },
  publicUrl: { key: 'public_url', ...address('http://', 'https://') },
  logLevel: {
    key: 'log_level',
    ...oneOf('trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'),
  },
  clockScale: {
    key: 'clock_scale',
    expected: 'a number from 0.1 to 10',
    read: (text) => (Number(text) >= 0.1 && Number(text) <= 10 ? Number(text) : undefined),
  },
};

export const FORGE_FIELDS: Record<keyof ForgeSetting, Field<string>> = {
  kind: {
    key: 'kind',
    ...oneOf('gitea', 'github'),
    expected: 'gitea (also for Forgejo) or github',
  },
  url: {
    key: 'url',
    expected:
      "the address of the forge's front page, such as https://git.example.org, with no login",
    read: (text) => {
      if (!/^https?:\/\/[^@?#\s]+$/i.test(text) || !URL.canParse(text)) return undefined;
      return new URL(text).href.replace(/(\/api\/v\d)?\/*$/, '');
    },
  },
  tokenEnv: {
    key: 'token_env',
    expected: 'the name of the variable that holds the token, in capitals, such as GITEA_TOKEN',
    read: (text) => (/^[A-Z_][A-Z\d_]*$/.test(text) ? text : undefined),
  },
};

export const LIMIT_FIELDS: Record<keyof Limits, Field<number>> = {
  documentBytes: { key: 'document_bytes', ...size },
  // The YAML library recurses, and the stack ends somewhere above this.
  documentDepth: { key: 'document_depth', ...whole(8, 500) },
  documentAliases: { key: 'document_aliases', ...whole(0) },
  phases: { key: 'phases', ...whole(1) },
  subProjectDepth: { key: 'sub_project_depth', ...whole(0) },
  treeBytes: { key: 'tree_bytes', ...size },
  treeFiles: { key: 'tree_files', ...whole(1) },
  logBytes: { key: 'log_bytes', ...size },
  requestBytes: { key: 'request_bytes', ...size },
  cacheBytes: { key: 'cache_bytes', ...size },
  retentionDays: { key: 'retention_days', ...whole(1) },
};
