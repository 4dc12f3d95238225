// Instruments that speak SCPI, such as oscilloscopes and multimeters.
import { mapping } from '../../schema/collections.ts';
import { seconds, word } from '../../schema/scalars.ts';
import {
  bounds,
  defineInstrument,
  endpoint,
  hasLimit,
  LIMITS_USAGE,
  named,
  ONE_ENDPOINT,
  tcpPort,
  timeout,
} from '../parts/instrument.ts';
import { integer, label } from '../parts/values.ts';

const scpiDevice = mapping({ ...endpoint, port: tcpPort.default(5025) }).refine(...ONE_ENDPOINT);

export const scpi = defineInstrument({
  inventory: { instruments: named(scpiDevice).default({}) },
  tools: (bench) =>
    Object.keys(bench.instruments).some((name) => name.includes('scope')) ? ['oscilloscope'] : [],
  endpoints: (bench) => Object.values(bench.instruments),
  steps: {
    scpi: {
      summary: 'Use an instrument',
      usage: `[--instrument NAME] [--send COMMAND] [--query QUERY] ${LIMITS_USAGE}`,
      options: mapping({
        instrument: label.optional(),
        send: word.optional(),
        query: word.optional(),
        expect: word.optional(),
        ...bounds,
        unit: word.optional(),
        timeout,
      })
        .refine((step) => 'send' in step || 'query' in step, { error: 'needs send, query or both' })
        .refine((step) => 'query' in step || !hasLimit(step), { error: 'has limits but no query' }),
    },
    waveform: {
      summary: "Print an oscilloscope's trace as CSV",
      usage: '[CHANNEL] [--instrument NAME]',
      options: mapping(
        {
          instrument: label.optional(),
          channel: integer(1, 8).default(1),
          name: label.optional(),
          timeout: seconds.default(30),
        },
        { short: 'channel' },
      ),
    },
  },
});
