// The scalars of steps and inventories, and the strict check that both get.
import * as z from 'zod';
import { suggest } from '../../documents/did-you-mean.ts';
import { quote } from '../../documents/problem.ts';
import type { SourceLocation } from '../../documents/source-location.ts';
import { asTyped } from '../../documents/values.ts';
import { check } from '../../schema/check.ts';
import type { UnknownKey } from '../../schema/collections.ts';
import { word } from '../../schema/scalars.ts';

const NUMERAL = /^\s*(?:0x[\da-f]+|0b[01]+|[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)\s*$/i;

function asNumeral(value: unknown): unknown {
  const typed = asTyped(value);
  return typeof typed === 'string' && NUMERAL.test(typed) ? Number(typed) : value;
}

/** A number as data sheets write them: `3.3`, `1e-3`, `0x6004`, `0b101`. */
export const numeral = z.preprocess(
  asNumeral,
  z.number({ error: 'must be a number, such as 3.3 or 0x20' }),
);

export function integer(min: number, max: number): z.ZodType<number> {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.preprocess(asNumeral, z.int({ error }).min(min, { error }).max(max, { error }));
}

export function matching(shape: RegExp, error: string): z.ZodType<string> {
  return z.preprocess(asTyped, z.string({ error }).regex(shape, { error }));
}

/** Names become parts of file names and variables. */
export const label = matching(
  /^[A-Za-z\d][\w.-]{0,63}$/,
  'must be a name of letters, digits, dots, hyphens and underscores',
);

export const pattern = word.refine(
  (source) => {
    try {
      return new RegExp(source) instanceof RegExp;
    } catch {
      return false;
    }
  },
  { error: 'must be a regular expression. Put a backslash before a literal ( [ * + or ?' },
);

/** Like `check`, but an unknown key is an error: a misspelt `expect` would test nothing. */
export function checkStrictly<Value>(
  schema: z.ZodType<Value>,
  value: unknown,
  location: SourceLocation,
  name: string,
): Value | undefined {
  const unknown = (schema.safeParse(value).error?.issues ?? []).filter(
    (issue) => issue.code === 'custom' && issue.params?.owner,
  );
  for (const issue of unknown) {
    const { key, known } = (issue as z.core.$ZodIssueCustom).params as UnknownKey;
    const hint = suggest(key, known) || ` The keys are: ${known.join(', ') || 'none'}.`;
    location.key(...issue.path).error(`${name} has no key ${quote(key)}.${hint}`);
  }
  return unknown.length > 0 ? undefined : check(schema, value, location, name);
}
