// The SLCAN backend. A frame is a line of text: `t1232AABB` is 123#AABB.
import { SLCAN_BITRATES } from '@helix/workspace';
import { LineSplitter } from '../../host/line-splitter.ts';
import { BufferedStream } from '../../host/buffered-stream.ts';
import { type CanBackend, type CanFrame, formatFrame, parseFrame } from './adapter.ts';

/** An adapter refuses a command with a bell, which no carriage return follows. */
const END_OF_MESSAGE = /[\r\n\x07]/;

/** CAN over a serial line. Many adapters acknowledge nothing, so nothing waits for that. */
export const slcan: CanBackend = async (config, { host }, onFrame, onScriptFrame) => {
  let isOnBus = false;
  /** The adapter's answers to our opening commands and to frames, until a frame comes. */
  let answers: string | null = null;
  const received = framesOf((frame) => {
    answers = null;
    onFrame(frame);
  });
  const sent = framesOf(onScriptFrame);
  const stream = await BufferedStream.connect(
    host,
    config,
    (chunk) => {
      const text = received.push(chunk);
      if (answers !== null) answers = (answers + text).slice(0, 100);
    },
    (chunk) => {
      [isOnBus, answers] = [false, null];
      sent.push(chunk);
    },
  );
  return {
    stream,
    join() {
      if (!isOnBus) {
        stream.write(`C\rS${SLCAN_BITRATES[config.bitrate]}\rO\r`);
        [isOnBus, answers] = [true, ''];
      }
    },
    // The first answer is to `C`, which an adapter refuses if it is closed already.
    refusal: () =>
      answers?.includes('\x07', 1)
        ? `The SLCAN adapter at ${config.path} refused to open or to send at ${config.bitrate} bit/s.`
        : null,
    send(frame) {
      const text = formatFrame(frame).replace('#', `${frame.data.length}`);
      stream.write(`${frame.extended ? 'T' : 't'}${text}\r`);
      return Promise.resolve();
    },
    close() {
      try {
        if (isOnBus) stream.write('C\r');
      } catch {
        // An adapter that has vanished is off the bus already.
      }
      return stream.close();
    },
  };
};

function framesOf(onFrame: (frame: CanFrame) => void): LineSplitter {
  return new LineSplitter((line) => {
    const frame = decode(line);
    if (frame) onFrame(frame);
  }, END_OF_MESSAGE);
}

/** Whatever follows the data is a timestamp. */
function decode(line: string): CanFrame | null {
  const [, standard, extended, length, rest = ''] =
    /^(?:t(\w{3})|T(\w{8}))([0-8])(\w*)$/.exec(line) ?? [];
  if (length === undefined || rest.length < 2 * Number(length)) return null;
  return parseFrame(`${standard ?? extended}#${rest.slice(0, 2 * Number(length))}`);
}
