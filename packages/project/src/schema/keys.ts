import type * as z from 'zod';
import type { SourceLocation } from '../documents/source-location.ts';
import { getKey, isBlank, isMapping } from '../documents/values.ts';
import { check, describeValue, reportUnknownKey } from './check.ts';

export type Shape = Record<string, z.ZodType>;

/** The keys that were given and are valid. */
export type Keys<S extends Shape> = { [Key in keyof S]?: z.output<S[Key]> };

export interface Located<Value> {
  value: Value;
  location: SourceLocation;
}

/**
 * Reads a mapping key by key, so that one bad value hides no other problem. A key with no value
 * counts as left out.
 */
export function readKeys<S extends Shape>(
  shape: S,
  value: unknown,
  location: SourceLocation,
  name: string,
): Keys<S> {
  const keys: Record<string, unknown> = {};
  for (const [key, item] of entriesOf(value, location, name)) {
    const schema = getKey(shape, key);
    if (!schema) reportUnknownKey(key, Object.keys(shape), location.key(key));
    const checked =
      schema && !isBlank(item) ? check(schema, item, location.at(key), key) : undefined;
    if (checked !== undefined) keys[key] = checked;
  }
  return keys as Keys<S>;
}

export function entriesOf(
  value: unknown,
  location: SourceLocation,
  name: string,
): [string, unknown][] {
  if (isMapping(value)) return Object.entries(value);
  if (!isBlank(value)) {
    location.error(`${name} must be a mapping of keys to values, but is ${describeValue(value)}.`);
  }
  return [];
}

/** The items of a list, or one value alone. */
export function itemsOf(value: unknown, location: SourceLocation): Located<unknown>[] {
  if (Array.isArray(value)) return located<unknown>(value, location);
  return isBlank(value) ? [] : [{ value, location }];
}

export function located<Value>(
  values: readonly Value[] | undefined,
  location: SourceLocation,
): Located<Value>[] {
  return values?.map((value, index) => ({ value, location: location.at(index) })) ?? [];
}

/** A feature's own keys of a phase or a project. `shape` must be the one that it declares. */
export function keysOf<S extends Shape>({ keys }: { keys: object }, shape: S): Keys<S> {
  const own = Object.entries(keys).filter(([key]) => Object.hasOwn(shape, key));
  return Object.fromEntries(own) as Keys<S>;
}
