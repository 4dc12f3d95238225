// Gives an attached lab machine Redis and the file store, without giving it their secrets.
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { pipeline } from 'node:stream';
import tls from 'node:tls';
import type { Services } from './services.ts';

/** Local sockets that a lab machine's tunnels lead to. */
export interface Relays {
  redis: string;
  store: string;
  close(): Promise<void>;
}

/** They log in for the lab machine, which so never holds Redis's password or the API's token. */
export async function openRelays({ redisUrl, api }: Services): Promise<Relays> {
  const folder = await mkdtemp('/tmp/helix-relay-');
  const sockets = { redis: `${folder}/redis`, store: `${folder}/store` };
  const redis = net.createServer((client) => relayRedis(client, redisUrl));
  const store = http.createServer((request, response) => relayStore(request, response, api));
  await Promise.all([
    once(redis.listen(sockets.redis), 'listening'),
    once(store.listen(sockets.store), 'listening'),
  ]);
  return {
    ...sockets,
    async close() {
      redis.close();
      store.close().closeAllConnections();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

function relayRedis(client: net.Socket, redisUrl: string): void {
  const url = new URL(redisUrl);
  const server = dialRedis(url);
  for (const end of [client, server]) {
    end.on('error', () => end.destroy()).on('close', () => [client, server].map((it) => it.end()));
  }
  const database = url.protocol === 'unix:' ? '' : url.pathname.slice(1);
  const credentials = [url.username, url.password].filter(Boolean).map(decodeURIComponent);
  const greeting = [
    ...(url.password ? [['AUTH', ...credentials]] : []),
    ...(database ? [['SELECT', database]] : []),
  ];
  // Each is answered with one line, which the client must not take for an answer of its own.
  let heard = '';
  const joinWhenGreeted = (chunk: Buffer | string): void => {
    heard += chunk.toString();
    if (heard.split('\n').length <= greeting.length) return;
    server.off('data', joinWhenGreeted);
    client.pipe(server).pipe(client);
  };
  server.on('data', joinWhenGreeted).write(greeting.map(encodeCommand).join(''));
  joinWhenGreeted('');
}

function dialRedis({ protocol, hostname, port, pathname }: URL): net.Socket {
  if (protocol === 'unix:') return net.connect(decodeURIComponent(pathname));
  const address = { host: hostname.replace(/[[\]]/g, ''), port: Number(port || 6379) };
  if (protocol !== 'rediss:') return net.connect({ ...address, noDelay: true });
  return tls.connect({ ...address, servername: net.isIP(address.host) ? undefined : address.host });
}

function encodeCommand(words: string[]): string {
  const parts = words.map((word) => `$${Buffer.byteLength(word)}\r\n${word}\r\n`);
  return `*${words.length}\r\n${parts.join('')}`;
}

/** Passes on only requests for the file store. */
function relayStore(
  request: http.IncomingMessage,
  response: http.ServerResponse,
  api: Services['api'],
): void {
  const address = `${api.url}${request.url}`;
  const url = URL.canParse(address) ? new URL(address) : null;
  if (!url?.href.startsWith(new URL(`${api.url}/helix/store/`).href)) {
    return void response.writeHead(403).end('Only the file store is relayed.');
  }
  const headers = { ...request.headers, host: url.host, authorization: `Bearer ${api.token}` };
  const client = url.protocol === 'https:' ? https : http;
  const onward = client.request(url, { method: request.method, headers }, (answer) => {
    response.writeHead(answer.statusCode ?? 502, answer.headers);
    pipeline(answer, response, () => undefined);
  });
  onward.on('error', () => response.destroy());
  pipeline(request, onward, () => undefined);
}
