import type { Budget, Notify, Permissions, Sandbox } from '@helix/model';
import * as z from 'zod';
import { list, mapping, variableName } from './collections.ts';
import { amount, choice, count, flag, switchable, word } from './scalars.ts';

const BUDGET_KEYS = {
  usd: amount.optional(),
  tokens: count(0).optional(),
};

export const budget: z.ZodType<Budget> = mapping(BUDGET_KEYS).refine(
  (limit) => Object.keys(limit).length > 0,
  { error: 'must have usd or tokens' },
);

export const httpUrl = word.refine((url) => /^https?:\/\//i.test(url) && URL.canParse(url), {
  error: 'must be an address that starts with http:// or https://',
});

export const notify: z.ZodType<Notify> = mapping(
  { webhook: httpUrl.optional(), secret_env: variableName.optional(), command: word.optional() },
  { also: { run: 'command' }, short: 'webhook' },
)
  .refine(({ webhook, command }) => (webhook === undefined) !== (command === undefined), {
    error: 'must have either webhook or command',
  })
  .transform(({ webhook, secret_env, command = '' }): Notify =>
    webhook === undefined
      ? { kind: 'command', run: command }
      : { kind: 'webhook', url: webhook, secretEnv: secret_env ?? null },
  );

/** `none` is a budget with no limit in it, which keeps the default one away. */
export const jobBudget: z.ZodType<Budget> = mapping(
  { ...BUDGET_KEYS, limit: choice(['none']).optional() },
  { short: 'limit' },
)
  .refine((given) => Object.keys(given).length > 0, {
    error: 'must have usd or tokens, or be none',
  })
  .transform(({ limit: _none, ...limits }) => limits);

const machinePath = word.refine((name) => /^(\/|~(\/|$))/.test(name), {
  error: 'must be an absolute path, or start with ~/',
});

const host = word.refine((name) => /^(\*\.)?[\w.-]+(:\d+)?$/.test(name), {
  error: 'must be a host such as registry.npmjs.org, *.github.com or localhost:5432',
});

export const sandbox: z.ZodType<Sandbox | false> = mapping(
  {
    enabled: flag.default(true),
    network: z.preprocess(switchable(undefined, []), list(host).optional()),
    read: list(machinePath).optional(),
    write: list(machinePath).optional(),
  },
  { short: 'enabled' },
).transform(
  ({ enabled, network: hosts, ...paths }) =>
    enabled && { network: hosts === undefined || (hosts.length > 0 && hosts), ...paths },
);

export const permissions: z.ZodType<Permissions> = mapping({
  edit: flag.default(true),
  run: flag.default(true),
});
