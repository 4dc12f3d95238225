// Finds out why firmware failed: from its log, and by halting its core.
import type { CodeLocation, Diagnosis } from '@helix/project';
import { describeLocation } from '@helix/workspace';
import type { BenchDevices } from '../bench/bench-devices.ts';
import { withProbe } from '../drivers/probe/backends.ts';
import { decodeFaults, exceptionOf } from '../drivers/probe/cortex-m.ts';
import { type CoreState, EXCEPTION_FRAME, inspectCore, locate } from '../drivers/probe/debugger.ts';
import type { GdbServer } from '../drivers/probe/probe.ts';
import { BenchFault } from '../host/errors.ts';
import type { BoardMonitor } from '../recording/board-monitor.ts';

const WATCH_SECONDS = { least: 1, most: 6 };
/** A board that spoke as lately as this before a step gave up is not stuck. */
const SILENCE_MS = 400;
const GREETINGS_IN_A_LOOP = 3;
const MAX_ADDRESSES = 40;

interface Symptoms {
  /** A step waited in vain. */
  timedOut: boolean;
  /** Whether to spend a second on watching for a restart. */
  watches: boolean;
}

interface Observation {
  core: CoreState;
  /** Null if it was not watched. */
  restarts: boolean | null;
}

/** Never blames the bench: the verdict is in already, and whatever fails here becomes a note. */
export async function diagnoseFirmware(
  devices: BenchDevices,
  symptoms: Symptoms,
): Promise<Diagnosis> {
  const { monitor, lockUp, symbols } = devices.recorder;
  const wasSilent = Date.now() - monitor.lastHeardAt > SILENCE_MS;
  const hasAnswered = monitor.lastSentAt > 0 && monitor.lastHeardAt >= monitor.lastSentAt;
  const isStuck = symptoms.timedOut && wasSilent && (!hasAnswered || monitor.unfinished() !== null);
  const notes: string[] = [];
  const orNote = (error: unknown): null => {
    if (!(error instanceof BenchFault)) throw error;
    notes.push(`The core could not be examined. ${error.message}`);
    return null;
  };

  // A board that has locked up may have been replaced by a blank one.
  const seen = lockUp === null ? await observe(devices, symptoms).catch(orNote) : null;
  const addresses =
    symbols === null ? [] : addressesIn([...monitor.crashReport, lockUp ?? ''].join('\n'));
  const printed =
    addresses.length > 0 ? ((await locate(devices, addresses).catch(orNote)) ?? []) : [];
  const { values = {}, backtrace = [] } = seen?.core ?? {};
  if (backtrace.length > 0 && backtrace.every(({ line }) => line === null)) {
    notes.push(
      'For files and lines, compile with -g, and flash the ELF file or keep it beside the image.',
    );
  }

  if (seen?.core.lacksThreadStack) {
    notes.push(
      "The backtrace ends at the exception, since the gdb server does not offer the thread's stack pointer, psp.",
    );
  }

  const exception = values.xpsr === undefined ? null : exceptionOf(values.xpsr);
  const fault = exception?.isFault
    ? `a ${exception.name}${placeOf(faultingFrame(backtrace))}`
    : null;
  const greetings = monitor.greeting?.times.length ?? 0;
  const [kind, summary] = ((): [Diagnosis['kind'], string] => {
    if (seen?.restarts) {
      return [
        'boot-loop',
        `The firmware is in a boot loop: it keeps restarting${fault ? ` after ${fault}` : ''}.`,
      ];
    }
    if (seen?.restarts !== false && greetings >= GREETINGS_IN_A_LOOP) {
      return [
        'boot-loop',
        `The firmware seems to be in a boot loop: its first line came ${greetings} times.`,
      ];
    }
    if (fault) return ['fault', `The firmware has stopped with ${fault}.`];
    if (lockUp !== null) return ['fault', `The firmware has crashed${placeOf(printed.at(-1))}.`];
    if (monitor.crashReport.length > 0) return ['fault', 'The firmware has reported a crash.'];
    const place = placeOf(backtrace[0]);
    if (isStuck)
      return [
        'hang',
        `The firmware hangs${place}: it has fallen silent${seen ? ', with no fault' : ''}.`,
      ];
    return [
      'running',
      seen ? `The core has no fault, and was running${place}.` : 'The log shows no crash.',
    ];
  })();
  const registers = fault ? decodeFaults(values) : [];
  return {
    kind,
    summary,
    exception: exception?.name ?? null,
    registers,
    backtrace,
    printed,
    notes,
  };
}

async function observe(devices: BenchDevices, { watches }: Symptoms): Promise<Observation | null> {
  if (!devices.bench.probe || !devices.powered) return null;
  return withProbe(devices, async (probe) => {
    const look = async (server: GdbServer): Promise<Observation> => {
      const core = await inspectCore(devices, server);
      const { xpsr, reset, hardFault = 0 } = core.values;
      if (!watches || xpsr === undefined || reset === undefined) return { core, restarts: null };
      const seconds = watchSeconds(devices.recorder.monitor);
      const later = await inspectCore(devices, server, { address: reset, seconds });
      if (later.values.pc !== reset) return { core, restarts: false };
      if (exceptionOf(xpsr)?.isFault) return { core, restarts: true };
      // A fault handler that resets the chip is over too soon to be found by chance.
      const caught = await inspectCore(devices, server, { address: hardFault, seconds });
      return { core: caught.values.pc === hardFault ? caught : core, restarts: true };
    };
    return (await probe.serveGdb?.(look)) ?? null;
  });
}

/** Long enough for two rounds of the loop that the log suggests. */
function watchSeconds({ greeting }: BoardMonitor): number {
  const [before = 0, last = before] = greeting?.times.slice(-2) ?? [];
  const rounds = Math.ceil((2 * (last - before)) / 1000);
  return Math.min(Math.max(rounds, WATCH_SECONDS.least), WATCH_SECONDS.most);
}

/** The first frame with a name below the handler's. A jump to nowhere has none of its own. */
function faultingFrame(backtrace: CodeLocation[]): CodeLocation | undefined {
  const entry = backtrace.findIndex((frame) => frame.function === EXCEPTION_FRAME);
  const below = entry < 0 ? [] : backtrace.slice(entry + 1);
  return below.find(({ line }) => line !== null) ?? below.find((frame) => frame.function !== null);
}

function placeOf(location: CodeLocation | undefined): string {
  return location ? ` in ${describeLocation(location)}` : '';
}

/** Many registers hold 0 or 1, which would pass for the start of an image at address 0. */
function addressesIn(text: string): number[] {
  const numbers = (text.match(/\b0x[\da-f]{3,8}\b|\b[\da-f]{8}\b/gi) ?? []).map((it) =>
    parseInt(it, 16),
  );
  return [...new Set(numbers)].filter((number) => number >= 8).slice(0, MAX_ADDRESSES);
}
