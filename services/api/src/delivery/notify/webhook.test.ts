import { once } from 'node:events';
import http from 'node:http';
import { postWebhook } from './webhook.ts';

/** Posts to a server that answers with these statuses in turn; 0 drops the connection. */
async function deliver(...statuses: number[]) {
  let calls = 0;
  const server = http.createServer((_request, response) => {
    const status = statuses[calls++];
    if (status) response.writeHead(status, { location: '/elsewhere' }).end();
    else response.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as any).port}/hooks/private-part`;
  const { signal } = new AbortController();
  const failure = await postWebhook(url, { id: 'n' } as any, null, signal, 1);
  server.close();
  return { calls, failure };
}

test('trouble that may pass is retried', async () => {
  expect(await deliver(503, 0, 429, 204)).toEqual({ calls: 4, failure: null });
});

test('retries end, and the failure does not give the URL away', async () => {
  expect(await deliver(500, 500, 500, 500, 500, 200)).toEqual({
    calls: 5,
    failure: expect.stringMatching(/^The webhook at 127.0.0.1:\d+ answered 500.$/),
  });
});

test.each([404, 307])('%d is final', async (status) => {
  expect(await deliver(status, 200)).toEqual({
    calls: 1,
    failure: expect.stringContaining(`${status}`),
  });
});
