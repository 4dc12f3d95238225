// Reads an EDS or DCF file (CiA 306): the names, types and default values of a node's objects.
import type { CanopenType } from '@helix/project';
import { decodeText } from '@helix/text';
import { suggest } from '@helix/workspace';
import { hex } from '../../../bench/outcomes.ts';
import { BrokenStep } from '../../../host/errors.ts';
import type { ObjectAddress } from './sdo.ts';

/** By the value of `DataType`. */
// prettier-ignore
const TYPES: (CanopenType | undefined)[] = [
  undefined, 'bool', 'i8', 'i16', 'i32', 'u8', 'u16', 'u32', 'f32', 'text', 'bytes', 'unicode',
  'time', 'time', undefined, 'bytes', 'i24', 'f64', 'i40', 'i48', 'i56', 'i64', 'u24', undefined,
  'u40', 'u48', 'u56', 'u64',
];

const MAX_BYTES = 16 * 1024 * 1024;

export interface DictionaryEntry extends ObjectAddress {
  /** A sub-object has two: `Identity.Vendor-ID` and `Vendor-ID`. */
  names: string[];
  type?: CanopenType;
  value?: string;
}

export function parseEds(file: string, content: Buffer): DictionaryEntry[] {
  if (content.length > MAX_BYTES) throw new BrokenStep(`${file} is larger than 16 MiB.`);
  const sections = sectionsOf(decodeText(content));
  const entries = [...sections].flatMap(([title, keys]): DictionaryEntry[] => {
    const [, digits, sub] = /^([\da-f]{4})(?:sub([\da-f]{1,2}))?$/.exec(title) ?? [];
    if (digits === undefined) return [];
    const own = keys.get('parametername') ?? '';
    const entry = (subIndex: number, names: string[]): DictionaryEntry => ({
      index: parseInt(digits, 16),
      subIndex,
      names,
      type: TYPES[Number(keys.get('datatype'))],
      value: keys.get('parametervalue') || keys.get('defaultvalue'),
    });
    if (sub !== undefined) {
      return [
        entry(parseInt(sub, 16), [`${sections.get(digits)?.get('parametername')}.${own}`, own]),
      ];
    }
    // An array may give only the count of its elements, which are all alike.
    const compact = Math.min(Number(keys.get('compactsubobj')) || 0, 254);
    if (compact === 0) return Number(keys.get('subnumber')) > 0 ? [] : [entry(0, [own])];
    const elements = Array.from({ length: compact }, (_, n) => {
      const name = sections.get(`${digits}name`)?.get(`${n + 1}`) ?? `${own}${n + 1}`;
      return entry(n + 1, [`${own}.${name}`, name]);
    });
    return [{ ...entry(0, []), type: 'u8', value: `${compact}` }, ...elements];
  });
  if (entries.length > 0) return entries;
  throw new BrokenStep(`${file} is no EDS file: it has no section such as [1000].`);
}

function sectionsOf(text: string): Map<string, Map<string, string>> {
  const sections = new Map<string, Map<string, string>>();
  let keys = new Map<string, string>();
  for (const line of text.split(/[\r\n]+/).map((it) => it.trim())) {
    const equals = line.indexOf('=');
    if (line.startsWith('[') && line.endsWith(']')) {
      sections.set(line.slice(1, -1).trim().toLowerCase(), (keys = new Map<string, string>()));
    } else if (equals > 0 && !line.startsWith(';')) {
      const [value = ''] = line.slice(equals + 1).split(' ;');
      keys.set(line.slice(0, equals).trim().toLowerCase(), value.trim());
    }
  }
  return sections;
}

/** By its name, in any letter case, or by `0x1018:1`. An address needs no entry. */
export function findObject(dictionary: DictionaryEntry[], wanted: string): DictionaryEntry {
  if (/^0x/i.test(wanted)) {
    const [index = 0, subIndex = 0] = wanted.split(':').map(Number);
    return entryAt(dictionary, { index, subIndex }) ?? { index, subIndex, names: [] };
  }
  if (dictionary.length === 0) {
    throw new BrokenStep(`To name the object "${wanted}", give the node's EDS file as "eds".`);
  }
  const named = (rank: number): DictionaryEntry[] =>
    dictionary.filter(({ names }) => names[rank]?.toLowerCase() === wanted.toLowerCase());
  const found = named(0).length > 0 ? named(0) : named(1);
  if (found[0] && found.length === 1) return found[0];
  if (found.length > 1) {
    const addresses = found.slice(0, 5).map(formatAddress).join(', ');
    throw new BrokenStep(`Several objects are named "${wanted}". Give an address: ${addresses}.`);
  }
  const hint = suggest(
    wanted,
    dictionary.flatMap(({ names }) => names),
  );
  throw new BrokenStep(`The EDS file has no object "${wanted}".${hint}`);
}

export function entryAt(
  dictionary: DictionaryEntry[],
  at: ObjectAddress,
): DictionaryEntry | undefined {
  return dictionary.find((it) => isSameObject(it, at));
}

export function isSameObject(a: ObjectAddress, b: ObjectAddress): boolean {
  return a.index === b.index && a.subIndex === b.subIndex;
}

/** A default such as `$NODEID+0x180`. NaN if it has none. */
export function defaultNumberOf(entry: DictionaryEntry | undefined, node: number): number {
  const terms = (entry?.value || 'none').split('+').map((term) => term.trim());
  return terms.reduce((sum, term) => sum + (/^\$nodeid$/i.test(term) ? node : Number(term)), 0);
}

export function formatAddress({ index, subIndex }: ObjectAddress): string {
  return subIndex === 0 ? hex(index, 4) : `${hex(index, 4)}:${subIndex}`;
}
