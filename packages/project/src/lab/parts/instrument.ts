// What an instrument's schema consists of, and the pieces that several schemas share.
//
// The schemas are here, apart from the drivers in packages/instruments, because the loader checks
// projects without loading serialport. Parsed steps and benches are hashed into cache keys, so the
// order of keys and their defaults must not change, and a new key is absent by default.
import * as z from 'zod';
import { asTyped, isMapping } from '../../documents/values.ts';
import { choice, seconds, word } from '../../schema/scalars.ts';
import { integer, label, matching, numeral } from './values.ts';

export interface StepSchema {
  /** One line for `helix lab --help`. */
  summary: string;
  /** What follows the step's name in a `helix lab` command. */
  usage: string;
  /** Times are in seconds. */
  options: z.ZodType;
  /** The options whose flag takes no value, such as `--close`. */
  switches?: string[];
}

interface InstrumentSchema<Keys extends z.ZodRawShape, Steps> {
  /** The keys that it adds to a bench in lab.yaml. */
  inventory: Keys;
  /** What phases can ask of this bench under `tools`. */
  tools?: (bench: z.output<z.ZodObject<Keys>>) => string[];
  /** Its devices on this bench. `helix lab attach` checks that it may open those with a `path`. */
  endpoints?: (bench: z.output<z.ZodObject<Keys>>) => { path?: string }[];
  steps: Steps;
}

/** Only infers the types, which the instrument's driver is then checked against. */
export function defineInstrument<
  Keys extends z.ZodRawShape,
  Steps extends Record<string, StepSchema>,
>(schema: InstrumentSchema<Keys, Steps>): InstrumentSchema<Keys, Steps> {
  return schema;
}

// Pieces for the inventory.

export const tcpPort = integer(1, 65535);

/** A time that may be zero. */
export const delay = z.preprocess(
  (value) => (/^0+(ms|s)?$/.test(String(asTyped(value))) ? null : value),
  seconds.nullable().transform((time) => time ?? 0),
);

/** A word that is safe to write into the scripts of gdb and OpenOCD. */
export const token = matching(
  /^[\w./:@+-]+$/,
  'must be one word of letters, digits and . / : @ + -',
);

/** The settings of a serial line. */
export const lineSettings = {
  baud: integer(50, 20_000_000).default(115200),
  data_bits: integer(5, 8).default(8),
  parity: choice(['none', 'even', 'odd']).default('none'),
  stop_bits: integer(1, 2).default(1),
  /** How long to wait after opening. Unset: a little over a second for a pty, else not at all. */
  settle: delay.optional(),
};

export type LineSettings = z.output<z.ZodObject<typeof lineSettings>>;

/** A device on a serial line or on the network. Add a `port`, and refine with `ONE_ENDPOINT`. */
export const endpoint = {
  path: word.optional(),
  ...lineSettings,
  host: matching(/^[\w:][\w.:%-]*$/, "must be a host's name or address").optional(),
};

export const ONE_ENDPOINT = [
  (value: object): boolean => 'path' in value !== 'host' in value,
  { error: 'needs either a path (serial) or a host (TCP)' },
] as const;

/** Several of a kind, each under a name that the user chooses. */
export function named<Value>(value: z.ZodType<Value>): z.ZodType<Record<string, Value>> {
  const error = 'must be a mapping from names to their settings';
  const record = z.record(z.string().regex(/^[A-Za-z][\w-]*$/), value, { error });
  return z.preprocess((given) => (isMapping(given) ? given : asTyped(given)), record);
}

// Pieces for steps.

export const timeout = seconds.default(5);

/** Giving any of these makes the step a check. `name` is for the table of measurements. */
export const bounds = { min: numeral.optional(), max: numeral.optional(), name: label.optional() };
export const limits = { expect: numeral.optional(), ...bounds };

/** The arguments of a `refine` that demands exactly one of these keys. */
export function oneOf(...keys: string[]): [(value: object) => boolean, { error: string }] {
  const test = (value: object): boolean => keys.filter((key) => key in value).length === 1;
  return [test, { error: `needs exactly one of ${keys.join(', ')}` }];
}

export function hasLimit(value: object): boolean {
  return ['expect', 'min', 'max'].some((key) => key in value);
}

export const LIMITS_USAGE = '[--expect N] [--min N] [--max N]';
