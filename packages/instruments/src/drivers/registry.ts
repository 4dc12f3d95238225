// The drivers of all instruments. The compiler demands one for each schema in @helix/project.
import type { InstrumentName } from '@helix/project';
import type { Driver } from '../bench/driver.ts';
import { canDriver } from './can/index.ts';
import { modbusDriver } from './modbus/index.ts';
import { powerDriver } from './power/index.ts';
import { probeDriver } from './probe/index.ts';
import { scpiDriver } from './scpi/index.ts';
import { serialDriver } from './serial/index.ts';

export const DRIVERS: { [Name in InstrumentName]: Driver<Name> } = {
  probe: probeDriver,
  serial: serialDriver,
  power: powerDriver,
  can: canDriver,
  modbus: modbusDriver,
  scpi: scpiDriver,
};
