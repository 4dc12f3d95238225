// The simulated oscilloscope of `helix lab simulate` and of the tests.
import { once } from 'node:events';
import net from 'node:net';
import { LineSplitter } from '../host/line-splitter.ts';

const POINTS = 1000;
const SECONDS_PER_POINT = 2e-6;
const VOLTS_PER_STEP = 0.02;
/** Zero volts is the code of a newline, so that clients meet one inside a binary block. */
const ZERO_CODE = 10;
const SIGNAL = { hertz: 1000, volts: 3.3 };
const NO_READING = '9.9E+37';

/**
 * An oscilloscope on a loopback port. Channel 1 has a 1 kHz square wave of 3.3 V, like a probe's
 * calibration output, and the others lie at 0 V. It is not wired to the simulated board.
 */
export async function startScope(): Promise<{ port: number; stop(): Promise<void> }> {
  const sockets = new Set<net.Socket>();
  const scope = new Scope();
  const server = net.createServer((socket) => {
    const lines = new LineSplitter((line) => {
      for (const message of line.split(';').filter((part) => part.trim())) {
        const answer = scope.handle(message.trim());
        if (answer !== undefined) socket.write(Buffer.from(`${answer}\n`, 'latin1'));
      }
    });
    sockets.add(socket);
    socket.on('data', (chunk: Buffer) => lines.push(chunk));
    socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as net.AddressInfo).port,
    async stop() {
      sockets.forEach((socket) => socket.destroy());
      await once(server.close(), 'close');
    },
  };
}

class Scope {
  #source = 1;
  #errors: string[] = [];

  /** Headers as manuals write them: the capitals are the short form. */
  readonly #commands: Record<string, (channel: number) => string | void> = {
    '*IDN?': () => 'HELIX,Simulated oscilloscope,0,1',
    '*OPC?': () => '1',
    '*CLS': () => void (this.#errors = []),
    '*RST': () => void (this.#source = 1),
    'SYSTem:ERRor?': () => this.#errors.shift() ?? '0,"No error"',
    AUToscale: () => undefined,
    SINGle: () => undefined,
    'MEASure:FREQuency?': (channel) => (channel === 1 ? SIGNAL.hertz.toExponential() : NO_READING),
    'MEASure:VPP?': (channel) => (channel === 1 ? SIGNAL.volts : 0).toExponential(),
    'MEASure:VAVerage?': (channel) => (channel === 1 ? SIGNAL.volts / 2 : 0).toExponential(),
    'WAVeform:SOURce': (channel) => void (this.#source = channel),
    'WAVeform:FORMat': () => undefined,
    'WAVeform:PREamble?': () =>
      [0, 0, POINTS, 1, SECONDS_PER_POINT, 0, 0, VOLTS_PER_STEP, 0, ZERO_CODE].join(','),
    'WAVeform:DATA?': () => `#9${String(POINTS).padStart(9, '0')}${this.#samples()}`,
  };

  handle(message: string): string | undefined {
    const [header = '', argument = ''] = message.replace(/^:/, '').split(/\s+/);
    const command = Object.entries(this.#commands).find(([form]) => spells(header, form))?.[1];
    if (!command) return void this.#errors.push('-113,"Undefined header"');
    return command(Number(/^CHAN(?:NEL)?(\d)$/i.exec(argument)?.[1] ?? 1)) ?? undefined;
  }

  #samples(): string {
    const high = ZERO_CODE + Math.round(SIGNAL.volts / VOLTS_PER_STEP);
    const halfPeriod = Math.round(1 / SIGNAL.hertz / 2 / SECONDS_PER_POINT);
    const codes = Array.from({ length: POINTS }, (_, index) =>
      this.#source === 1 && Math.floor(index / halfPeriod) % 2 === 0 ? high : ZERO_CODE,
    );
    return String.fromCharCode(...codes);
  }
}

function spells(header: string, form: string): boolean {
  const words = header.toUpperCase().split(':');
  const forms = form.split(':');
  return (
    words.length === forms.length &&
    forms.every((long, n) =>
      [long.toUpperCase(), long.replace(/[a-z]/g, '')].includes(words[n] ?? ''),
    )
  );
}
