// Reads which sections of an ELF file take up memory, for flashing and for the gate `size`.

const [SEGMENT_LOAD, SECTION_NOBITS] = [1, 8];
const [FLAG_WRITE, FLAG_ALLOC] = [1, 2];

interface ElfSection {
  /** Where the program finds it. */
  address: number;
  /** Where the image has it. Start-up code copies it if that is another place. */
  loadAddress: number;
  size: number;
  isWritable: boolean;
  /** Null if the image has nothing for it, as for zeroed variables. */
  bytes: Buffer | null;
}

/** Null unless it is a whole, linked, 32-bit little-endian ELF file. */
export function readElf(file: Buffer): { sections: ElfSection[] } | null {
  if (file.toString('latin1', 0, 6) !== '\x7fELF\x01\x01') return null;
  const table = (at: number, sizeAt: number): ((field: number) => number)[] =>
    Array.from({ length: file.readUInt16LE(sizeAt + 2) }, (_, index) => (field) => {
      return file.readUInt32LE(file.readUInt32LE(at) + index * file.readUInt16LE(sizeAt) + field);
    });
  try {
    const loads = table(28, 42).filter((header) => header(0) === SEGMENT_LOAD);
    const sections = table(32, 46).flatMap((section): ElfSection[] => {
      const [type, flags, address, offset, size] = [
        section(4),
        section(8),
        section(12),
        section(16),
        section(20),
      ];
      if (!(flags & FLAG_ALLOC) || size === 0) return [];
      const common = { address, size, isWritable: (flags & FLAG_WRITE) !== 0 };
      const load = loads.find((header) => offset >= header(4) && offset < header(4) + header(16));
      if (!load || type === SECTION_NOBITS)
        return [{ ...common, loadAddress: address, bytes: null }];
      if (offset + size > file.length) throw new RangeError('The file ends inside a section.');
      return [
        {
          ...common,
          loadAddress: load(12) + offset - load(4),
          bytes: file.subarray(offset, offset + size),
        },
      ];
    });
    return sections.some(({ bytes }) => bytes) ? { sections } : null;
  } catch {
    return null;
  }
}
