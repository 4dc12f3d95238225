// The tools of the built-in agent's MCP servers. A server's program runs as any command of the attempt does.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ReadBuffer, serializeMessage } from '@modelcontextprotocol/sdk/shared/stdio.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js';
import { fetch } from 'undici';
import type { McpServer } from '@helix/model';
import { isMapping } from '@helix/project';
import { messageOf, truncateMiddle } from '@helix/text';
import type { RunningProcess } from '@helix/workspace';
import type { Conversation } from '../session/adapter.ts';
import { serverVariables } from '../session/program.ts';
import { dispatcherFor } from './dispatcher.ts';
import { RESULT_CHARACTERS, type ToolResult } from './tools.ts';

/** What chat completions allow in a tool's name. */
const MAX_NAME = 64;

export class McpTools {
  readonly #conversation: Conversation;
  readonly #clients: Client[] = [];
  readonly #tools = new Map<string, { client: Client; tool: Tool }>();

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
  }

  /** Returns why a server could not be used, if one could not. */
  async connect(): Promise<string | null> {
    for (const [name, server] of Object.entries(this.#conversation.mcp)) {
      try {
        await this.#add(name, server);
      } catch (error) {
        return `${name} (${messageOf(error)})`;
      }
    }
    return null;
  }

  /** As a chat completions request lists them. */
  describe(): object[] {
    return [...this.#tools].map(([name, { tool }]) => ({
      type: 'function',
      function: { name, description: tool.description, parameters: tool.inputSchema },
    }));
  }

  /** Null if no server has such a tool. */
  async call(name: string, input: unknown): Promise<ToolResult | null> {
    const found = this.#tools.get(name);
    if (!found) return null;
    if (!isMapping(input)) return { kind: 'error', output: 'The arguments must be a JSON object.' };
    const { signal, agent } = this.#conversation;
    try {
      const call = { name: found.tool.name, arguments: input };
      const result = (await found.client.callTool(call, undefined, {
        // The SDK never removes the listener that it adds for a request.
        signal: AbortSignal.any([signal]),
        timeout: agent.idleTimeoutMs,
      })) as CallToolResult;
      const text = result.content
        .map((part) => (part.type === 'text' ? part.text : `[${part.type}]`))
        .join('\n');
      const output = truncateMiddle(
        text || JSON.stringify(result.structuredContent ?? {}),
        RESULT_CHARACTERS,
        '\n[...]\n',
      );
      return { kind: result.isError ? 'error' : 'ok', output };
    } catch (error) {
      return { kind: 'error', output: messageOf(error) };
    }
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#clients.map((client) => client.close()));
  }

  async #add(name: string, server: McpServer): Promise<void> {
    const { signal } = this.#conversation;
    const client = new Client({ name: 'helix', version: '1' });
    this.#clients.push(client);
    await client.connect('url' in server ? this.#overHttp(server.url) : this.#overStreams(server), {
      signal,
    });
    if (!client.getServerCapabilities()?.tools) return;
    let cursor: string | undefined;
    do {
      const page = await client.listTools({ cursor }, { signal });
      for (const tool of page.tools) {
        this.#tools.set(`mcp__${name}__${tool.name}`.replace(/[^\w-]/g, '_').slice(0, MAX_NAME), {
          client,
          tool,
        });
      }
      cursor = page.nextCursor;
    } while (cursor);
  }

  #overHttp(address: string): Transport {
    const url = new URL(address);
    const dispatcher = dispatcherFor(url, this.#conversation.workdir.env);
    const send = (to: string | URL, init?: object): Promise<unknown> =>
      fetch(to, { ...init, dispatcher });
    return new StreamableHTTPClientTransport(url, { fetch: send as typeof globalThis.fetch });
  }

  #overStreams({ command, args, env }: Extract<McpServer, { command: string }>): Transport {
    const conversation = this.#conversation;
    const { workdir, transcript, signal } = conversation;
    const received = new ReadBuffer();
    let running: RunningProcess | undefined;

    function take(chunk: Buffer): void {
      received.append(chunk);
      for (let isDrained = false; !isDrained;) {
        try {
          const message = received.readMessage();
          if (message) transport.onmessage?.(message);
          else isDrained = true;
        } catch {
          // Many servers print a greeting among their messages.
        }
      }
    }

    const transport: Transport = {
      start() {
        running = workdir.processes.start({
          argv: [command, ...args],
          cwd: workdir.workingFolder,
          env: { ...serverVariables(conversation), ...env },
          interactive: true,
          signal,
          onOutput: (chunk, stream) =>
            stream === 'stdout' ? take(chunk) : transcript.diagnostics(chunk),
        });
        void running.exit.then(() => transport.onclose?.());
        return Promise.resolve();
      },
      send: (message) => Promise.resolve(running?.write(serializeMessage(message))),
      async close() {
        running?.stop();
        await running?.exit;
      },
    };
    return transport;
  }
}
