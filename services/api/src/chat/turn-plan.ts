import type { AgentWork, Plan, Project } from '@helix/model';
import { type Domain, domainsOf, routeDomains } from '@helix/project';
import { decodeText } from '@helix/text';
import type { Api } from '../jobs/api.ts';
import { asTranscript, type Message } from './messages.ts';
import { CHAT_AGENT, freezeProject, withProject } from './project.ts';

const PHASES = JSON.stringify({
  phases: [
    {
      id: 'reply',
      template: 'chat-consultant.md',
      permissions: { edit: false, run: false },
      max_retries: 0,
      escalation: [],
    },
  ],
});

/** A plan of one phase, in which an agent that can only read writes the next message. */
export async function planTurn(api: Api, messages: Message[]): Promise<Plan> {
  const draft = { phases: PHASES, request: '', isTurn: true };
  const { plan, domains } = await withProject(api.settings, draft, async (folder) => ({
    ...(await freezeProject(api, folder)),
    domains: domainsOf(folder),
  }));
  const [phase] = plan.phases;
  const project = plan.projects[''];
  if (!project || phase?.work?.kind !== 'agent') throw new Error('A turn has no agent phase.');

  // The consultant's own words don't count, or each domain that it mentions would pull itself in.
  const asked = messages.flatMap(({ role, text }) => (role === 'user' ? text : [])).join('\n');
  const matching = routeDomains(asked, domains).map(({ domain }) => domain);
  const parts = [
    phase.work.instructions,
    ...matching.map(({ prompt }) => prompt),
    ...(await skillTexts(api, project, matching)),
    `# The conversation\n\n${asTranscript(messages)}`,
    'Write your next message, and nothing else.',
  ];
  const work: AgentWork = {
    ...phase.work,
    ...(Object.hasOwn(project.agents, CHAT_AGENT) && { agent: CHAT_AGENT, model: null }),
    instructions: `${parts.filter(Boolean).join('\n\n')}\n`,
    chat: true,
  };
  return { ...plan, name: 'chat', notify: [], phases: [{ ...phase, work }] };
}

/** They go into the prompt, since fetching each with a tool would keep the user waiting. */
async function skillTexts({ files }: Api, project: Project, domains: Domain[]): Promise<string[]> {
  const wanted = ['helix', ...domains.map(({ skill }) => skill)];
  const texts: string[] = [];
  for (const [name, tree] of Object.entries(project.skills)) {
    if (!wanted.some((skill) => name === skill || name.startsWith(`${skill}/`))) continue;
    const file = (await files.getTree(tree)).find(({ path }) => path === 'SKILL.md');
    if (file?.kind !== 'file') continue;
    const text = decodeText(await files.readBytes(file.hash)).trim();
    texts.push(`<skill name="${name}">\n${text}\n</skill>`);
  }
  return texts;
}
