// Lends a bench's ports to a script, and goes on recording them.
import { type BenchDevices, IN_FLIGHT_SECONDS } from '../bench/bench-devices.ts';
import { BenchFault } from '../host/errors.ts';
import type { PortTap } from '../host/port-tap.ts';

export interface Loan {
  /** The paths of the ptys that stand for the ports, by the variables that name them. */
  paths: Record<string, string>;
  /** Carries out a `helix lab` command of the script. */
  borrow: <Value>(step: () => Promise<Value>) => Promise<Value>;
  /** The script has flashed the board itself. */
  flasherExited: () => Promise<void>;
}

export async function lendPorts<Value>(
  devices: BenchDevices,
  script: (loan: Loan) => Promise<Value>,
): Promise<Value> {
  const { ports, recorder } = devices;
  const { monitor } = recorder;
  const tapped = new Map<ReturnType<BenchDevices['boardPorts']>[number], PortTap>();
  const wasListening = devices.boardPorts().some(({ key }) => devices.isOpen(key));
  const opensPorts = (): boolean => [...tapped.values()].some(({ wasOpened }) => wasOpened);
  let tookSteps = false;

  async function watch(): Promise<void> {
    // Two readers of one device would each get half of its bytes.
    await devices.closeDevices((key) => [...tapped.keys()].every((port) => port.key !== key));
    for (const port of tapped.keys()) await port.watch().catch(ignoreBenchFault);
    monitor.source = recorder.hasOldImage ? 'script' : 'firmware';
  }

  /** Logs what waits in the ports, and lets neither a step nor the script have it. */
  async function dropOldOutput(): Promise<void> {
    monitor.source = 'old image';
    await devices.pause(IN_FLIGHT_SECONDS);
    await ports.borrow(async () => {
      await devices.discard();
      for (const tap of tapped.values()) tap.dropInput();
    });
  }

  async function flasherExited(): Promise<void> {
    if (recorder.hasOldImage) recorder.forgetOldImage();
    recorder.wasFlashedByScript = true;
    monitor.restart();
    await dropOldOutput();
    await watch();
  }

  async function borrow<Reply>(step: () => Promise<Reply>): Promise<Reply> {
    // The script may have run a flasher that has no shim.
    const mayHaveFlashed = recorder.hasOldImage && !wasListening && !tookSteps && !opensPorts();
    tookSteps = true;
    if (mayHaveFlashed) await dropOldOutput();
    monitor.source = 'firmware';
    return ports.borrow(step).finally(() => watch().catch(() => undefined));
  }

  try {
    return await ports.lend(async () => {
      const paths: Loan['paths'] = {};
      for (const port of devices.boardPorts()) {
        const tap = port.endpoint && (await ports.tap(port.endpoint, port.needsFirmware));
        if (!tap) continue;
        tap.wasOpened = false;
        tapped.set(port, tap);
        for (const name of port.variables) paths[name] = tap.link;
      }
      await watch();
      const value = await script({ paths, borrow, flasherExited });
      // Such a script is taken for a flasher, so what waits in the ports may be the old image's.
      if (recorder.hasOldImage && !tookSteps && !opensPorts()) monitor.source = 'old image';
      return value;
    });
  } finally {
    if (recorder.hasOldImage && !tookSteps) await devices.discard();
    monitor.source = 'firmware';
    for (const [{ key }, tap] of tapped) {
      if (!(await tap.isPresent())) await devices.closeDevices((it) => it === key);
    }
  }
}

/** The script may have no use for that port. */
function ignoreBenchFault(error: unknown): void {
  if (!(error instanceof BenchFault)) throw error;
}
