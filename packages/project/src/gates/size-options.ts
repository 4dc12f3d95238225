// The options of the gate `size`.
import * as z from 'zod';
import { asData } from '../documents/values.ts';
import { mapping } from '../schema/collections.ts';
import { word } from '../schema/scalars.ts';

const error = 'must be a size such as 64K, 1M or 0x10000';

/** As in a linker script, K is 1024. NaN if it is no size. */
function bytesOf(size: string | number): number {
  const [, digits, unit = ''] =
    /^(0x[\da-f]+|\d+(?:\.\d+)?) ?(?:([km])i?)?b?$/i.exec(String(size).trim()) ?? [];
  return Math.floor(Number(digits) * 1024 ** ['', 'k', 'm'].indexOf(unit.toLowerCase()));
}

const bytes = z
  .preprocess(asData, z.union([z.string(), z.number()], { error }))
  .refine((size) => !Number.isNaN(bytesOf(size)), { error })
  .transform(bytesOf);

export const SIZE_OPTIONS = mapping({
  file: word,
  flash: bytes.optional(),
  ram: bytes.optional(),
}).refine((options) => 'flash' in options || 'ram' in options, {
  error: 'needs flash, ram or both',
});
