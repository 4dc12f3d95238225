// The client's side of SDO transfers (CiA 301), expedited or in segments, in both directions.
import { hex } from '../../../bench/outcomes.ts';
import { BoardFailure, NoAnswer } from '../../../host/errors.ts';
import type { CanFrame } from '../adapter.ts';
import type { CanBus } from '../can-bus.ts';

const ABORTS: Record<number, string> = {
  0x05030000: 'the toggle bit did not alternate',
  0x05040000: 'the transfer timed out',
  0x05040001: 'the command is not known',
  0x05040005: 'the node is out of memory',
  0x06010000: 'this access is not supported',
  0x06010001: 'the object is write-only',
  0x06010002: 'the object is read-only',
  0x06020000: 'the object does not exist',
  0x06040041: 'the object cannot be mapped to a PDO',
  0x06040042: 'the mapping would be longer than a PDO',
  0x06060000: 'the hardware failed',
  0x06070010: 'the length does not match',
  0x06070012: 'the value is too long',
  0x06070013: 'the value is too short',
  0x06090011: 'the sub-index does not exist',
  0x06090030: 'the value is out of range',
  0x06090031: 'the value is too high',
  0x06090032: 'the value is too low',
  0x08000000: 'a general error',
  0x08000020: 'the value cannot be stored',
  0x08000022: "the node's present state forbids it",
  0x08000024: 'the object has no data',
};

const MAX_UPLOAD_BYTES = 64 * 1024;
const [EXPEDITED, HAS_SIZE, TOGGLE, IS_LAST] = [0x02, 0x01, 0x10, 0x01];

export interface ObjectAddress {
  index: number;
  subIndex: number;
}

export interface Upload {
  bytes: Buffer;
  /** False if the node filled a frame's four bytes without saying how many are the value. */
  hasSize: boolean;
}

export class SdoAbort extends BoardFailure {
  constructor(
    node: number,
    readonly code: number,
  ) {
    super(
      `Node ${node} aborted the SDO with ${hex(code)}${ABORTS[code] ? `: ${ABORTS[code]}` : ''}.`,
    );
  }
}

export class SdoClient {
  /** With `keepsFrames`, unread frames outlast its requests, so that a step can look at a PDO's mapping. */
  constructor(
    private readonly bus: CanBus,
    private readonly node: number,
    private readonly seconds: number,
    private readonly keepsFrames = false,
  ) {}

  read(object: ObjectAddress): Promise<Upload> {
    return this.bus.lock(async () => {
      const reply = await this.#initiate(0x40, object, Buffer.of(), 0x40);
      const flags = reply.readUInt8(0);
      const hasSize = (flags & HAS_SIZE) !== 0;
      if (flags & EXPEDITED) {
        return { bytes: reply.subarray(4, hasSize ? 8 - ((flags >> 2) & 3) : 8), hasSize };
      }
      const bytes = await this.#readSegments();
      const announced = hasSize ? reply.readUInt32LE(4) : bytes.length;
      if (announced === bytes.length) return { bytes, hasSize: true };
      throw new BoardFailure(
        `Node ${this.node} announced ${announced} bytes, but sent ${bytes.length}.`,
      );
    });
  }

  write(object: ObjectAddress, value: Buffer): Promise<void> {
    return this.bus.lock(async () => {
      if (value.length >= 1 && value.length <= 4) {
        const command = 0x20 | EXPEDITED | HAS_SIZE | ((4 - value.length) << 2);
        return void (await this.#initiate(command, object, value, 0x60));
      }
      const size = Buffer.alloc(4);
      size.writeUInt32LE(value.length);
      await this.#initiate(0x20 | HAS_SIZE, object, size, 0x60);
      for (
        let sent = 0, toggle = 0;
        sent === 0 || sent < value.length;
        sent += 7, toggle ^= TOGGLE
      ) {
        const part = value.subarray(sent, sent + 7);
        const head = toggle | ((7 - part.length) << 1) | (sent + 7 >= value.length ? IS_LAST : 0);
        const reply = await this.#exchange(Buffer.of(head, ...part));
        if ((reply.readUInt8(0) & 0xf0) !== (0x20 | toggle)) throw this.#unexpectedReply(reply);
      }
    });
  }

  async #readSegments(): Promise<Buffer> {
    let value = Buffer.alloc(0);
    for (let count = 0; count < MAX_UPLOAD_BYTES / 7; count++) {
      const toggle = count % 2 === 0 ? 0 : TOGGLE;
      const segment = await this.#exchange(Buffer.of(0x60 | toggle));
      const head = segment.readUInt8(0);
      if ((head & 0xf0) !== toggle) throw this.#unexpectedReply(segment);
      value = Buffer.concat([value, segment.subarray(1, 8 - ((head >> 1) & 7))]);
      if (head & IS_LAST) return value;
    }
    throw new BoardFailure(`Node ${this.node} sent more than ${MAX_UPLOAD_BYTES} bytes.`);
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
    const isReply = ({ id, extended }: CanFrame): boolean => !extended && id === 0x580 + this.node;
    const frame = { id: 0x600 + this.node, extended: false, data: Buffer.concat([request], 8) };
    await this.bus.send(frame, (unread) => this.keepsFrames && !isReply(unread));
    const reply = await this.bus.receive(isReply, this.seconds);
    if (!reply) throw new NoAnswer(`Node ${this.node} gave no SDO reply in ${this.seconds} s.`);
    if (reply.data.length !== 8) throw this.#unexpectedReply(reply.data);
    if (reply.data[0] === 0x80) throw new SdoAbort(this.node, reply.data.readUInt32LE(4));
    return reply.data;
  }

  #unexpectedReply(reply: Buffer): BoardFailure {
    const bytes = reply.toString('hex').toUpperCase();
    return new BoardFailure(`Node ${this.node} gave an SDO reply that fits no request: ${bytes}.`);
  }
}
