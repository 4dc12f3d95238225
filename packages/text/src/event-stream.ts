import { createParser, type EventSourceMessage } from 'eventsource-parser';

/** A server that never ends its event must not fill our memory. */
const MAX_EVENT_CHARACTERS = 256 * 1024 * 1024;

/** The server-sent events in a body. A comment, which only keeps the connection open, is null. */
export async function* readEventStream(
  body: AsyncIterable<Uint8Array>,
): AsyncGenerator<EventSourceMessage | null> {
  const decoder = new TextDecoder();
  const parsed: (EventSourceMessage | null)[] = [];
  const parser = createParser({
    maxBufferSize: MAX_EVENT_CHARACTERS,
    onEvent: (event) => parsed.push(event),
    onComment: () => parsed.push(null),
    onError(error) {
      if (error.type === 'max-buffer-size-exceeded') throw error;
    },
  });
  for await (const chunk of body) {
    parser.feed(decoder.decode(chunk, { stream: true }));
    yield* parsed.splice(0);
  }
}
