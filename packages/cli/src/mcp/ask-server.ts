import * as z from 'zod';
import { serveTools } from './serve.ts';
import { asText } from './tool.ts';

const DESCRIPTION =
  'Put a question to the person who gave you the task, if the task is unclear or cannot be done ' +
  'honestly as it stands. It returns at once. End your turn then: the answer comes as your next message.';

/** The MCP server that an attempt's agent gets. `record` returns the tool's result, or throws. */
export function serveAskTool(record: (question: string) => string): Promise<void> {
  return serveTools(undefined, (server) => {
    server.registerTool(
      'ask',
      { description: DESCRIPTION, inputSchema: { question: z.string() } },
      ({ question }) => asText(record(question)),
    );
  });
}
