import { readElf } from '@helix/project';
import { filesNamed } from '../file-set.ts';
import { fail, type Gate, pass } from '../gate.ts';

const MEMORIES = { flash: 'flash', ram: 'RAM' } as const;
type Memory = keyof typeof MEMORIES;

export const size: Gate<'size'> = {
  describe({ file, ...limits }) {
    const most = limited(limits).map(([memory, limit]) => `${limit} bytes of ${MEMORIES[memory]}`);
    return `The firmware \`${file}\`, an ELF file, may take at most ${most.join(' and ')}.`;
  },

  async check({ file: glob, ...limits }, input) {
    const files = filesNamed(await input.files(), glob);
    if (files.length === 0) return fail(`There is no ${glob} in ${input.place}.`);
    const sizes: Record<string, Record<Memory, number>> = {};
    const [within, beyond]: [string[], string[]] = [[], []];
    for (const file of files) {
      const used = memoryOf(await file.read());
      if (!used) return fail(`${file.path} is not a whole, linked, 32-bit little-endian ELF file.`);
      sizes[file.path] = used;
      for (const [memory, limit] of limited(limits)) {
        const takes = `${file.path} takes ${used[memory]} bytes of ${MEMORIES[memory]}`;
        if (used[memory] <= limit) within.push(`${takes}, of ${limit}.`);
        else
          beyond.push(`${takes}, which is ${used[memory] - limit} more than the ${limit} allowed.`);
      }
    }
    return beyond.length > 0
      ? fail(beyond.join('\n'), { sizes })
      : pass(within.join(' '), { sizes });
  },
};

function limited(limits: Partial<Record<Memory, number>>): [Memory, number][] {
  return (['flash', 'ram'] as const).flatMap((memory): [Memory, number][] => {
    const limit = limits[memory];
    return limit === undefined ? [] : [[memory, limit]];
  });
}

/** Initialised variables, and code that is copied to RAM, take up both. */
function memoryOf(file: Buffer): Record<Memory, number> | null {
  const used = { flash: 0, ram: 0 };
  const elf = readElf(file);
  for (const { size: bytes, bytes: content, isWritable, address, loadAddress } of elf?.sections ??
    []) {
    if (content) used.flash += bytes;
    if (isWritable || !content || address !== loadAddress) used.ram += bytes;
  }
  return elf && used;
}
