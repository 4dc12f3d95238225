// Looks at a halted core, and at the addresses of an image, through gdb. gdb does the unwinding, also
// through the frame that a Cortex-M stacks on an exception.
import type { CodeLocation } from '@helix/project';
import type { BenchDevices } from '../../bench/bench-devices.ts';
import { hex } from '../../bench/outcomes.ts';
import { toolFault } from '../../host/shell.ts';
import { FAULT_REGISTERS, returnsToThreadStack, VECTORS, VTOR } from './cortex-m.ts';
import type { GdbServer } from './probe.ts';
import { runGdb } from './run-gdb.ts';

const MAX_FRAMES = 24;
const TIMEOUT_MS = 30_000;

export const EXCEPTION_FRAME = '<exception>';

export interface CoreState {
  /** `pc`, and on a Cortex-M `xpsr`, the fault registers and the handlers of `VECTORS`. */
  values: Record<string, number>;
  backtrace: CodeLocation[];
  /** The backtrace ends at an exception, since the server does not say where the thread's stack is. */
  lacksThreadStack: boolean;
}

/** With `runTo`, the core first runs until it reaches that address or the time is up. */
export async function inspectCore(
  devices: BenchDevices,
  server: GdbServer,
  runTo?: { address: number; seconds: number },
): Promise<CoreState> {
  const word = (address: string | number): string => `*(unsigned int *) (${address})`;
  const expressions = [
    ['pc', '$pc'],
    ['psp', '$psp'],
    ['xpsr', '$xpsr'],
    // As OpenOCD spelt it before 0.12.
    ['xpsr', '$xPSR'],
    ...Object.entries(FAULT_REGISTERS).map(([name, address]) => [name, word(address)]),
    ...Object.entries(VECTORS).map(([name, n]) => [
      name,
      `${word(`${word(VTOR)} + ${4 * n}`)} & ~1`,
    ]),
  ];
  const ran = await gdb(devices, [
    `target extended-remote ${server.target}`,
    'set mem inaccessible-by-default off',
    ...(runTo ? runUntil(runTo) : []),
    ...expressions.map(
      ([name, value]) => `printf "helix-${name} %08x\\n", (unsigned int) (${value})`,
    ),
    `backtrace ${MAX_FRAMES}`,
    `frame apply ${MAX_FRAMES} -q printf "helix-frame %08x\\n", (unsigned int) $pc`,
    ...server.leave,
  ]);
  const found = [...ran.text.matchAll(/^helix-(\w+) ([\da-f]{8})$/gm)];
  const values = Object.fromEntries(
    found.map(([, name = '', value = '']) => [name, parseInt(value, 16)]),
  );
  if (values.pc !== undefined) {
    // Without `psp`, gdb reads the wrong stack, and names a function that had no part in it.
    const pcs = found
      .filter(([, name]) => name === 'frame')
      .map(([, , pc = '']) => parseInt(pc, 16));
    const last = values.psp === undefined ? pcs.findIndex(returnsToThreadStack) : -1;
    const backtrace = framesIn(ran.text).slice(0, last < 0 ? undefined : last + 1);
    return { values, backtrace, lacksThreadStack: last >= 0 };
  }
  // Its first words say why. Later ones could quote a source file that the image names.
  throw toolFault('gdb', { ...ran, text: ran.text.split('\n', 2).join('\n') });
}

/** gdb's `continue` has no time limit, but it halts the core on an interrupt. */
function runUntil({ address, seconds }: { address: number; seconds: number }): string[] {
  const interrupt = `shell (sleep ${seconds}; kill -INT $PPID) >/dev/null 2>&1 &`;
  return [`hbreak *${hex(address)}`, interrupt, 'continue', 'delete'];
}

/** Those of the addresses that lie in the image's code. */
export async function locate(devices: BenchDevices, addresses: number[]): Promise<CodeLocation[]> {
  const { text } = await gdb(
    devices,
    addresses.flatMap((address) => [
      `echo helix-at ${hex(address)}\\n`,
      `info line *${hex(address)}`,
    ]),
  );
  const answers = text.matchAll(
    /^helix-at (\w+)\n(?:Line (\d+) of "(.*)"|No line).*? <(.+?)(?:\+\d+)?>/gm,
  );
  const all = [...answers].map(([, address = '', line, file, name]) =>
    locationOf(address, name, file, line),
  );
  // Without debug information, variables can't be told from functions.
  return all.some(({ line }) => line !== null) ? all.filter(({ line }) => line !== null) : all;
}

function gdb(devices: BenchDevices, commands: string[]): ReturnType<typeof runGdb> {
  const { symbols } = devices.recorder;
  const settings = [
    'set width 0',
    'set print frame-arguments none',
    'set print frame-info location-and-address',
  ];
  const script = [...settings, ...(symbols === null ? [] : [`file ${symbols}`]), ...commands];
  return runGdb(devices.tools, devices.bench.probe, script, {
    stopsAtError: false,
    timeoutMs: TIMEOUT_MS,
  });
}

function framesIn(text: string): CodeLocation[] {
  const frames = text.matchAll(
    /^#\d+ +(?:(0x[\da-f]+) in )?(.+?)(?: \([^()]*\))?(?: at (.+):(\d+))?$/gm,
  );
  return [...frames].map(([, address, name, file, line]) =>
    locationOf(address, name === '<signal handler called>' ? EXCEPTION_FRAME : name, file, line),
  );
}

function locationOf(address?: string, name?: string, file?: string, line?: string): CodeLocation {
  return {
    address: address ?? null,
    function: name === undefined || name === '??' ? null : name,
    file: file ?? null,
    line: line === undefined ? null : Number(line),
  };
}
