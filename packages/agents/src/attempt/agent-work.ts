import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Agent } from '@helix/model';
import { decodeText } from '@helix/text';
import {
  helixCommandFolder,
  inheritedVariables,
  type SandboxAccess,
  type Secrets,
  secretsInSettings,
} from '@helix/workspace';
import { agentVariables, probeAgent } from '../adapters/probe.ts';
import { ADAPTERS } from '../adapters/registry.ts';
import { buildPrompt } from '../prompt/prompt.ts';
import type { Variables, Workdir } from '../session/adapter.ts';
import { withValues } from '../session/program.ts';
import { resolveInside } from '../session/resolve-inside.ts';
import { grantAccess } from './agent-access.ts';
import type { PrivateState } from './private-state.ts';
import { type Assignment, findQuotedFiles, preparePromptParts } from './prompt-parts.ts';
import { runSession } from './run-session.ts';
import type { Attempt, PromptExtras, WorkEnd } from './work.ts';

/** A login's file also has such short words as the kind of its token. */
const MIN_TOKEN_CHARACTERS = 20;

/** Has an agent do a phase. */
export async function runAgent(
  attempt: Attempt,
  assignment: Assignment,
  extras: PromptExtras,
): Promise<WorkEnd> {
  const { task, context, workspace } = attempt;
  const { work, agent } = assignment;
  const env = environmentOf(agent.definition, attempt, extras);
  const obstacle = findObstacle(agent.definition, env);
  if (obstacle !== null) return { outcome: { kind: 'misconfigured', reason: obstacle }, notes: [] };

  const request = (await arrivedRequest(attempt)) || work.request;
  const parts = await preparePromptParts(
    attempt,
    { ...assignment, work: { ...work, request } },
    extras,
  );
  const prompt = buildPrompt(parts);
  context.reportPrompt(await context.files.putBytes(Buffer.from(context.log.mask(prompt))));
  const {
    state,
    writable = [],
    ...access
  } = await grantAccess(agent.definition, env, workspace.sandbox);
  const workdir = workdirOf(attempt, env, {
    ...access,
    writable: [...writable, ...(extras.writable ?? [])],
  });
  context.log.hide(secretsOf(agent.definition, env, state).keys());
  const { permissions, answerFile, chat } = work;
  const { timeoutMs } = task.phase;
  const quotedFiles = await findQuotedFiles(workspace, work.instructions);
  const ended = await runSession(
    { assignment: agent, prompt, permissions, timeoutMs, workdir, quotedFiles, chat },
    context,
  ).finally(() => state?.close());
  const end = { ...ended, secrets: secretsOf(agent.definition, env, state) };
  if (end.outcome.kind !== 'done' || answerFile === null) return end;

  const answer = context.log.mask(end.outcome.answer);
  return saveAnswer(answer, path.join(workspace.outputDir, answerFile), workdir).then(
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
function environmentOf(
  agent: Agent,
  attempt: Attempt,
  extras: PromptExtras,
): Record<string, string> {
  const { context, workspace } = attempt;
  const users = { ...context.environment, ...agent.env };
  const ofSettings = ADAPTERS[agent.kind].settingsEnv?.(users);
  const { secret, plain } = agentVariables(agent, { ...ofSettings, ...users });
  const own = [...secret, ...plain].map((name) => [
    name,
    ofSettings?.[name] || context.environment[name] || undefined,
  ]);
  const env = withValues({
    ...withValues(Object.fromEntries(own) as Variables),
    ...(agent.kind === 'command' ? workspace.env : withoutRepoEnv(attempt)),
    ...agent.env,
    ...extras.env,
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

function findObstacle(agent: Agent, env: Record<string, string>): string | null {
  if (agent.apiKeyEnv === 'HELIX_TOKEN' || agent.apiKeyEnv === 'HELIX_REDIS_URL') {
    return `No attempt is given ${agent.apiKeyEnv}. Name another variable in "api_key_env".`;
  }
  const probe = probeAgent(agent, env);
  return probe.usable ? null : probe.reason;
}

function workdirOf(
  { task, workspace }: Attempt,
  env: Record<string, string>,
  access: SandboxAccess,
): Workdir {
  return {
    workingFolder: workspace.workDir,
    folders: [...new Set([workspace.projectDir, workspace.repoDir ?? workspace.projectDir])],
    addFile: (file, content) => workspace.addFile(file, content),
    env,
    processes: workspace.processesWith(access),
    isProxied: !!task.project.sandbox && task.project.sandbox.network !== true,
  };
}

/** The agent's keys, and the tokens of its login. */
function secretsOf(agent: Agent, env: Variables, state: PrivateState | null): Secrets {
  const keys = agentVariables(agent, env).secret.flatMap((name) =>
    env[name] ? [[env[name], name] as const] : [],
  );
  const tokens = [...(state?.loginTexts ?? [])].flatMap(([text, file]) =>
    secretsInSettings(text, file),
  );
  return new Map([...tokens.filter(([value]) => value.length >= MIN_TOKEN_CHARACTERS), ...keys]);
}

/** The agent has had its hands on this folder, so no link in it is followed blindly. */
async function saveAnswer(answer: string, file: string, workdir: Workdir): Promise<void> {
  const folder = await resolveInside(path.dirname(file), workdir);
  const target = path.join(folder, path.basename(file));
  await mkdir(folder, { recursive: true });
  await rm(target, { force: true });
  await writeFile(target, answer);
}
