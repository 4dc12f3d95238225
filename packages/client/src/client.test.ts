import { once } from 'node:events';
import http from 'node:http';
import { HelixClient, RefusedError, UnreachableError } from './index.ts';
import { nodeTransport } from './node-transport.ts';

const servers: http.Server[] = [];
afterEach(() => {
  for (const server of servers.splice(0)) server.close().closeAllConnections();
});

const event = (id: number, name: string, data = {}) =>
  `id: ${id}\nevent: ${name}\ndata: ${JSON.stringify({ event_type: name, data })}\n\n`;

async function collect<T>(items: AsyncIterable<T>) {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

describe.each([
  ['fetch', undefined],
  ['node:http', nodeTransport],
])('over %s', (_name, transport) => {
  async function clientOf(handle: http.RequestListener) {
    const server = http.createServer(handle).listen(0, '127.0.0.1');
    servers.push(server);
    await once(server, 'listening');
    const url = `http://127.0.0.1:${(server.address() as any).port}/`;
    return new HelixClient({ url, token: 'secret', transport });
  }

  test('ids and options reach the server as they were given', async () => {
    const client = await clientOf(({ url, headers }, response) => {
      response.end(JSON.stringify([url, headers.authorization, headers['content-type']]));
    });
    expect(await client.decide('j1', 'plan/a b?', { action: 'approve' })).toEqual([
      '/helix/jobs/j1/phases/plan%2Fa%20b%3F/decision',
      'Bearer secret',
      'application/json',
    ]);
    expect(await client.executeArchive(Buffer.from('x'), { redo: ['a', 'b&c'] })).toEqual([
      '/helix/execute?redo=a&redo=b%26c',
      'Bearer secret',
      'application/gzip',
    ]);
  });

  test('a refusal carries its status, detail and problems', async () => {
    const problems = [{ severity: 'error', file: 'phases.yaml', line: 2, column: 1, message: 'm' }];
    const client = await clientOf((_request, response) => {
      response.writeHead(422).end(JSON.stringify({ detail: 'No good', problems }));
    });
    const error = await client.execute({ project_path: '/p' }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(RefusedError);
    expect(error).toMatchObject({ status: 422, message: 'No good', problems });
  });

  test('a closed port, or another program on it, is unreachable', async () => {
    const client = await clientOf((_request, response) => response.end('<html>'));
    await expect(client.health()).rejects.toThrow(/not a HELIX API/);
    servers[0].close().closeAllConnections();
    await expect(client.health()).rejects.toThrow(UnreachableError);
  });

  test('following goes on after the last whole event when the connection breaks', async () => {
    const asked: unknown[] = [];
    const client = await clientOf((request, response) => {
      asked.push(request.headers['last-event-id']);
      if (asked.length === 2) response.writeHead(502).end('Bad gateway');
      else if (asked.length === 3) response.end(event(2, 'output') + event(3, 'job_completed'));
      else {
        const text = `: alive\n\n${event(1, 'output', { text: 'ä\u2028' })}id: 2\ndata: {"ha`;
        response.write(text, () => response.socket?.end());
      }
    });
    const events = await collect(client.follow('j1'));
    expect(events.map(({ id }) => id)).toEqual([1, 2, 3]);
    expect(events[0].data).toEqual({ text: 'ä\u2028' });
    expect(asked).toEqual(['0', '1', '1']);
  });

  test('following a job whose last event was seen ends at once', async () => {
    const client = await clientOf(({ url }, response) => {
      response.end(url?.includes('stream') ? '' : '{"completed_at":"then","last_event_id":7}');
    });
    expect(await collect(client.follow('j1', { after: 7 }))).toEqual([]);
  });

  test('following gives up on a refusal, on an abort, and when patience runs out', async () => {
    const client = await clientOf(({ url }, response) => {
      if (url?.endsWith('unknown')) response.writeHead(404).end('{"detail":"No job"}');
      else if (url?.endsWith('quiet')) response.write(event(1, 'job_started'));
      else response.destroy();
    });
    await expect(collect(client.follow('unknown'))).rejects.toThrow('No job');
    await expect(collect(client.follow('j', { retryForMs: 1 }))).rejects.toThrow(UnreachableError);

    const controller = new AbortController();
    const events = client.follow('quiet', { signal: controller.signal });
    await events.next();
    const next = events.next();
    controller.abort(new Error('Enough'));
    await expect(next).rejects.toThrow('Enough');
  });
});
