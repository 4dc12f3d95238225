import { cutShort, forSeeds, randomBytes } from '../../../../../tests/support/random.ts';
import { BadImage, BrokenStep } from '../../host/errors.ts';
import { imageOf, segmentsOf } from './image.ts';

const REFUSAL = /damaged|complete|empty|neither ELF|not a 32-bit/;

const read = (file) => segmentsOf(imageOf('firmware', Buffer.from(file), undefined));

/** Far apart, so that none joins another. */
const randomSegments = (random) =>
  [0, ...random.times(2, (index) => index + 1)].map((index) => ({
    address: index * 0x1000_0000 + random.below(0x800_0000),
    bytes: Buffer.concat([Buffer.from([index]), randomBytes(random, 80)]),
  }));

function hexRecord(type, offset, data) {
  const bytes = [data.length, offset >> 8, offset & 0xff, type, ...data];
  const checksum = -bytes.reduce((sum, byte) => sum + byte) & 0xff;
  return `:${Buffer.from([...bytes, checksum]).toString('hex')}`;
}

function asHex(random, segments) {
  const records = [];
  for (const { address, bytes } of segments) {
    for (let at = 0, length; at < bytes.length; at += length) {
      const [page, offset] = [(address + at) >>> 16, (address + at) & 0xffff];
      length = Math.min(1 + random.below(32), 0x10000 - offset);
      records.push(hexRecord(4, 0, [page >> 8, page & 0xff]));
      records.push(hexRecord(0, offset, bytes.subarray(at, at + length)));
    }
  }
  const text = [...records, hexRecord(1, 0, [])].join(random.pick(['\n', '\r\n']));
  return random.chance(0.5) ? text.toUpperCase() : text;
}

/** One program header and one section for each segment. The contents come last. */
function asElf(segments) {
  const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
  const count = segments.length;
  const [programsAt, sectionsAt] = [52, 52 + 32 * count];
  let offset = sectionsAt + 40 * count;
  const [programs, sections] = [[], []];
  for (const { address, bytes } of segments) {
    programs.push(words(1, offset, 0x2000_0000, address, bytes.length, bytes.length, 5, 1));
    sections.push(words(0, 1, 2, 0x2000_0000, offset, bytes.length, 0, 0, 1, 0));
    offset += bytes.length;
  }
  return Buffer.concat([
    Buffer.from('\x7fELF\x01\x01\x01'.padEnd(28, '\0')),
    words(programsAt, sectionsAt, 0),
    Buffer.from(new Uint16Array([52, 32, count, 40, count, 0]).buffer),
    ...programs,
    ...sections,
    ...segments.map(({ bytes }) => bytes),
  ]);
}

test('Intel HEX and ELF give back the bytes that were written, at their load addresses', () =>
  forSeeds(100, (random) => {
    const segments = randomSegments(random);
    expect(read(asHex(random, segments) + random.pick(['', '\n', '\r\n\x1a']))).toEqual(segments);
    expect(read(asElf(segments))).toEqual(segments);
  }));

test('a file that is cut short is refused, and not flashed in part', () =>
  forSeeds(150, (random) => {
    const segments = randomSegments(random);
    const elf = asElf(segments);
    expect(() => read(cutShort(random, asHex(random, segments)))).toThrow(REFUSAL);
    expect(() => read(elf.subarray(0, random.below(elf.length)))).toThrow(REFUSAL);
  }));

test('Intel HEX with one wrong digit is refused', () =>
  forSeeds(150, (random) => {
    const text = asHex(random, randomSegments(random));
    const { index, 0: digit } = random.pick([...text.matchAll(/[\da-f]/gi)]);
    const other = ((parseInt(digit, 16) + 1 + random.below(15)) % 16).toString(16);
    const wrong = text.slice(0, index) + random.pick([other, '', '?']) + text.slice(index + 1);
    expect(() => read(wrong)).toThrow(REFUSAL);
  }));

test('a damaged ELF file is read or refused, and throws nothing else', () =>
  forSeeds(300, (random) => {
    const elf = asElf(randomSegments(random));
    for (let edits = 0; edits < 4; edits++) elf[random.below(124)] = random.below(256);
    let segments;
    try {
      segments = read(elf);
    } catch (error) {
      return expect([BadImage, BrokenStep]).toContain(error.constructor);
    }
    expect(segments.filter(({ bytes }) => bytes.length === 0)).toEqual([]);
  }));
