// A debug probe, which flashes and resets the board and reads its memory.
import type * as z from 'zod';
import { mapping, words } from '../../schema/collections.ts';
import { choice, seconds, word } from '../../schema/scalars.ts';
import { defineInstrument, limits, LIMITS_USAGE, token } from '../parts/instrument.ts';
import { integer, matching } from '../parts/values.ts';

/** The key that each `driver` cannot do without. */
const PROBE_NEEDS = { openocd: 'target', pyocd: null, gdb: 'address', command: 'flash' } as const;

const probeConfig = mapping({
  driver: choice(['openocd', 'pyocd', 'gdb', 'command']),
  program: word.optional(),
  args: words.default([]),
  serial: token.optional(),
  target: token.optional(),
  interface: token.optional(),
  address: matching(/^[\w.[\]:-]*:\d+$/, 'must be the host:port of a gdb server').optional(),
  flash: word.optional(),
  verify: word.optional(),
  /** A shell command, or for gdb a monitor command. */
  reset: word.optional(),
  transport: token.optional(),
}).superRefine((value, context) => {
  const needed = PROBE_NEEDS[value.driver];
  if (needed && value[needed] === undefined) {
    context.addIssue({ code: 'custom', message: `needs "${needed}" for ${value.driver}` });
  }
});

export type ProbeConfig = z.output<typeof probeConfig>;

const address = integer(0, 0xffffffff);

export const probe = defineInstrument({
  inventory: { probe: probeConfig.optional() },
  tools: (bench) => (bench.probe ? ['jtag'] : []),
  steps: {
    flash: {
      summary: 'Flash, verify and start firmware',
      usage: 'FILE [--address N]',
      options: mapping(
        { file: word, address: address.optional(), timeout: seconds.default(120) },
        { short: 'file' },
      ),
    },
    reset: {
      summary: 'Reset the board',
      usage: '',
      options: mapping({}),
    },
    memory: {
      summary: 'Read 32-bit words',
      usage: `ADDRESS [--count N] [--mask N] ${LIMITS_USAGE}`,
      options: mapping(
        { address, count: integer(1, 1024).default(1), mask: address.optional(), ...limits },
        { short: 'address' },
      ),
    },
    register: {
      summary: 'Read a core register',
      usage: `NAME [--mask N] ${LIMITS_USAGE}`,
      options: mapping(
        {
          read: matching(/^[A-Za-z]\w*$/, 'must name a core register, such as pc or r0'),
          mask: address.optional(),
          ...limits,
        },
        { short: 'read' },
      ),
    },
  },
});
