// Reads a firmware file (ELF, Intel HEX or raw), so that a damaged one is refused before flashing.
import { readElf } from '@helix/workspace';
import { BadImage, BrokenStep } from '../../host/errors.ts';

export interface Image {
  /** The name of its copy. It is fixed, since it goes into the tools' scripts. */
  name: string;
  format: 'elf' | 'hex' | 'bin';
  bytes: Buffer;
  /** Where a raw binary goes. */
  address: number | undefined;
}

export interface Segment {
  address: number;
  bytes: Buffer;
}

export function imageOf(file: string, bytes: Buffer, address: number | undefined): Image {
  if (bytes.length === 0) throw new BadImage(`${file} is empty.`);
  const start = bytes.toString('latin1', 0, 11);
  const format = start.startsWith('\x7fELF') ? 'elf' : /^:[\da-f]{10}/i.test(start) ? 'hex' : 'bin';
  // Some tools go by the extension, such as .uf2.
  const extension = format === 'bin' ? (/\.(uf2|dfu|srec)$/i.exec(file)?.[1] ?? 'bin') : format;
  return { name: `image.${extension}`, format, bytes, address };
}

/** What the board's memory must hold after flashing. Throws if the file is no firmware. */
export function segmentsOf({ format, bytes, address }: Image): Segment[] {
  if (format === 'bin') {
    if (address !== undefined) return [{ address, bytes }];
    throw new BrokenStep(
      'The file is neither ELF nor Intel HEX. For a raw binary, give "address".',
    );
  }
  const segments = format === 'elf' ? elfSegments(bytes) : hexSegments(bytes.toString('latin1'));
  if (segments.length > 0) return segments;
  throw new BadImage('The file holds nothing to load. Is it linked, and complete?');
}

/** The sections that are loaded, at their load addresses. Padding between them is not flashed. */
function elfSegments(file: Buffer): Segment[] {
  if (file[4] !== 1 || file[5] !== 1) {
    throw new BadImage('The file is not a 32-bit little-endian ELF. Was it built for the board?');
  }
  return (readElf(file)?.sections ?? []).flatMap(({ loadAddress, bytes }) =>
    bytes ? { address: loadAddress, bytes } : [],
  );
}

export function toIntelHex(segments: Segment[]): string {
  const record = (type: number, offset: number, data: Uint8Array): string => {
    const bytes = Buffer.of(data.length, offset >> 8, offset, type, ...data, 0);
    bytes[bytes.length - 1] = -bytes.reduce((sum, byte) => sum + byte);
    return `:${bytes.toString('hex').toUpperCase()}\n`;
  };
  let text = '';
  for (const { address, bytes } of segments) {
    for (let done = 0, size; done < bytes.length; done += size) {
      const at = address + done;
      // A record's address has 16 bits, and must not wrap.
      size = 32 - (at % 32);
      if (done === 0 || at % 0x10000 === 0) text += record(4, 0, Buffer.of(at >>> 24, at >>> 16));
      text += record(0, at & 0xffff, bytes.subarray(done, done + size));
    }
  }
  return text + record(1, 0, Buffer.of());
}

function hexSegments(text: string): Segment[] {
  const runs: { address: number; end: number; parts: Buffer[] }[] = [];
  let base = 0;
  for (const record of hexRecords(text)) {
    const data = record.subarray(4, -1);
    if (record[3] === 2 && data.length === 2) base = data.readUInt16BE() * 0x10;
    if (record[3] === 4 && data.length === 2) base = data.readUInt16BE() * 0x10000;
    if (record[3] !== 0) continue;
    const address = base + record.readUInt16BE(1);
    let run = runs.at(-1);
    if (run?.end !== address) runs.push((run = { address, end: address, parts: [] }));
    run.parts.push(data);
    run.end += data.length;
  }
  return runs.map(({ address, parts }) => ({ address, bytes: Buffer.concat(parts) }));
}

/** Throws if the file is damaged: a part of an image could be flashed, and would even verify. */
function hexRecords(text: string): Buffer[] {
  const records = (text.match(/(?<=^:)[!-~]*/gm) ?? []).map((digits, index) => {
    const record = Buffer.from(digits, 'hex');
    const isWhole = digits.length === 2 * record.length && record[0] === record.length - 5;
    if (isWhole && record.reduce((sum, byte) => sum + byte) % 256 === 0) return record;
    throw new BadImage(`Record ${index + 1} of the Intel HEX file is damaged.`);
  });
  if (records.some((record) => record[3] === 1)) return records;
  throw new BadImage('The Intel HEX file has no end record. Is it complete?');
}
