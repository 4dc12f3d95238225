// A CAN adapter, for raw frames and for CANopen.
import type * as z from 'zod';
import { mapping } from '../../schema/collections.ts';
import { choice, word } from '../../schema/scalars.ts';
import { canopenStep } from '../parts/canopen-step.ts';
import { defineInstrument, lineSettings, timeout, token } from '../parts/instrument.ts';
import { integer, matching } from '../parts/values.ts';

/** The digit of SLCAN's `S` command. `S7` is 800 kbit/s on a Lawicel adapter, and 750 on a CANable. */
export const SLCAN_BITRATES: Record<number, number> = {
  10_000: 0,
  20_000: 1,
  50_000: 2,
  100_000: 3,
  125_000: 4,
  250_000: 5,
  500_000: 6,
  750_000: 7,
  800_000: 7,
  1_000_000: 8,
};

const canConfig = mapping({
  driver: choice(['slcan', 'socketcan']),
  path: word.optional(),
  ...lineSettings,
  bitrate: integer(10_000, 1_000_000).default(500_000),
  interface: token.optional(),
})
  .refine((bus) => (bus.driver === 'slcan' ? 'path' : 'interface') in bus, {
    error: 'needs a path for slcan, or an interface for socketcan',
  })
  .refine((bus) => bus.driver !== 'slcan' || bus.bitrate in SLCAN_BITRATES, {
    error: 'needs a bitrate that SLCAN has, such as 125000, 250000, 500000 or 1000000',
  });

export type CanConfig = z.output<typeof canConfig>;

const CAN_ID = String.raw`(?:[0-7][\da-f]{2}|[01][\da-f]{7})`;
const canFrame = matching(
  new RegExp(String.raw`^${CAN_ID}#(?:[\da-f]{2}){0,8}$`, 'i'),
  'must be a frame such as 123#DEADBEEF: 3 or 8 hex digits, #, and up to 8 bytes',
);
const canFilter = matching(
  new RegExp(String.raw`^${CAN_ID}(?:#(?:[\da-f?]{2}){0,8})?$`, 'i'),
  'must be an id such as 581, or the start of a frame such as 581#43??60',
);

export const can = defineInstrument({
  inventory: { can: canConfig.optional() },
  tools: (bench) => (bench.can ? ['can-interface'] : []),
  endpoints: (bench) => (bench.can ? [bench.can] : []),
  steps: {
    can: {
      summary: 'Send a CAN frame, and wait for one',
      usage: '[--send 123#DEADBEEF] [--expect 124#DE??]',
      options: mapping({ send: canFrame.optional(), expect: canFilter.optional(), timeout }).refine(
        (step) => 'send' in step || 'expect' in step,
        { error: 'needs send, expect or both' },
      ),
    },
    canopen: canopenStep,
  },
});
