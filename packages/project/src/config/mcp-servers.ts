import * as z from 'zod';
import { type McpServer, OWN_MCP_SERVER } from '@helix/model';
import { list, mapping, variables } from '../schema/collections.ts';
import { httpUrl } from '../schema/policies.ts';
import { text, word } from '../schema/scalars.ts';

/** Agents join it to their tools' names with underscores, and Codex takes it as a key of TOML. */
const NAME = new RegExp(`^(?!${OWN_MCP_SERVER}$)[A-Za-z][A-Za-z0-9_-]{0,31}$`);
const NAME_RULE = `must be a name of up to 32 letters, digits, - and _, other than "${OWN_MCP_SERVER}"`;

const server = mapping({
  command: word.optional(),
  args: list(text).optional(),
  env: variables.optional(),
  url: httpUrl.optional(),
}).transform(({ command, args, env, url }, context): McpServer => {
  if (url === undefined && command !== undefined)
    return { command, args: args ?? [], env: env ?? {} };
  if (url !== undefined && !(command ?? args ?? env)) return { url };
  context.addIssue('needs either a "command", with its "args" and "env", or a "url"');
  return z.NEVER;
});

/** An agent's `mcp`. */
export const mcpServers = z.record(z.string().regex(NAME), server, {
  error: ({ code }) =>
    code === 'invalid_key'
      ? NAME_RULE
      : 'must be a mapping of names to servers, such as {docs: {url: "https://example.org/mcp"}}',
});
