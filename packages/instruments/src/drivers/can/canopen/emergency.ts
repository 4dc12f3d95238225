// CANopen's emergency messages (EMCY). They are kept apart from the unread frames, since sending drops
// those, and one that no step expects must still fail the run.
import { hex } from '../../../bench/outcomes.ts';
import type { Recorder } from '../../../recording/recorder.ts';
import type { CanFrame } from '../adapter.ts';

const BASE_ID = 0x80;
const MAX_PENDING = 1000;

/** By the first digit of the code, or by its first two. */
const CLASSES: Record<string, string> = {
  '00': 'the errors are gone',
  '1': 'a generic error',
  '2': 'current',
  '3': 'voltage',
  '4': 'temperature',
  '5': "the device's hardware",
  '6': "the device's software",
  '7': 'an additional module',
  '81': 'communication',
  '82': 'a protocol error',
  '9': 'an external error',
  ff: 'specific to the device',
};

type Emergency = Recorder['emergencies']['pending'][number];

export function noteEmergency({ emergencies }: Recorder, { id, extended, data }: CanFrame): void {
  const node = id - BASE_ID;
  if (extended || node < 1 || node > 127 || data.length < 2) return;
  if (emergencies.pending.length < MAX_PENDING)
    emergencies.pending.push({ node, data, isOld: false });
}

/** Takes the first message that fits, which is then no longer unexpected. */
export function takeEmergency(
  { emergencies: { pending } }: Recorder,
  fits: (message: Emergency) => boolean,
): Emergency | undefined {
  const index = pending.findIndex((message) => !message.isOld && fits(message));
  return index < 0 ? undefined : pending.splice(index, 1)[0];
}

/** A step has waited for this very frame. */
export function expectFrame(recorder: Recorder, frame: CanFrame): void {
  takeEmergency(recorder, ({ data }) => data === frame.data);
}

/** The code 0 says that an error has ended, and some nodes send it as they start. */
export function unexpectedEmergencies({ emergencies }: Recorder): string[] {
  const errors = emergencies.pending.filter(({ data }) => data.readUInt16LE() !== 0);
  return emergencies.isCanopen ? errors.map(describeEmergency) : [];
}

export function describeEmergency({ node, data }: Emergency): string {
  const code = hex(data.readUInt16LE(), 4);
  const meaning = CLASSES[code.slice(2, 4)] ?? CLASSES[code.slice(2, 3)];
  const rest = data.subarray(2).toString('hex').toUpperCase();
  return `EMCY ${code}${meaning ? ` (${meaning})` : ''} from node ${node}, with the data ${rest}`;
}
