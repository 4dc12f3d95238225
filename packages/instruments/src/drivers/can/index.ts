// The driver of a CAN adapter: the steps `can` and `canopen`.
import type { Driver, StepHandler } from '../../bench/driver.ts';
import { checked, done, timedOut } from '../../bench/outcomes.ts';
import { formatFrame, frameFilter, parseFrame } from './adapter.ts';
import { openBus, watchBus } from './can-bus.ts';
import { expectFrame } from './canopen/emergency.ts';
import { canopen } from './canopen/step.ts';

const can: StepHandler<'can'> = async (devices, { send, expect, timeout }) => {
  const bus = await openBus(devices);
  const request = parseFrame(send ?? '');
  if (request) await bus.send(request);
  if (expect === undefined) return done(`Sent ${send}.`, '');
  const frame = await bus.receive(frameFilter(expect), timeout);
  if (!frame)
    return timedOut(`Expected ${expect} within ${timeout} s, but ${bus.describeTraffic()}.`);
  expectFrame(devices.recorder, frame);
  return checked(true, `Got ${formatFrame(frame)}.`, formatFrame(frame));
};

const steps = { can, canopen };

export const canDriver: Driver<'can'> = {
  steps,
  variables: ({ can: config }) => ({
    HELIX_CAN_DRIVER: config?.driver,
    HELIX_CAN_CHANNEL: config?.path ?? config?.interface,
    HELIX_CAN_DEVICE: config?.path,
    HELIX_CAN_BITRATE: config?.bitrate,
  }),
  boardPorts(devices) {
    const config = devices.bench.can;
    if (!config) return [];
    // An adapter that is unplugged must not stop a phase that has no use for it.
    const { tools, actions } = devices.options.requested;
    const recordsBoot = tools.includes('can-interface') || actions.some((it) => it in steps);
    return [
      {
        key: 'can',
        endpoint: config.driver === 'slcan' ? config : undefined,
        variables: ['HELIX_CAN_CHANNEL'],
        needsFirmware: false,
        recordsBoot,
        open: () => openBus(devices),
        watch: () => watchBus(devices),
      },
    ];
  },
};
