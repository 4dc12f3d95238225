// A CAN adapter, for raw frames and for CANopen.
import type * as z from 'zod';
import { mapping } from '../../schema/collections.ts';
import { choice, word } from '../../schema/scalars.ts';
import {
  bounds,
  defineInstrument,
  hasLimit,
  LIMITS_USAGE,
  lineSettings,
  oneOf,
  timeout,
  token,
} from '../parts/instrument.ts';
import { integer, matching, numeral } from '../parts/values.ts';

/** By the digit of SLCAN's `S` command. */
export const SLCAN_BITRATES = [10, 20, 50, 100, 125, 250, 500, 800, 1000].map((k) => k * 1000);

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
  .refine((bus) => bus.driver !== 'slcan' || SLCAN_BITRATES.includes(bus.bitrate), {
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
const canopenObject = matching(
  /^0x[\da-f]{4}(?::(?:0x[\da-f]{1,2}|1?\d{1,2}|2[0-4]\d|25[0-5]))?$/i,
  'must be an index with an optional sub-index, such as 0x6004 or 0x1018:1',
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
    canopen: {
      summary: 'Command a CANopen node, or use its objects',
      usage:
        `--node N (--nmt COMMAND | --heartbeat STATE | --read 0x6004:0 ${LIMITS_USAGE} | ` +
        '--write 0x1017:0 --type u16 --value N)',
      options: mapping({
        node: integer(1, 127),
        nmt: choice([
          'start',
          'stop',
          'pre-operational',
          'reset',
          'reset-communication',
        ]).optional(),
        heartbeat: choice([
          'any',
          'boot-up',
          'stopped',
          'operational',
          'pre-operational',
        ]).optional(),
        read: canopenObject.optional(),
        write: canopenObject.optional(),
        type: choice(['u8', 'u16', 'u32', 'i8', 'i16', 'i32', 'text']).optional(),
        value: numeral.optional(),
        expect: word.optional(),
        ...bounds,
        timeout,
      })
        .refine(...oneOf('nmt', 'heartbeat', 'read', 'write'))
        .refine((step) => 'read' in step || !hasLimit(step), { error: 'has limits but no read' })
        .refine(
          ({ write, value, type = 'text' }) =>
            write === undefined || (Number.isInteger(value) && type !== 'text'),
          { error: 'needs a whole value and a type, such as u16, to write' },
        ),
    },
  },
});
