// The basic data types of CiA 301: their bytes, and how a value is held against a step's limits.
import type { CanopenType, StepOptions } from '@helix/project';
import { plural } from '@helix/text';
import { checked, done, excerpt, measure, type StepOutcome } from '../../../bench/outcomes.ts';
import { BrokenStep } from '../../../host/errors.ts';
import type { Recorder } from '../../../recording/recorder.ts';
import type { Upload } from './sdo.ts';

const DAY_MS = 86_400_000n;
const ENCODINGS = { text: 'utf8', unicode: 'utf16le', bytes: 'hex' } as const;

type Limits = Pick<StepOptions['canopen'], 'expect' | 'min' | 'max' | 'name'>;
type TextType = keyof typeof ENCODINGS;
type NumberType = Exclude<CanopenType, TextType>;

function isText(type: CanopenType): type is TextType {
  return type in ENCODINGS;
}

function sizeOf(type: NumberType): number {
  return type === 'bool' ? 1 : type === 'time' ? 6 : Number(type.slice(1)) / 8;
}

export function toInteger(bytes: Buffer): bigint {
  return bytes.reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);
}

export function toBytes(value: bigint, size: number): Buffer {
  return Buffer.from(
    Array.from({ length: size }, (_, n) => Number((value >> BigInt(8 * n)) & 0xffn)),
  );
}

export function encode(type: CanopenType, text: string): Buffer {
  if (type === 'bytes') return Buffer.from(hexDigits(text), 'hex');
  if (isText(type)) return Buffer.from(text, ENCODINGS[type]);
  const value = parseNumber(type, text);
  let bytes: Buffer = Buffer.alloc(sizeOf(type));
  if (typeof value === 'number') bytes[type === 'f32' ? 'writeFloatLE' : 'writeDoubleLE'](value);
  // A time is milliseconds after midnight, and then days.
  else
    bytes = toBytes(
      type === 'time' ? ((value / DAY_MS) << 32n) | (value % DAY_MS) : value,
      bytes.length,
    );
  if (decode(type, bytes) === value && (type !== 'bool' || value <= 1)) return bytes;
  throw new BrokenStep(`${text} does not fit the type ${type}.`);
}

/** Without a type, up to four bytes are an unsigned number, and more are text. */
export function checkValue(
  recorder: Recorder,
  subject: string,
  { bytes, hasSize }: Upload,
  given: CanopenType | undefined,
  limits: Limits,
): StepOutcome {
  const type = given ?? (bytes.length > 4 ? 'text' : (`u${8 * (bytes.length || 1)}` as NumberType));
  if (isText(type)) return checkText(subject, bytes, type, limits);
  const size = sizeOf(type);
  const padding = bytes.subarray(size);
  const fill = type.startsWith('i') && (bytes[size - 1] ?? 0) >= 0x80 ? 0xff : 0;
  const isPadded =
    !hasSize && (padding.every((it) => it === 0) || padding.every((it) => it === fill));
  if (bytes.length < size || (bytes.length > size && !isPadded)) {
    const found = `${plural(bytes.length, 'byte')} (${bytes.toString('hex').toUpperCase()})`;
    return checked(false, `${subject} has ${found}, but the type ${type} has ${size}.`);
  }
  const value = decode(type, bytes.subarray(0, size));
  const { name = subject, min, max } = limits;
  const expect = limits.expect === undefined ? undefined : parseNumber(type, limits.expect);
  const near = (limit?: number): number | undefined =>
    limit && (type === 'f32' ? Math.fround(limit) : limit);
  const rounded = {
    name,
    min: near(min),
    max: near(max),
    expect: expect === undefined ? expect : Number(expect),
  };
  const show = (number: number): string =>
    type === 'f32'
      ? String(Number(number.toPrecision(7)))
      : String(number === Number(value) ? value : number);
  const outcome = measure(recorder, subject, Number(value), rounded, show);
  // Two 64-bit numbers can differ although they round to the same double.
  if (!outcome.passed || expect === undefined || expect === value) return outcome;
  Object.assign(recorder.measurements.at(-1) ?? {}, { passed: false });
  return checked(false, `${name} is ${value}, not ${expect}.`, outcome.output);
}

function checkText(
  subject: string,
  bytes: Buffer,
  type: TextType,
  { expect, min, max }: Limits,
): StepOutcome {
  const raw = bytes.toString(ENCODINGS[type]);
  const text = type === 'bytes' ? raw.toUpperCase() : raw.replace(/\0+$/, '');
  const found = `${subject} is ${excerpt(text)}`;
  if (min !== undefined || max !== undefined) return checked(false, `${found}, not a number.`);
  if (expect === undefined) return done(`${found}.`, text);
  const same = text === (type === 'bytes' ? hexDigits(expect) : expect);
  return checked(same, same ? `${found}.` : `${found}, not ${excerpt(expect)}.`, text);
}

function decode(type: NumberType, bytes: Buffer): bigint | number {
  if (type === 'f32') return bytes.readFloatLE();
  if (type === 'f64') return bytes.readDoubleLE();
  const value = toInteger(bytes);
  if (type === 'time') return (value >> 32n) * DAY_MS + (value & 0x0fffffffn);
  return type.startsWith('i') ? BigInt.asIntN(8 * bytes.length, value) : value;
}

function parseNumber(type: NumberType, text: string): bigint | number {
  const spelt =
    type === 'bool' ? text.replace(/^true$/i, '1').replace(/^false$/i, '0') : text.trim();
  const [, sign, digits] = /^(-?)(0x[\da-f]+|0b[01]+|\d+)$/i.exec(spelt) ?? [];
  const whole = digits === undefined ? null : BigInt(digits) * (sign ? -1n : 1n);
  const number = Number(whole ?? (spelt || NaN));
  if (Number.isNaN(number)) {
    throw new BrokenStep(`"${text}" is not a number. For text, add "type: text".`);
  }
  if (type.startsWith('f')) return type === 'f32' ? Math.fround(number) : number;
  if (whole !== null || Number.isInteger(number)) return whole ?? BigInt(number);
  throw new BrokenStep(`${text} is not a whole number, as the type ${type} needs.`);
}

function hexDigits(text: string): string {
  const digits = text.replace(/^0x|\s/g, '').toUpperCase();
  if (/^(?:[\dA-F]{2})*$/.test(digits)) return digits;
  throw new BrokenStep(`"${text}" is not a row of bytes in hex, such as 01FF.`);
}
