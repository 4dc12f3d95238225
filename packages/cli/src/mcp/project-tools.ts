import { formatProblem } from '@helix/project';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import { locateProject } from '../locate.ts';
import { loadLocally } from '../project/check.ts';
import { submitProject } from '../project/submit.ts';
import { readSettings } from '../session.ts';
import { digestOf } from './job-tools.ts';
import { asJson, READS } from './tool.ts';

const project = z.string().min(1).describe("The project's folder, best as an absolute path");

export function addProjectTools(server: McpServer): void {
  server.registerTool(
    'validate_project',
    {
      description:
        "Check a project's files without running anything. Problems start with FILE:LINE.",
      inputSchema: { project },
      annotations: READS,
    },
    async (input) => {
      const settings = await readSettings();
      const { plan, problems } = await loadLocally(locateProject(input.project), settings);
      const phases = plan?.phases.map(({ id }) => id).filter((id) => !id.startsWith('.'));
      return asJson({
        valid: plan !== null,
        phases,
        params: plan?.params,
        problems: problems.map(formatProblem),
      });
    },
  );

  server.registerTool(
    'submit_project',
    {
      description:
        'Start a job for a project and return at once. The job runs commands and agents, which ' +
        'may cost money, and goes on after the editor is closed.',
      inputSchema: {
        project,
        params: z
          .record(z.string(), z.unknown())
          .optional()
          .describe('By name, as validate_project lists them'),
        request: z
          .string()
          .regex(/\S/)
          .optional()
          .describe("What is wanted, in place of the project's request.md"),
        resume: z.boolean().optional().describe('Reuse the accepted results that still apply'),
        phases: z
          .array(z.string().min(1))
          .min(1)
          .optional()
          .describe('Only these, and what they need'),
      },
    },
    async ({ project: name, resume, phases, params, request }) => {
      const { job } = await submitProject(locateProject(name), {
        resume,
        phase: phases,
        param: params,
        request,
      });
      return asJson(digestOf(job));
    },
  );
}
