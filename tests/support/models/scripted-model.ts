import { randomUUID } from 'node:crypto';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import type { LoopbackNetwork } from '../loopback-network.ts';
import { anthropic } from './anthropic.ts';
import { chat } from './chat.ts';
import { gemini } from './gemini.ts';
import { type ModelRequest, type Reply, stringsIn } from './protocol.ts';
import { responses } from './responses.ts';

const PROTOCOLS = [anthropic, responses, gemini, chat];

export type Script = (request: ModelRequest) => Reply | Promise<Reply>;

export interface ScriptedModel {
  port: number;
  /** For Claude Code and Gemini. Codex and the built-in agent need `/v1` after it. */
  url: string;
  requests: ModelRequest[];
  close(): void;
}

/** A script that gives these replies in each conversation, one for each tool result so far. */
export function inSteps(...replies: Reply[]): Script {
  return ({ toolResults }) => replies[toolResults.length] ?? { text: 'Done.' };
}

/** For a conversation that is resumed, and so holds the results of `count` earlier steps. */
export function afterSteps(count: number, script: Script): Script {
  return (request) => script({ ...request, toolResults: request.toolResults.slice(count) });
}

/** A stand-in for a model's server. It speaks the protocol that each request's path asks for. */
export async function startModel(network: LoopbackNetwork, script: Script): Promise<ScriptedModel> {
  const requests: ModelRequest[] = [];
  const server = http.createServer(async (incoming, response) => {
    const protocol = PROTOCOLS.find(({ path }) => path.test(incoming.url));
    const body: any = await json(incoming).catch(() => null);
    if (!protocol || !body) return send(response, 404, { error: { message: 'No such route.' } });

    const { authorization, 'x-api-key': anthropicKey, 'x-goog-api-key': key } = incoming.headers;
    const request = {
      model: body.model ?? /models\/([^:]+)/.exec(incoming.url)?.[1],
      key: (anthropicKey ?? key ?? authorization?.replace('Bearer ', '')) as string,
      text: stringsIn(body).join('\n'),
      toolResults: protocol.toolResults(body).map((result) => stringsIn(result).join('\n')),
      body,
    };
    requests.push(request);

    const reply = await script(request);
    if ('hang' in reply) return;
    if (!('status' in reply)) {
      const answer = protocol.answer(reply, request, randomUUID().slice(0, 8));
      return send(response, 200, answer, 'until' in reply ? reply.until : undefined);
    }
    const { status, message = 'The script says no.', retryAfterSeconds } = reply;
    if (retryAfterSeconds !== undefined) response.setHeader('retry-after', retryAfterSeconds);
    send(response, status, protocol.error(status, message, retryAfterSeconds));
  });
  const port = await network.listen(server);
  const close = () => server.close().closeAllConnections();
  return { port, url: `http://127.0.0.1:${port}`, requests, close };
}

async function send(
  response: http.ServerResponse,
  status: number,
  body: object | any[],
  until?: Promise<unknown>,
): Promise<void> {
  if (!Array.isArray(body)) {
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    return;
  }
  response.writeHead(status, { 'content-type': 'text/event-stream' });
  for (const event of body) {
    if (until && event === body.at(-3)) await until;
    if (event.type) response.write(`event: ${event.type}\n`);
    response.write(`data: ${JSON.stringify(event)}\n\n`);
  }
  response.end();
}
