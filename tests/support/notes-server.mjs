// A real MCP server with one tool. Run with --stdio, it serves its standard streams.
import http from 'node:http';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import * as z from 'zod';

function notesServer() {
  const server = new McpServer({ name: 'notes', version: '1' });
  server.registerTool('look', { inputSchema: { topic: z.string() } }, ({ topic }) => {
    const { SHELF, WANTED_TOKEN } = process.env;
    const hasKey = Object.values(process.env).some((value) => value.includes('dummy-key'));
    const facts = [topic.toUpperCase(), SHELF, WANTED_TOKEN?.length, hasKey ? 'key' : 'no key'];
    return { content: [{ type: 'text', text: facts.join('/') }] };
  });
  return server;
}

export const notesOverHttp = () =>
  http.createServer(async (request, response) => {
    const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
    await notesServer().connect(transport);
    await transport.handleRequest(request, response);
  });

if (process.argv[2] === '--stdio') await notesServer().connect(new StdioServerTransport());
