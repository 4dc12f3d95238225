import { once } from 'node:events';
import http from 'node:http';
import { afterEach, expect, test } from '@jest/globals';
import * as z from 'zod';
import { RestClient } from './rest-client.ts';

const token = 'dummy-token-4711';
const servers = [];
afterEach(() => {
  for (const server of servers.splice(0)) server.close().closeAllConnections();
});

/** A forge that gives these answers in turn, and the last from then on. */
async function forge(...answers) {
  const requests = [];
  const server = http.createServer((request, response) => {
    const [status, headers = {}, body = {}] = answers[requests.length] ?? answers.at(-1);
    requests.push(request);
    if (status === 'cut') response.destroy();
    else response.writeHead(status, headers).end(JSON.stringify(body));
  });
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const site = `http://127.0.0.1:${server.address().port}`;
  const connection = {
    site,
    api: site,
    repository: 'a/b',
    token,
    tokenEnv: 'A_TOKEN',
    clockScale: 0.001,
  };
  return { site, requests, client: new RestClient(connection) };
}

test('a forge that is down is asked four times, and a request that must not repeat once', async () => {
  const recovering = await forge(['cut'], [502], [200, {}, 7]);
  expect(await recovering.client.get('/n', z.number())).toBe(7);
  const { client, requests, site } = await forge([503]);
  await expect(client.send('GET', '/n')).rejects.toThrow(
    `The forge at ${site} is down or out of reach (status 503)`,
  );
  await expect(client.sendOnce('POST', '/n', {})).rejects.toThrow('is down');
  expect(requests).toHaveLength(5);
});

test.each([
  [403, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '4102444800' }],
  [429, { 'retry-after': 'Fri, 01 Jan 2100 00:00:00 GMT' }],
])('a rate limit (%s) says until when, and is not tried again', async (status, headers) => {
  const { client, requests } = await forge([status, headers]);
  await expect(client.send('GET', '/n')).rejects.toMatchObject({
    message: expect.stringContaining(
      'rate-limited the token in A_TOKEN until 2100-01-01T00:00:00Z',
    ),
    retryAt: Date.UTC(2100, 0),
  });
  expect(requests).toHaveLength(1);
});

test('a rate limit that names no time lasts a minute, and any other 403 is about the token', async () => {
  const { client } = await forge(
    [403, {}, { message: 'A secondary rate limit.' }],
    [403, {}, { message: `No scope on ${token}.` }],
  );
  const { retryAt } = await client.send('GET', '/n').catch((error) => error);
  expect((retryAt - Date.now()) / 60_000).toBeCloseTo(1, 0);
  await expect(client.get('/n?x=1', z.number())).rejects.toThrow(
    'refused GET /n: No scope on ***. Give the token in A_TOKEN',
  );
});

test('a redirect keeps its method on the same host, and is not followed to another', async () => {
  const other = await forge([200]);
  const { client, requests } = await forge(
    [301, { location: '/moved' }],
    [307, { location: `${other.site}/n` }],
  );
  await expect(client.send('POST', '/n', {})).rejects.toThrow(`redirects to ${other.site}`);
  expect(requests.map(({ method, url }) => `${method} ${url}`)).toEqual(['POST /n', 'POST /moved']);
  expect(other.requests).toEqual([]);
});

test('the next page is asked of the same host, whichever the link names', async () => {
  const other = await forge([200]);
  const link = `<${other.site}/x?page=0>; rel="prev", <${other.site}/x?page=2>; rel="next"`;
  const { client, requests } = await forge([200, { link }, [1]], [200, {}, [2]]);
  expect(await client.list('/n?size=1', z.array(z.number()))).toEqual([1, 2]);
  expect([requests[1].url, other.requests]).toEqual(['/n?page=2', []]);
});

test('what has not changed is taken from the last answer', async () => {
  const { client, requests } = await forge([200, { etag: '"a"' }, 7], [304]);
  expect([await client.get('/n', z.number()), await client.get('/n', z.number())]).toEqual([7, 7]);
  expect(requests[1].headers['if-none-match']).toBe('"a"');
});

test('a server that is no forge gets an error that names the setting', async () => {
  const { client } = await forge([200, {}, '<html>']);
  await expect(client.get('/n', z.number())).rejects.toThrow('Check its "kind" and "url"');
});
