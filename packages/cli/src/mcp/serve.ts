import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { installedPath } from '@helix/project';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';

/** Serves until the client closes standard input. Standard output belongs to the protocol. */
export async function serveTools(
  instructions: string | undefined,
  addTools: (server: McpServer) => void,
): Promise<void> {
  const manifest = readFileSync(installedPath('package.json'), 'utf8');
  const { version } = JSON.parse(manifest) as { version: string };
  const server = new McpServer({ name: 'helix', version }, { instructions });
  addTools(server);

  const ended = once(process.stdin, 'end');
  await server.connect(new StdioServerTransport());
  await ended;
  await server.close();
}
