// What a Cortex-M core's registers say about an exception. The bits are those of the ARMv7-M and
// ARMv8-M manuals. A Cortex-M0 has no fault registers, and reads them as zero.
import type { Diagnosis } from '@helix/project';
import { hex } from '../../bench/outcomes.ts';

export const FAULT_REGISTERS = {
  CFSR: 0xe000ed28,
  HFSR: 0xe000ed2c,
  MMFAR: 0xe000ed34,
  BFAR: 0xe000ed38,
};
/** Holds the address of the vector table. */
export const VTOR = 0xe000ed08;
export const VECTORS = { reset: 1, hardFault: 3 };

const EXCEPTIONS: Record<number, string> = {
  2: 'NMI',
  3: 'HardFault',
  4: 'MemManage fault',
  5: 'BusFault',
  6: 'UsageFault',
  7: 'SecureFault',
  11: 'SVCall',
  12: 'DebugMonitor',
  14: 'PendSV',
  15: 'SysTick',
};

const CFSR_BITS: Record<number, string> = {
  0: 'IACCVIOL: it ran code from memory that may not be executed',
  1: 'DACCVIOL: the MPU forbade a data access',
  3: 'MUNSTKERR: the MPU forbade reading the stack on the return from an exception',
  4: 'MSTKERR: the MPU forbade writing the stack, which may have overflowed',
  5: 'MLSPERR: the MPU forbade saving the floating-point registers',
  8: 'IBUSERR: fetching an instruction failed',
  9: 'PRECISERR: a data access failed on the bus',
  10: 'IMPRECISERR: a write failed on the bus, shortly before the place that the backtrace names',
  11: 'UNSTKERR: reading the stack failed on the return from an exception',
  12: 'STKERR: writing the stack failed, so it may have overflowed',
  13: 'LSPERR: saving the floating-point registers failed',
  16: 'UNDEFINSTR: an undefined instruction',
  17: 'INVSTATE: a jump to an even address, such as through a null function pointer',
  18: 'INVPC: a bad return from an exception',
  19: 'NOCP: a floating-point instruction, but the FPU is off or absent',
  20: 'STKOF: the stack overflowed',
  24: 'UNALIGNED: an unaligned access',
  25: 'DIVBYZERO: a division by zero',
};

const HFSR_BITS: Record<number, string> = {
  1: 'VECTTBL: reading the vector table failed',
  30: 'FORCED: another fault was raised to a HardFault',
  31: 'DEBUGEVT: a breakpoint instruction, with no debugger',
};

const MMFAR_IS_VALID = 1 << 7;
const BFAR_IS_VALID = 1 << 15;

/** Null in thread mode. */
export function exceptionOf(xpsr: number): { name: string; isFault: boolean } | null {
  const number = xpsr & 0x1ff;
  if (number === 0) return null;
  const name = EXCEPTIONS[number] ?? (number >= 16 ? `IRQ ${number - 16}` : `exception ${number}`);
  return { name, isFault: number >= 2 && number <= 7 };
}

/** Whether it is the return address of an exception that came from the process stack. */
export function returnsToThreadStack(address: number): boolean {
  return address >= 0xffffff00 && (address & 4) !== 0;
}

/** Only those that say something. */
export function decodeFaults(values: Record<string, number>): Diagnosis['registers'] {
  const { CFSR = 0, HFSR = 0, MMFAR = 0, BFAR = 0 } = values;
  const setIn = (value: number, bits: Record<number, string>): string =>
    Object.entries(bits)
      .flatMap(([bit, meaning]) => (value & (1 << Number(bit)) ? meaning : []))
      .join('; ');
  const address = 'the address that it tried to reach';
  const rows: [string, number, string][] = [
    ['CFSR', CFSR, setIn(CFSR, CFSR_BITS)],
    ['HFSR', HFSR, setIn(HFSR, HFSR_BITS)],
    ['MMFAR', MMFAR, CFSR & MMFAR_IS_VALID ? address : ''],
    ['BFAR', BFAR, CFSR & BFAR_IS_VALID ? address : ''],
  ];
  return rows.flatMap(([name, value, meaning]) =>
    meaning ? { name, value: hex(value), meaning } : [],
  );
}
