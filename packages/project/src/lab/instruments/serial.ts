// The board's text ports.
import { mapping } from '../../schema/collections.ts';
import { choice, flag, seconds, text, word } from '../../schema/scalars.ts';
import {
  bounds,
  defineInstrument,
  endpoint,
  named,
  ONE_ENDPOINT,
  tcpPort,
} from '../parts/instrument.ts';
import { integer, label, pattern } from '../parts/values.ts';

const serialPort = mapping(
  {
    ...endpoint,
    port: tcpPort.optional(),
    open: choice(['before-flash', 'after-flash']).default('before-flash'),
  },
  { short: 'path' },
)
  .refine(...ONE_ENDPOINT)
  .refine((it) => 'host' in it === 'port' in it, { error: 'needs a host and a port together' });

const testsOptions = mapping(
  {
    port: label.optional(),
    timeout: seconds.default(60),
    min_tests: integer(0, 1_000_000).optional(),
  },
  { short: 'port' },
);

export const serial = defineInstrument({
  inventory: { serial: named(serialPort).default({}) },
  tools: (bench) => (Object.keys(bench.serial).length > 0 ? ['serial'] : []),
  endpoints: (bench) => Object.values(bench.serial),
  steps: {
    serial: {
      summary: 'Send a line, and wait for text or just listen',
      usage:
        '[--port NAME] [--send TEXT] [--expect TEXT] [--match REGEX] [--expect-not TEXT] [--close]',
      options: mapping({
        port: label.optional(),
        send: text.optional(),
        newline: choice(['lf', 'crlf', 'cr', 'none']).default('lf'),
        expect: word.optional(),
        /** Its first group is the value that `min` and `max` apply to. */
        match: pattern.optional(),
        expect_not: word.optional(),
        ...bounds,
        timeout: seconds.optional(),
        close: flag.default(false),
      }).refine((step) => 'match' in step || !('min' in step || 'max' in step), {
        error: 'needs a "match" with a group to apply min or max to',
      }),
      switches: ['close'],
    },
    tests: {
      summary: 'Wait for the results of Unity, ztest, GoogleTest, CppUTest or embedded-test',
      usage: '[PORT] [--min-tests N]',
      options: testsOptions,
    },
    unity: { summary: 'The same as tests', usage: '[PORT] [--min-tests N]', options: testsOptions },
  },
});
