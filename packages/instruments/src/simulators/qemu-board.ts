// The simulated board of `helix lab simulate` and of the tests.
import { once } from 'node:events';
import { closeSync, constants, mkdirSync, openSync, rmSync, symlinkSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import net from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { shellQuote } from '@helix/text';
import type { ProcessRunner, RunningProcess } from '@helix/workspace';
import { BenchFault } from '../host/errors.ts';

/** QEMU looks once a second whether a pty has been opened. */
const NOTICE_MS = 1200;
const UARTS = ['console', 'can'];
/** A real core that locks up falls silent. QEMU ends instead, and says why before its ports go. */
const REPORT_LOCKUP = `grep -a -o -e 'Lockup.*' -e 'R12=.*' errors`;
const AWAIT_PORTS = 'until [ -e console ] && [ -e can ]; do sleep 0.1; done';

/** A blank Cortex-M3 (ARM's MPS2 AN385) with a gdb server, and a pty for each of two UARTs. */
export class QemuBoard {
  #qemu: RunningProcess | null = null;
  #gdbPort = 0;

  /** The ptys get lasting names in `folder`. */
  constructor(
    private readonly processes: ProcessRunner,
    private readonly folder: string,
    private readonly env: Record<string, string>,
  ) {}

  /** Its entry for `lab.yaml`, without a name. */
  describe(): Record<string, unknown> {
    const address = `127.0.0.1:${this.#gdbPort}`;
    const gdb = (...commands: string[]): string =>
      '"$(command -v gdb-multiarch || command -v arm-none-eabi-gdb || echo gdb)" -nx -batch ' +
      ['set tcp auto-retry off', `target extended-remote ${address}`, ...commands]
        .map((command) => `-ex '${command}'`)
        .join(' ');
    const folder = shellQuote(this.folder);
    // A halted board costs the host no time.
    const halt = gdb('disconnect');
    return {
      tags: ['qemu', 'mps2-an385', 'cortex-m3'],
      probe: { driver: 'gdb', address, reset: 'system_reset' },
      serial: { console: { path: path.join(this.folder, 'console'), settle: 0 } },
      can: { driver: 'slcan', path: path.join(this.folder, 'can'), settle: 0 },
      power: { on: gdb('monitor system_reset', 'detach'), off: halt, delay: 0 },
      // It waits for the new QEMU, so that the next step finds a board.
      crash_check: `cd ${folder} && ${REPORT_LOCKUP} && : > errors && ${AWAIT_PORTS}`,
      teardown: `: > ${folder}/errors; ${halt}`,
    };
  }

  /** Starts it. QEMU ends when its firmware locks up, and is then started again, blank. */
  async plugIn(): Promise<void> {
    this.#gdbPort ||= await freePort();
    mkdirSync(this.folder, { recursive: true });
    const { qemu, ptys } = await this.#launch();
    this.#qemu = qemu;
    // QEMU drops output while nobody has its pty open, so we always do, without reading.
    const flags = constants.O_RDWR | constants.O_NOCTTY | constants.O_NONBLOCK;
    const held = ptys.map((pty) => openSync(pty, flags));
    void qemu.exit.then(async () => {
      held.forEach((descriptor) => closeSync(descriptor));
      UARTS.forEach((name) => rmSync(path.join(this.folder, name), { force: true }));
      await sleep(NOTICE_MS, undefined, { ref: false });
      if (this.#qemu === qemu) await this.plugIn().catch(() => undefined);
    });
    await sleep(NOTICE_MS);
    if (this.#qemu !== qemu) return;
    UARTS.forEach((name, index) => {
      rmSync(path.join(this.folder, name), { force: true });
      symlinkSync(ptys[index] ?? '', path.join(this.folder, name));
    });
  }

  async unplug(): Promise<void> {
    const qemu = this.#qemu;
    this.#qemu = null;
    qemu?.stop();
    await qemu?.exit;
  }

  #launch(): Promise<{ qemu: RunningProcess; ptys: string[] }> {
    return new Promise((resolve, reject) => {
      let said = '';
      const qemu = this.processes.start({
        argv: [
          ...['/bin/sh', '-c', 'ulimit -c 0; exec "$@" 2>>errors', 'qemu'],
          ...'qemu-system-arm -M mps2-an385 -display none -monitor none -nic none -S'.split(' '),
          ...UARTS.flatMap(() => ['-serial', 'pty']),
          ...['-gdb', `tcp:127.0.0.1:${this.#gdbPort}`],
        ],
        cwd: this.folder,
        env: this.env,
        onOutput(chunk) {
          said += chunk.toString();
          const ptys = said.match(/(?<=redirected to )\S+(?= \(label serial)/g) ?? [];
          if (ptys.length === UARTS.length) resolve({ qemu, ptys });
        },
      });
      void qemu.exit.then(async (exit) => {
        const missing = 'QEMU is not installed. Install qemu-system-arm (Homebrew: qemu).';
        const absent = exit.kind === 'exited' && exit.code === 127;
        const errors = await readFile(path.join(this.folder, 'errors'), 'utf8').catch(() => '');
        reject(new BenchFault(absent ? missing : `QEMU ended: ${errors}`));
      });
    });
  }
}

async function freePort(): Promise<number> {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as net.AddressInfo;
  await once(server.close(), 'close');
  return port;
}
