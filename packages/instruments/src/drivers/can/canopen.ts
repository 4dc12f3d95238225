// The master's side of CANopen: NMT commands, heartbeats and SDO transfers.
import { hex } from '../../bench/outcomes.ts';
import { BoardFailure } from '../../host/errors.ts';
import type { CanBus } from './can-bus.ts';

const NMT = {
  start: 0x01,
  stop: 0x02,
  'pre-operational': 0x80,
  reset: 0x81,
  'reset-communication': 0x82,
};

const STATES = { 'boot-up': 0x00, stopped: 0x04, operational: 0x05, 'pre-operational': 0x7f };

const ABORTS: Record<number, string> = {
  0x05030000: 'the toggle bit did not alternate',
  0x05040001: 'the command is not known',
  0x06010000: 'this access is not supported',
  0x06010001: 'the object is write-only',
  0x06010002: 'the object is read-only',
  0x06020000: 'the object does not exist',
  0x06070010: 'the length does not match',
  0x06090011: 'the sub-index does not exist',
  0x06090030: 'the value is out of range',
};

const MAX_UPLOAD_BYTES = 64 * 1024;

export interface ObjectAddress {
  index: number;
  subIndex: number;
}

/** One node of a CANopen network (CiA 301), seen from its master. */
export class CanopenNode {
  constructor(
    private readonly bus: CanBus,
    private readonly id: number,
    private readonly seconds: number,
  ) {}

  command(name: keyof typeof NMT): Promise<void> {
    return this.bus.send({ id: 0, extended: false, data: Buffer.of(NMT[name], this.id) });
  }

  /** Waits for a heartbeat, and returns the state that it tells. */
  async heartbeat(wanted: keyof typeof STATES | 'any'): Promise<string | undefined> {
    const frame = await this.bus.receive(
      ({ id, extended, data }) =>
        !extended &&
        id === 0x700 + this.id &&
        data.length === 1 &&
        (wanted === 'any' || data[0] === STATES[wanted]),
      this.seconds,
    );
    const state = Object.entries(STATES).find(([, code]) => code === frame?.data[0]);
    return frame && (state?.[0] ?? hex(frame.data[0] ?? 0, 2));
  }

  /** An SDO upload, expedited or in segments. */
  read(object: ObjectAddress): Promise<Buffer> {
    return this.bus.lock(async () => {
      const reply = await this.#initiate(0x40, object, Buffer.alloc(0), 0x40);
      const flags = reply.readUInt8(0);
      if (flags & 0x02) return reply.subarray(4, flags & 0x01 ? 8 - ((flags >> 2) & 3) : 8);
      let value = Buffer.alloc(0);
      for (let toggle = 0; value.length < MAX_UPLOAD_BYTES; toggle ^= 0x10) {
        const segment = await this.#exchange(Buffer.of(0x60 | toggle));
        const head = segment.readUInt8(0);
        if ((head & 0xf0) !== toggle) throw this.#unexpectedReply(segment);
        value = Buffer.concat([value, segment.subarray(1, 8 - ((head >> 1) & 7))]);
        if (head & 0x01) return value;
      }
      throw new BoardFailure(`Node ${this.id} sent more than ${MAX_UPLOAD_BYTES} bytes.`);
    });
  }

  /** An expedited SDO download of up to four bytes. */
  async write(object: ObjectAddress, value: Buffer): Promise<void> {
    const command = 0x23 | ((4 - value.length) << 2);
    await this.bus.lock(() => this.#initiate(command, object, value, 0x60));
  }

  async #initiate(
    command: number,
    { index, subIndex }: ObjectAddress,
    value: Buffer,
    answer: number,
  ): Promise<Buffer> {
    const request = Buffer.of(command, index & 0xff, index >> 8, subIndex, ...value);
    const reply = await this.#exchange(request);
    const sameObject = reply.subarray(1, 4).equals(request.subarray(1, 4));
    if ((reply.readUInt8(0) & 0xe0) !== answer || !sameObject) throw this.#unexpectedReply(reply);
    return reply;
  }

  async #exchange(request: Buffer): Promise<Buffer> {
    await this.bus.send({
      id: 0x600 + this.id,
      extended: false,
      data: Buffer.concat([request], 8),
    });
    const reply = await this.bus.receive(
      ({ id, extended }) => !extended && id === 0x580 + this.id,
      this.seconds,
    );
    if (!reply) throw new BoardFailure(`Node ${this.id} gave no SDO reply in ${this.seconds} s.`);
    if (reply.data.length !== 8) throw this.#unexpectedReply(reply.data);
    if (reply.data[0] !== 0x80) return reply.data;
    const code = reply.data.readUInt32LE(4);
    const meaning = ABORTS[code] ? `: ${ABORTS[code]}` : '';
    throw new BoardFailure(`Node ${this.id} aborted the SDO with ${hex(code)}${meaning}.`);
  }

  #unexpectedReply(reply: Buffer): BoardFailure {
    const bytes = reply.toString('hex').toUpperCase();
    return new BoardFailure(`Node ${this.id} gave an SDO reply that fits no request: ${bytes}.`);
  }
}
