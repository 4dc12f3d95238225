// Requests go by the attempt's variables, which need not be this process's own.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { rootCertificates } from 'node:tls';
import { Agent, type Dispatcher, EnvHttpProxyAgent } from 'undici';
import type { Variables } from '../session/adapter.ts';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];
const CERTIFICATE_FILES = [
  'NODE_EXTRA_CA_CERTS',
  'SSL_CERT_FILE',
  'REQUESTS_CA_BUNDLE',
  'CURL_CA_BUNDLE',
];

export function dispatcherFor({ protocol }: URL, env: Variables): Dispatcher {
  const read = (name: string): string => env[name] ?? env[name.toUpperCase()] ?? '';
  const proxy = read(protocol === 'https:' ? 'https_proxy' : 'http_proxy');
  const named = protocol === 'https:' ? certificatesIn(env) : [];
  const tls = named.length > 0 ? { ca: [...rootCertificates, ...named] } : {};
  if (proxy === '') return new Agent({ connect: tls });
  // To curl, a domain stands for the hosts in it too. undici wants a dot for that.
  const hosts = read('no_proxy').match(/[^\s,]+/g) ?? [];
  const noProxy = [...LOOPBACK, ...hosts, ...hosts.map((host) => `.${host}`)].join(',');
  const options = {
    httpProxy: proxy,
    httpsProxy: proxy,
    noProxy,
    connect: tls,
    requestTls: tls,
    proxyTls: tls,
  };
  return new EnvHttpProxyAgent(options);
}

/** As other programs do, it passes over what it can't read. The server's refusal then names the cause. */
function certificatesIn(env: Variables): string[] {
  const orNone = (read: () => string[]): string[] => {
    try {
      return read();
    } catch {
      return [];
    }
  };
  const inFolders = (env.SSL_CERT_DIR?.split(':') ?? []).flatMap((folder) =>
    orNone(() => readdirSync(folder).map((name) => path.join(folder, name))),
  );
  const files = new Set([...CERTIFICATE_FILES.flatMap((name) => env[name] ?? []), ...inFolders]);
  return [...files].flatMap((file) => orNone(() => [readFileSync(file, 'latin1')]));
}
