// A PDO's id and mapping, and the values in its bits.
import { BoardFailure } from '../../../host/errors.ts';
import { defaultNumberOf, type DictionaryEntry, entryAt } from './eds.ts';
import { type ObjectAddress, SdoAbort, type SdoClient } from './sdo.ts';
import { toBytes, toInteger } from './values.ts';

/** The objects of PDO 1, as the node sees it. */
const PARAMETERS = {
  RPDO: { link: 0x1400, mapping: 0x1600 },
  TPDO: { link: 0x1800, mapping: 0x1a00 },
};
const [IS_DISABLED, IS_EXTENDED] = [0x80000000, 0x20000000];

export interface MappedObject extends ObjectAddress {
  bits: number;
}

export interface Pdo {
  name: string;
  id: number;
  extended: boolean;
  objects: MappedObject[];
  /** In bytes. */
  size: number;
}

/** The node is asked, since a mapping can be changed. What it does not have, its EDS file may. */
export async function readPdo(
  { sdo, id: node, dictionary }: { sdo: SdoClient; id: number; dictionary: DictionaryEntry[] },
  kind: keyof typeof PARAMETERS,
  number: number,
): Promise<Pdo> {
  const name = `${kind} ${number} of node ${node}`;
  async function parameter(first: number, subIndex: number): Promise<number> {
    const object = { index: first + number - 1, subIndex };
    try {
      return Number(toInteger((await sdo.read(object)).bytes));
    } catch (error) {
      if (!(error instanceof SdoAbort)) throw error;
      const fixed = defaultNumberOf(entryAt(dictionary, object), node);
      if (!Number.isNaN(fixed)) return fixed;
      throw new BoardFailure(`The parameters of ${name} can't be read. ${error.message}`);
    }
  }

  const { link, mapping } = PARAMETERS[kind];
  const id = await parameter(link, 1);
  if (id & IS_DISABLED) throw new BoardFailure(`${name} is disabled.`);
  const objects: MappedObject[] = [];
  for (const count = (await parameter(mapping, 0)) & 0xff; objects.length < count;) {
    const entry = await parameter(mapping, objects.length + 1);
    objects.push({ index: entry >>> 16, subIndex: (entry >> 8) & 0xff, bits: entry & 0xff });
  }
  const size = Math.ceil(objects.reduce((sum, { bits }) => sum + bits, 0) / 8);
  if (size === 0 || size > 8) throw new BoardFailure(`${name} maps ${size} bytes, not 1 to 8.`);
  return { name, id: id & 0x1fffffff, extended: (id & IS_EXTENDED) !== 0, objects, size };
}

/** The bytes of each mapped object. The first has the lowest bits. */
export function unpack({ objects }: Pdo, data: Buffer): Buffer[] {
  let rest = toInteger(data);
  return objects.map(({ bits }) => {
    const value = BigInt.asUintN(bits, rest);
    rest >>= BigInt(bits);
    return toBytes(value, Math.ceil(bits / 8));
  });
}

export function pack({ objects, size }: Pdo, values: Buffer[]): Buffer {
  const all = objects.reduceRight(
    (rest, { bits }, n) =>
      (rest << BigInt(bits)) | BigInt.asUintN(bits, toInteger(values[n] ?? Buffer.of())),
    0n,
  );
  return toBytes(all, size);
}
