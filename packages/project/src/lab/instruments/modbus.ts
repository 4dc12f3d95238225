// Modbus devices: RTU on a serial line, or TCP.
import { list, mapping } from '../../schema/collections.ts';
import { choice } from '../../schema/scalars.ts';
import {
  bounds,
  defineInstrument,
  endpoint,
  hasLimit,
  LIMITS_USAGE,
  named,
  ONE_ENDPOINT,
  oneOf,
  tcpPort,
  timeout,
} from '../parts/instrument.ts';
import { integer, label, numeral } from '../parts/values.ts';

const modbusDevice = mapping({
  ...endpoint,
  port: tcpPort.default(502),
  unit: integer(1, 255).default(1),
}).refine(...ONE_ENDPOINT);

export const modbus = defineInstrument({
  inventory: { modbus: named(modbusDevice).default({}) },
  tools: (bench) => (Object.keys(bench.modbus).length > 0 ? ['modbus'] : []),
  endpoints: (bench) => Object.values(bench.modbus),
  steps: {
    modbus: {
      summary: 'Read or write a Modbus device',
      usage: `[--device NAME] --address N (--read TABLE [--count N] ${LIMITS_USAGE} | --write TABLE --values N)`,
      options: mapping({
        device: label.optional(),
        unit: integer(1, 255).optional(),
        read: choice(['holding', 'input', 'coils', 'discrete']).optional(),
        write: choice(['holding', 'coils']).optional(),
        address: integer(0, 0xffff),
        count: integer(1, 125).optional(),
        values: list(integer(0, 0xffff)).optional(),
        expect: list(numeral).optional(),
        ...bounds,
        timeout,
      })
        .refine(...oneOf('read', 'write'))
        .refine((step) => 'read' in step || !hasLimit(step), { error: 'has limits but no read' })
        .refine((step) => 'read' in step || step.values?.length, {
          error: 'needs values to write',
        }),
    },
  },
});
