import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** A linked Cortex-M image with these C definitions. */
export function firmwareWith(source: string): Buffer {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'helix-elf-'));
  const flags = ['-mthumb', '-nostdlib', '-xc', '-', '-o', `${folder}/fw.elf`];
  execFileSync('arm-none-eabi-gcc', flags, { input: `void _start(void) {}\n${source}` });
  const elf = fs.readFileSync(`${folder}/fw.elf`);
  fs.rmSync(folder, { recursive: true });
  return elf;
}
