import type { Budget, Notify, Permissions, Sandbox } from '@helix/model';
import type * as z from 'zod';
import { mapping, variableName } from './collections.ts';
import { amount, count, flag, word } from './scalars.ts';

export const budget: z.ZodType<Budget> = mapping({
  usd: amount.optional(),
  tokens: count(0).optional(),
}).refine((limit) => Object.keys(limit).length > 0, { error: 'must have usd or tokens' });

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

export const sandbox: z.ZodType<Sandbox | null> = mapping(
  { enabled: flag.default(true), network: flag.default(true) },
  { short: 'enabled' },
).transform(({ enabled, network }) => (enabled ? { network } : null));

export const permissions: z.ZodType<Permissions> = mapping({
  edit: flag.default(true),
  run: flag.default(true),
});
