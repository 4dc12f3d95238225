/** A scalar whose text YAML would lose: `01`, `1.10`, `0x20`, `True`, `null`. */
export class RawScalar {
  constructor(
    readonly value: unknown,
    readonly text: string,
  ) {}
}

export type Mapping = Record<string, unknown>;

export function isMapping(value: unknown): value is Mapping {
  return (
    typeof value === 'object' &&
    value !== null &&
    !Array.isArray(value) &&
    !(value instanceof RawScalar)
  );
}

/** Whether a key was given no value. */
export function isBlank(value: unknown): boolean {
  return (value instanceof RawScalar ? value.value : value) == null;
}

/** A scalar as it was typed. Anything else is returned as it is. */
export function asTyped(value: unknown): unknown {
  if (value instanceof RawScalar) return value.text;
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;
}

/** Plain data, as YAML reads it. */
export function asData(value: unknown): unknown {
  return unspell(value, (scalar) => scalar.value);
}

/** Plain data in which a number that would lose its spelling is text. */
export function asLosslessData(value: unknown): unknown {
  return unspell(value, (scalar) =>
    typeof scalar.value === 'number' ? scalar.text : scalar.value,
  );
}

/** Plain data in which a whole number that is too long for a double is text. */
export function withExactIntegers(value: unknown): unknown {
  return unspell(value, ({ value: number, text }) =>
    /^-?\d+$/.test(text) && !Number.isSafeInteger(number) ? text : number,
  );
}

function unspell(value: unknown, plain: (scalar: RawScalar) => unknown): unknown {
  if (value instanceof RawScalar) return plain(value);
  if (Array.isArray(value)) return value.map((item) => unspell(item, plain));
  if (!isMapping(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, unspell(item, plain)]),
  );
}

/** Assigns a key that a user chose. A plain assignment to `__proto__` would set the prototype. */
export function setKey(mapping: Mapping, key: string, value: unknown): void {
  if (key !== '__proto__') mapping[key] = value;
  else Object.defineProperty(mapping, key, { value, ...ORDINARY });
}

const ORDINARY = { enumerable: true, writable: true, configurable: true };

/** Reads a key that a user chose. A plain read of `constructor` would find Object's. */
export function getKey<T>(mapping: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(mapping, key) ? mapping[key] : undefined;
}
