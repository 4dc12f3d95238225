// The unix socket through which an agent's `helix lab` commands reach its phase-runner.
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import net from 'node:net';
import path from 'node:path';
import type { CommandReply } from '@helix/instruments';
import * as z from 'zod';

/** What `helix lab` sends: its words, and the file that they name, in base64. */
const Request = z.object({ argv: z.array(z.string()), image: z.string().optional() });
export type LabRequest = z.infer<typeof Request>;

const MAX_REQUEST_BYTES = 128 * 1024 * 1024;

interface LeaseSocket {
  path: string;
  close(): Promise<void>;
}

/** Serves one attempt's `helix lab` commands. Each connection carries one request and its answer. */
export async function openLeaseSocket(
  serve: (request: LabRequest) => Promise<CommandReply>,
): Promise<LeaseSocket> {
  // A socket's path holds about 100 bytes, which a workspace's would use up.
  const folder = await mkdtemp('/tmp/helix-lease-');
  const clients = new Set<net.Socket>();
  const server = net.createServer({ allowHalfOpen: true }, (client) => {
    const chunks: Buffer[] = [];
    clients.add(client);
    client.on('error', () => client.destroy()).on('close', () => clients.delete(client));
    client.on('data', (chunk: Buffer) => {
      if (client.bytesRead > MAX_REQUEST_BYTES) client.destroy();
      else chunks.push(chunk);
    });
    client.on('end', () => {
      void answer(Buffer.concat(chunks).toString()).then((it) => client.end(JSON.stringify(it)));
    });
  });

  async function answer(text: string): Promise<CommandReply> {
    try {
      return await serve(Request.parse(JSON.parse(text)));
    } catch (error) {
      return { code: 4, stdout: '', stderr: (error as Error).message };
    }
  }

  const socket = path.join(folder, 'bench');
  await once(server.listen(socket), 'listening');
  return {
    path: socket,
    async close() {
      clients.forEach((client) => client.destroy());
      server.close();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
