import { Readable } from 'node:stream';
import { forSeeds, inChunks, randomText } from '../../../tests/support/random.ts';
import { HelixClient } from './index.ts';

test('each event comes once and unchanged, however the stream is cut or broken off', () =>
  forSeeds(60, async (random) => {
    const events = [...random.times(6, () => 'output'), 'job_completed'].map((name, index) => ({
      id: index + 1,
      event_type: name,
      data: { text: `${randomText(random)}\n\ndata: ${randomText(random)}` },
    }));
    const newline = random.pick(['\n', '\r\n']);
    let breaks = Number(random.chance(0.15));
    const transport = async ({ url, headers }) => {
      if (!url.includes('/stream/')) {
        return { status: 200, body: Readable.from([Buffer.from('{"completed_at": null}')]) };
      }
      const blocks = events
        .slice(Number(headers['last-event-id']))
        .map(({ id, ...body }) => `: alive\n\nid: ${id}\ndata: ${JSON.stringify(body)}\n\n`);
      const chunks = inChunks(random, blocks.join('').replaceAll('\n', newline));
      if (breaks-- > 0) chunks.length = random.below(chunks.length);
      return { status: 200, body: Readable.from(chunks) };
    };

    const client = new HelixClient({ url: 'http://helix.invalid', token: 'token', transport });
    const heard = [];
    for await (const event of client.follow('job')) heard.push(event);
    expect(heard).toEqual(events);
  }));
