import { formatProblem, shippedProjects } from '@helix/project';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import { loadLocally } from '../project/check.ts';
import { resolveProject } from '../project/resolve.ts';
import { submitProject } from '../project/submit.ts';
import { readSettings } from '../session.ts';
import { digestOf } from './job-tools.ts';
import { asJson, READS } from './tool.ts';

const project = z
  .string()
  .min(1)
  .describe(
    `The project's folder, best as an absolute path, or one of ${shippedProjects().join(', ')}`,
  );
const repo = z.string().min(1).optional().describe('The git repository to work on');

export function addProjectTools(server: McpServer): void {
  server.registerTool(
    'validate_project',
    {
      description:
        "Check a project's files without running anything. Problems start with FILE:LINE.",
      inputSchema: { project, repo },
      annotations: READS,
    },
    async (input) => {
      const settings = await readSettings();
      const [folder, selection] = await resolveProject(input.project, { repo: input.repo });
      const { plan, problems } = await loadLocally(folder, settings, selection);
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
        repo,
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
    async ({ project: name, phases, params, ...rest }) => {
      const selection = { ...rest, phase: phases, param: params };
      const { job } = await submitProject(...(await resolveProject(name, selection)));
      return asJson(digestOf(job));
    },
  );
}
