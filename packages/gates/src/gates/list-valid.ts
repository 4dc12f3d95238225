// HELIX adds this gate to a phase whose output has the list of a later phase's `for_each`.
import { type ItemList, type Limits, parseItemList } from '@helix/project';
import { decodeText, formatBytes, plural } from '@helix/text';
import { fail, type Gate, pass } from '../gate.ts';

export const listValid: Gate<'list_valid'> = {
  describe({ list, fields }) {
    const form = /\.json$/i.test(list) ? 'a JSON list' : 'a JSON list, or one item a line';
    const needs = fields.length > 0 ? ` Each item needs a value for ${fields.join(', ')}.` : '';
    return `Write \`output/${list}\`: ${form}. A later phase runs once for each item.${needs}`;
  },

  async check({ list, fields }, input) {
    const file = (await input.output()).get(list);
    const read = await readItemList(list, file?.regular ? file : null, fields, input.limits);
    if ('error' in read) return fail(read.error);
    return pass(`${list} has ${plural(read.items.length, 'item')}.`, { items: read.items.length });
  },
};

/** `file` is null if the output has no ordinary file at `path`. */
export async function readItemList(
  path: string,
  file: { size: number; read(): Promise<Buffer> } | null,
  fields: readonly string[],
  limits: Limits,
): Promise<ItemList> {
  if (!file) return { error: `output/${path} is missing. A later phase's for_each needs it.` };
  if (file.size > limits.documentBytes) {
    return { error: `${path} is larger than the limit of ${formatBytes(limits.documentBytes)}.` };
  }
  return parseItemList({ path, text: decodeText(await file.read()) }, fields, limits);
}
