// `helix lab console`: joins the terminal to a serial port of a reserved bench, wherever that is.
import { setTimeout as sleep } from 'node:timers/promises';
import { EXIT, type ExitCode } from '../exit.ts';
import { openSession } from '../session.ts';
import { warn } from '../terminal/output.ts';
import { stopSignal } from './host.ts';
import { type ByHandOptions, chooseReserved } from './reservations.ts';

/** Ctrl-], as in telnet. Ctrl-C is the board's. */
const ESCAPE = 0x1d;
/** After piped input has ended, its answer may still be on the way. */
const LAST_ANSWER_MS = 1000;

export async function openConsole(options: ByHandOptions & { port?: string }): Promise<ExitCode> {
  const { client } = await openSession();
  const { bench, by } = await chooseReserved(client, options);
  const { stdin, stdout } = process;
  const target = { by, port: options.port };
  const left = new AbortController();
  const signal = AbortSignal.any([left.signal, stopSignal()]);
  let { end } = await client.benchConsole(bench, target);

  async function show(): Promise<void> {
    while (!signal.aborted) {
      const reply = await client.benchConsole(bench, { ...target, after: end }, signal);
      stdout.write(Buffer.from(reply.output, 'base64'));
      end = reply.end;
    }
  }

  async function type(): Promise<void> {
    let hasTyped = false;
    for await (const chunk of stdin as AsyncIterable<Buffer>) {
      const escape = stdin.isTTY ? chunk.indexOf(ESCAPE) : -1;
      const input = chunk.subarray(0, escape < 0 ? undefined : escape).toString('base64');
      if (input) await client.benchConsole(bench, { ...target, input }, signal);
      if (escape >= 0) return left.abort();
      hasTyped = true;
    }
    // With no input at all, it only listens.
    if (hasTyped) await sleep(LAST_ANSWER_MS).then(() => left.abort());
  }

  warn(`Connected to ${bench}. ${stdin.isTTY ? 'Ctrl-]' : 'Ctrl-C'} leaves.`);
  if (stdin.isTTY) stdin.setRawMode(true);
  try {
    await Promise.all([show(), type()]);
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    left.abort();
    if (stdin.isTTY && !stdin.destroyed) stdin.setRawMode(false);
    stdin.destroy();
  }
  return EXIT.done;
}
