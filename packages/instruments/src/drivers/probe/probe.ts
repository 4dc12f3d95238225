// What the backends of a probe (OpenOCD, pyOCD, gdb, a command) have in common.
import type { ProbeConfig } from '@helix/project';
import { BenchFault } from '../../host/errors.ts';
import type { Shell } from '../../host/shell.ts';
import type { Image } from './image.ts';

/** A debug probe. Its calls throw `BenchFault` if the probe or the board is out of reach. */
export interface Probe {
  /** Leaves the board halted if it can, so that `reset` is the firmware's first start. */
  program(image: Image, timeoutMs: number): Promise<{ verified: boolean }>;
  /** Null if the probe has no way to. */
  reset: (() => Promise<void>) | null;
  readWords(address: number, count: number): Promise<number[]>;
  readRegister(name: string): Promise<number>;
  ping(): Promise<void>;
}

/** The shell's working folder is private to the lease, and holds the image as `Image.name`. */
export type ProbeBackend = (config: ProbeConfig, shell: Shell) => Probe;

/** Worn flash and an image for other addresses look alike, and only another bench can tell. */
export function mismatch(detail: string): BenchFault {
  return new BenchFault(
    'The board does not hold what was flashed. If other images flash, this one is linked for ' +
      `addresses that the chip lacks. ${detail}`,
  );
}

/** The low 32 bits of `0x…`. A number would round those of a wider register. */
export function lowWord(text: string): number {
  return Number(BigInt.asUintN(32, BigInt(text)));
}
