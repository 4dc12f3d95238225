// The SLCAN backend. A frame is a line of text: `t1232AABB` is 123#AABB.
import { SLCAN_BITRATES } from '@helix/workspace';
import { LineSplitter } from '../../host/line-splitter.ts';
import { BufferedStream } from '../../host/buffered-stream.ts';
import { type CanBackend, type CanFrame, formatFrame, parseFrame } from './adapter.ts';

/** An adapter refuses a command with a bell, which no carriage return follows. */
const END_OF_MESSAGE = /[\r\n\x07]/;

/** CAN over a serial line. Many adapters acknowledge nothing, so nothing waits for that. */
export const slcan: CanBackend = async (config, { host }, onFrame) => {
  const lines = new LineSplitter((line) => {
    const frame = decode(line);
    if (frame) onFrame(frame);
  }, END_OF_MESSAGE);
  const stream = await BufferedStream.connect(host, config, (chunk) => lines.push(chunk));
  stream.write(`C\rS${SLCAN_BITRATES.indexOf(config.bitrate)}\rO\r`);
  return {
    stream,
    send(frame) {
      const text = formatFrame(frame).replace('#', `${frame.data.length}`);
      stream.write(`${frame.extended ? 'T' : 't'}${text}\r`);
      return Promise.resolve();
    },
    close() {
      try {
        stream.write('C\r');
      } catch {
        // An adapter that has vanished is off the bus already.
      }
      return stream.close();
    },
  };
};

/** Whatever follows the data is a timestamp. */
function decode(line: string): CanFrame | null {
  const [, standard, extended, length, rest = ''] =
    /^(?:t(\w{3})|T(\w{8}))([0-8])(\w*)$/.exec(line) ?? [];
  if (length === undefined || rest.length < 2 * Number(length)) return null;
  return parseFrame(`${standard ?? extended}#${rest.slice(0, 2 * Number(length))}`);
}
