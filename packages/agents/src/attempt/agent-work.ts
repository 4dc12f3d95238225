import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Agent } from '@helix/model';
import { decodeText } from '@helix/text';
import { helixCommandFolder, inheritedVariables } from '@helix/workspace';
import type { Place } from '../adapter.ts';
import { confine } from '../confine.ts';
import { converse } from '../converse.ts';
import { agentVariables, probeAgent } from '../probe.ts';
import { withValues } from '../program.ts';
import { buildPrompt } from '../prompt/prompt.ts';
import { ADAPTERS } from '../registry.ts';
import { findQuotedFiles, type Order, prepareBrief } from './brief.ts';
import { sandboxNeeds } from './sandbox-needs.ts';
import type { Attempt, Briefing, WorkEnd } from './work.ts';

/** Has an agent do a phase. */
export async function runAgent(
  attempt: Attempt,
  order: Order,
  briefing: Briefing,
): Promise<WorkEnd> {
  const { task, context, workspace } = attempt;
  const { work, assignment } = order;
  const env = environmentOf(assignment.definition, attempt, briefing);
  const obstacle = findObstacle(assignment.definition, attempt, env);
  if (obstacle !== null) return { outcome: { kind: 'misconfigured', reason: obstacle }, notes: [] };

  const request = (await arrivedRequest(attempt)) || work.request;
  const brief = await prepareBrief(attempt, { ...order, work: { ...work, request } }, briefing);
  const prompt = buildPrompt(brief);
  context.reportPrompt(await context.files.putBytes(Buffer.from(context.log.mask(prompt))));
  const place = await preparePlace(assignment.definition, attempt, env, briefing);
  const { permissions, answerFile, chat } = work;
  const { timeoutMs } = task.phase;
  const quotedFiles = await findQuotedFiles(workspace, work.instructions);
  const end = await converse(
    { assignment, prompt, permissions, timeoutMs, place, quotedFiles, chat },
    context,
  );
  if (end.outcome.kind !== 'done' || answerFile === null) return end;

  const answer = context.log.mask(end.outcome.answer);
  return saveAnswer(answer, path.join(workspace.outputDir, answerFile), place).then(
    () => end,
    (error: Error) => {
      const reason = `Its answer could not be saved: ${error.message}`;
      return { ...end, outcome: { kind: 'failed', reason } };
    },
  );
}

/** The `input/request.md` that an earlier phase may have written, of which the loader knew nothing. */
async function arrivedRequest({ task, workspace }: Attempt): Promise<string> {
  if (task.phase.inputRules.length === 0) return '';
  return readFile(path.join(workspace.inputDir, 'request.md')).then(
    (bytes) => decodeText(bytes).trim(),
    () => '',
  );
}

/** The attempt's variables and the agent's own, whose keys are hidden from the log. */
function environmentOf(agent: Agent, attempt: Attempt, briefing: Briefing): Record<string, string> {
  const { context, workspace } = attempt;
  const { secret, plain } = agentVariables(agent);
  const own = [...secret, ...plain].map((name) => [name, context.environment[name] || undefined]);
  const env = withValues({
    ...(Object.fromEntries(own) as Record<string, string | undefined>),
    ...(agent.kind === 'command' ? workspace.env : withoutRepoEnv(attempt)),
    ...agent.env,
    ...briefing.env,
  });
  context.log.hide(secret.flatMap((name) => env[name] ?? []));
  return env;
}

/**
 * The workspace's variables, with the user's own in place of those that the repository set. A
 * proxy, a server's address, PATH, HOME or NODE_OPTIONS could each take the agent's key.
 */
function withoutRepoEnv({ task, context, workspace }: Attempt): Record<string, string> {
  const users = inheritedVariables(context.environment);
  const env: Record<string, string | undefined> = { ...workspace.env };
  const names = task.phase.repoEnv ?? [];
  for (const name of names) env[name] = users[name];
  if (names.includes('PATH')) {
    env.PATH = [helixCommandFolder(context.cache), users.PATH].filter(Boolean).join(':');
  }
  return withValues(env);
}

function findObstacle(agent: Agent, { task }: Attempt, env: Record<string, string>): string | null {
  if (agent.apiKeyEnv === 'HELIX_TOKEN' || agent.apiKeyEnv === 'HELIX_REDIS_URL') {
    return `No attempt is given ${agent.apiKeyEnv}. Name another variable in "api_key_env".`;
  }
  if (task.project.sandbox?.network === false && ADAPTERS[agent.kind].program) {
    return (
      'It runs inside the sandbox, and can\'t reach its model without a network. Set "network: ' +
      'true", or use an agent of kind openai, whose commands alone are sandboxed.'
    );
  }
  const probe = probeAgent(agent, env);
  return probe.usable ? null : probe.reason;
}

async function preparePlace(
  agent: Agent,
  { task, workspace }: Attempt,
  env: Record<string, string>,
  { writable = [] }: Briefing,
): Promise<Place> {
  const access = task.project.sandbox ? await sandboxNeeds(agent, env) : null;
  return {
    workingFolder: workspace.workDir,
    folders: [...new Set([workspace.projectDir, workspace.repoDir ?? workspace.projectDir])],
    addFile: (file, content) => workspace.addFile(file, content),
    env,
    processes: workspace.processesWith({
      readable: access?.readable ?? [],
      writable: [...writable, ...(access?.writable ?? [])],
    }),
  };
}

/** The agent has had its hands on this folder, so no link in it is followed blindly. */
async function saveAnswer(answer: string, file: string, place: Place): Promise<void> {
  const folder = await confine(path.dirname(file), place);
  const target = path.join(folder, path.basename(file));
  await mkdir(folder, { recursive: true });
  await rm(target, { force: true });
  await writeFile(target, answer);
}
