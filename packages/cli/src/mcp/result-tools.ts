import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import { asText, connectToApi, jobId, READS } from './tool.ts';

const PAGE_CHARACTERS = 40_000;

const offset = z.int().min(0).default(0).describe('The character to start at');

export function addResultTools(server: McpServer): void {
  server.registerTool(
    'read_output',
    {
      description:
        "Read a text file of a phase's output: the accepted one, or one that awaits approval.",
      inputSchema: {
        job: jobId,
        phase: z.string().min(1),
        path: z.string().min(1).describe('Below output/'),
        offset,
      },
      annotations: READS,
    },
    async ({ job, phase, path, offset: start }) =>
      pageOf(textOf(await (await connectToApi()).file(job, phase, path)), start),
  );

  server.registerTool(
    'read_logs',
    {
      description:
        "Read the end of a job's logs, or of one phase's. Give an offset to read from there.",
      inputSchema: {
        job: jobId,
        phase: z.string().min(1).optional(),
        offset: z.int().min(0).optional(),
      },
      annotations: READS,
    },
    async ({ job, phase, offset: start }) => {
      const log = (await connectToApi()).logs(job, { phase });
      return start === undefined ? endOf(log) : pageOf(log, start);
    },
  );

  server.registerTool(
    'read_diff',
    {
      description: 'Read what a job changed, or one of its phases or candidates, as a patch.',
      inputSchema: { job: jobId, phase: z.string().min(1).optional(), offset },
      annotations: READS,
    },
    async (input) =>
      pageOf([await (await connectToApi()).diff(input.job, input.phase)], input.offset),
  );

  server.registerTool(
    'read_report',
    {
      description:
        'Read a Markdown report on a job: what was asked, what changed, and the evidence.',
      inputSchema: { job: jobId, offset },
      annotations: READS,
    },
    async (input) => pageOf([await (await connectToApi()).report(input.job)], input.offset),
  );
}

async function pageOf(
  pieces: AsyncIterable<string> | string[],
  start: number,
): Promise<CallToolResult> {
  let page = '';
  let passed = 0;
  for await (const piece of pieces) {
    page += piece.slice(Math.max(0, start - passed));
    passed += piece.length;
    if (page.length <= PAGE_CHARACTERS) continue;
    const note = `[There is more. Go on at offset ${start + PAGE_CHARACTERS}.]`;
    return asText(`${page.slice(0, PAGE_CHARACTERS)}\n${note}`);
  }
  return asText(page);
}

async function endOf(pieces: AsyncIterable<string>): Promise<CallToolResult> {
  let end = '';
  let total = 0;
  for await (const piece of pieces) {
    end = (end + piece).slice(-PAGE_CHARACTERS);
    total += piece.length;
  }
  return asText(
    total > end.length ? `[This starts at offset ${total - end.length}.]\n${end}` : end,
  );
}

async function* textOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(chunk[0] === 0xff && chunk[1] === 0xfe ? 'utf-16le' : 'utf-8');
    const text = decoder.decode(chunk, { stream: true });
    if (text.includes('\0')) throw new Error('That is not a text file. `helix pull` downloads it.');
    yield text;
  }
}
