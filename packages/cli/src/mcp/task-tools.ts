import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import { openForTask } from '../project/submit.ts';
import { taskFields } from '../project/task-request.ts';
import { handOver, readSettings } from '../session.ts';
import { digestOf } from './job-tools.ts';
import { asJson, jobId } from './tool.ts';

const text = z.string().regex(/\S/);

export function addTaskTools(server: McpServer): void {
  server.registerTool(
    'start_task',
    {
      description:
        'Have an agent do one task in a git repository, on a branch of its own, and return at once. ' +
        'This may cost money, and goes on after the editor is closed.',
      inputSchema: {
        task: text.describe('What is to be done. The first line is the title'),
        repo: text.optional().describe("The repository's folder, best as an absolute path"),
        from: jobId
          .optional()
          .describe('Follow up on this job: its request, checks and branch go on'),
        check: z
          .array(text)
          .optional()
          .describe("Commands that must pass. Default: the repository's tests"),
        agent: text.optional(),
        pr: z.boolean().optional().describe('Push the branch, and open a pull request'),
      },
    },
    async ({ task, ...options }) => {
      const settings = await readSettings();
      const fields = await taskFields({ ...options, sandbox: true }, settings.url !== null);
      const session = await openForTask(settings, { ...fields, task });
      return asJson(
        digestOf(await session.client.startTask({ ...fields, task, env: handOver(session) })),
      );
    },
  );
}
