// What a driver consists of. docs/internals/adding-an-instrument.md shows how to write one.
import type { InstrumentName, StepAction, StepOptions, StepsOf } from '@helix/project';
import type { Endpoint } from '../host/buffered-stream.ts';
import { addressOf } from '../host/shared-ports.ts';
import type { BenchDevices, DeviceHooks } from './bench-devices.ts';
import type { StepOutcome } from './outcomes.ts';

/** Returns what it found, or throws one of the errors of host/errors.ts, which say who is at fault. */
export type StepHandler<Action extends StepAction> = (
  devices: BenchDevices,
  options: StepOptions[Action],
) => Promise<StepOutcome>;

export interface Driver<Name extends InstrumentName> extends DeviceHooks {
  /** One for each step of the instrument's schema. */
  steps: { [Action in StepsOf<Name> & StepAction]: StepHandler<Action> };
}

/** For each device, a variable `PREFIX_NAME` with its path or its `host:port`. */
export function addressVariables(
  prefix: string,
  endpoints: Record<string, Endpoint>,
): Record<string, string> {
  return Object.fromEntries(
    Object.entries(endpoints).map(([name, endpoint]) => [
      variableOf(prefix, name),
      addressOf(endpoint),
    ]),
  );
}

export function variableOf(prefix: string, name: string): string {
  return `${prefix}_${name.toUpperCase().replaceAll('-', '_')}`;
}
