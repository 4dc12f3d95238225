// Lets a sandbox reach some hosts and no others. The proxy itself is @anthropic-ai/sandbox-runtime's.
import { once } from 'node:events';
import { mkdtemp } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { matchesDomainPatternWithPort } from '@anthropic-ai/sandbox-runtime/dist/sandbox/domain-pattern.js';
import { createHttpProxyServer } from '@anthropic-ai/sandbox-runtime/dist/sandbox/http-proxy.js';
import {
  canonicalizeHost,
  resolveParentProxy,
} from '@anthropic-ai/sandbox-runtime/dist/sandbox/parent-proxy.js';
import { removeFolder } from '../remove-folder.ts';
import type { TaskContext } from '../task-context.ts';
import type { Proxy } from './rules.ts';

const LOOPBACK_PORT = /^(?:localhost|127\.0\.0\.1):(\d+)$/;

export interface ProxyOptions {
  /** Such as `registry.npmjs.org`, `*.github.com` or `localhost:5432`. */
  hosts: readonly string[];
  onSocket: boolean;
  /** They may name a proxy of the user's, which this one then goes through. */
  variables: TaskContext['environment'];
  onRefused(host: string): void;
}

export async function startProxy({
  hosts,
  onSocket,
  variables,
  onRefused,
}: ProxyOptions): Promise<Proxy & { close(): Promise<void> }> {
  const read = (name: string): string => variables[name] ?? variables[name.toUpperCase()] ?? '';
  const ports = hosts.flatMap((host) => Number(LOOPBACK_PORT.exec(host)?.[1]) || []);
  const patterns = [...hosts, ...ports.map((port) => `127.0.0.1:${port}`)];
  const server = createHttpProxyServer({
    filter(port, host) {
      const name = canonicalizeHost(host) ?? '';
      const isAllowed = patterns.some((it) => matchesDomainPatternWithPort(name, port, it));
      if (!isAllowed) onRefused(`${name}:${port}`);
      return isAllowed;
    },
    parentProxy: resolveParentProxy({
      http: read('http_proxy'),
      https: read('https_proxy'),
      noProxy: read('no_proxy'),
    }),
  });
  // A socket's path may have about a hundred bytes, which a workspace's own could exceed.
  const folder = await mkdtemp(path.join(tmpdir(), 'helix-proxy-'));
  const socket = path.join(folder, 'socket');
  await once(onSocket ? server.listen(socket) : server.listen(0, '127.0.0.1'), 'listening');
  return {
    address: onSocket ? socket : (server.address() as AddressInfo).port,
    ports,
    close() {
      server.close().closeAllConnections();
      return removeFolder(folder);
    },
  };
}
