// The SocketCAN backend. It runs `candump` and `cansend`, so it also works through SSH.
import { setTimeout as sleep } from 'node:timers/promises';
import type { ByteStream, StreamListener } from '../../host/lab-host.ts';
import { LineSplitter } from '../../host/line-splitter.ts';
import { lastLines, type Shell, toolFault } from '../../host/shell.ts';
import { BufferedStream } from '../../host/buffered-stream.ts';
import { type CanBackend, formatFrame, parseFrame } from './adapter.ts';

/** candump does not say when it is listening. */
const START_MS = 300;

/** A Linux CAN interface, through can-utils. */
export const socketcan: CanBackend = async (config, { shell }, onFrame) => {
  const name = config.interface ?? '';
  // The kernel shows our own frames to candump too, and they must not pass for an answer.
  const ownFrames: string[] = [];
  const lines = new LineSplitter((line) => {
    const frame = parseFrame(line.trim().split(/\s+/)[2] ?? '');
    if (frame && formatFrame(frame) === ownFrames[0]) ownFrames.shift();
    else if (frame) onFrame(frame);
  });
  const stream = await BufferedStream.open(
    (listener) => dump(shell, name, listener),
    (chunk) => lines.push(chunk),
  );
  await stream.assertConnected();
  return {
    stream,
    async send(frame) {
      ownFrames.push(formatFrame(frame));
      const ran = await shell.run(['cansend', name, formatFrame(frame)]);
      if (!ran.ok) throw toolFault(`cansend on ${name}`, ran);
    },
    close: () => stream.close(),
  };
};

async function dump(shell: Shell, name: string, listener: StreamListener): Promise<ByteStream> {
  let said = '';
  let closed = false;
  const candump = shell.start(['candump', '-L', name], {
    onOutput(chunk, stream) {
      if (stream === 'stdout') listener.data(chunk);
      else said += chunk.toString();
    },
  });
  const ended = candump.exit.then((exit) => {
    const reason = 'reason' in exit ? exit.reason : lastLines(said);
    if (!closed) listener.lost(`candump on ${name} ended: ${reason}`);
  });
  await Promise.race([ended, sleep(START_MS)]);
  return {
    write: () => undefined,
    whyLost: () => Promise.resolve(null),
    close() {
      closed = true;
      candump.stop();
      return ended;
    },
  };
}
