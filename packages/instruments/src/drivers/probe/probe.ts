// What the backends of a probe (OpenOCD, pyOCD, gdb, a command) have in common.
import type { ProbeConfig } from '@helix/project';
import { BadImage, BenchFault } from '../../host/errors.ts';
import type { Shell } from '../../host/shell.ts';
import type { Image } from './image.ts';

/** A debug probe. Its calls throw `BenchFault` if the probe or the board is out of reach. */
export interface Probe {
  /** Leaves the board halted if it can, so that `reset` is the firmware's first start. */
  program(image: Image, timeoutMs: number): Promise<{ verified: boolean }>;
  /** Runs after `program`, if that does not verify the image itself. */
  verify?(image: Image, timeoutMs: number): Promise<void>;
  /** Null if the probe has no way to. */
  reset: (() => Promise<void>) | null;
  readWords(address: number, count: number): Promise<number[]>;
  readRegister(name: string): Promise<number>;
  ping(): Promise<void>;
  /** Offers the core to gdb while `use` runs. Absent if the probe has no way to. */
  serveGdb?<Value>(use: (server: GdbServer) => Promise<Value>): Promise<Value>;
}

export interface GdbServer {
  /** What follows `target extended-remote`. */
  target: string;
  /** The commands that let the core run on. */
  leave: string[];
}

/** The shell's working folder is private to the lease, and holds the image as `Image.name`. */
export type ProbeBackend = (config: ProbeConfig, shell: Shell) => Probe;

/** Worn flash and a wrong image look alike, until another image is tried. */
export function mismatch(detail: string): BenchFault {
  return new BenchFault(`The board does not hold what was flashed. ${detail}`);
}

export function notForThisChip(detail: string): BadImage {
  return new BadImage(
    `The image is not for this chip. Check its target and its linker script. ${detail}`,
  );
}

/** The low 32 bits of `0x…`. A number would round those of a wider register. */
export function lowWord(text: string): number {
  return Number(BigInt.asUintN(32, BigInt(text)));
}
