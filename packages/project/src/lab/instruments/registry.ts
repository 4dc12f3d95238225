// The schemas of all instruments. docs/internals/adding-an-instrument.md shows how to add one.
import { can } from './can.ts';
import { modbus } from './modbus.ts';
import { power } from './power.ts';
import { probe } from './probe.ts';
import { scpi } from './scpi.ts';
import { serial } from './serial.ts';

/** Add a new one at the end: a parsed bench has its keys in this order, and is hashed. */
export const INSTRUMENTS = { probe, serial, power, can, modbus, scpi };

export type InstrumentName = keyof typeof INSTRUMENTS;
type Instrument = (typeof INSTRUMENTS)[InstrumentName];

/** The names of one instrument's steps. */
export type StepsOf<Name extends InstrumentName> = keyof (typeof INSTRUMENTS)[Name]['steps'];

/** `A & B` from `A | B`. */
type Merged<Union> = (Union extends unknown ? (one: Union) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never;

/** The inventory keys, or the steps, of all instruments in one object. */
export function allOf<Part extends 'inventory' | 'steps'>(part: Part): Merged<Instrument[Part]> {
  const entries = Object.values(INSTRUMENTS).flatMap((schema) =>
    Object.entries<unknown>(schema[part]),
  );
  return Object.fromEntries(entries) as Merged<Instrument[Part]>;
}
