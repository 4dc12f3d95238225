// bridge.js SOCKET PORT,… -- COMMAND…
// Runs a command inside a sandbox whose only way out is the proxy behind SOCKET. It offers that proxy
// on the sandbox's loopback, and leads each PORT there to the same port of the machine.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { constants } from 'node:os';
import { pipeline } from 'node:stream';

const [socketPath = '', ports = '', , program = '', ...args] = process.argv.slice(2);

async function listen(port: number, onConnection: (client: Socket) => void): Promise<number> {
  const server = createServer({ allowHalfOpen: true }, onConnection);
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

function join(client: Socket, server: Socket): void {
  pipeline(client, server, client, () => undefined);
}

function tunnel(client: Socket, port: number): void {
  request({ socketPath, method: 'CONNECT', path: `127.0.0.1:${port}` })
    .on('connect', ({ statusCode }, server, early) => {
      if (statusCode !== 200) return void client.destroy();
      client.write(early);
      join(client, server);
    })
    .on('error', () => client.destroy())
    .end();
  client.on('error', () => undefined);
}

async function main(): Promise<void> {
  for (const port of new Set(ports.match(/\d+/g)?.map(Number)))
    await listen(port, (it) => tunnel(it, port));
  const own = await listen(0, (client) =>
    join(client, connect({ path: socketPath, allowHalfOpen: true })),
  );
  const url = `http://127.0.0.1:${own}`;
  const lower = {
    http_proxy: url,
    https_proxy: url,
    all_proxy: url,
    no_proxy: 'localhost,127.0.0.1,::1',
  };
  const upper = Object.entries(lower).map(([name, value]) => [name.toUpperCase(), value] as const);
  const env = { ...process.env, ...lower, ...Object.fromEntries(upper), NODE_USE_ENV_PROXY: '1' };
  // The command gets these signals too, and this process lasts as long as that does.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
  spawn(program, args, { env, stdio: 'inherit' }).on('exit', (code, signal) =>
    process.exit(signal ? 128 + constants.signals[signal] : code),
  );
}

void main();
