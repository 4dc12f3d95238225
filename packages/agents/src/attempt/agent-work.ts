import { mkdir, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Agent } from '@helix/model';
import { decodeText } from '@helix/text';
import { findProgram, helixCommandFolder, inheritedVariables } from '@helix/workspace';
import { agentVariables, probeAgent } from '../adapters/probe.ts';
import { ADAPTERS } from '../adapters/registry.ts';
import { buildPrompt } from '../prompt/prompt.ts';
import type { Variables, Workdir } from '../session/adapter.ts';
import { withValues } from '../session/program.ts';
import { resolveInside } from '../session/resolve-inside.ts';
import { type Assignment, findQuotedFiles, preparePromptParts } from './prompt-parts.ts';
import { runSession } from './run-session.ts';
import type { Attempt, PromptExtras, WorkEnd } from './work.ts';

/** Has an agent do a phase. */
export async function runAgent(
  attempt: Attempt,
  assignment: Assignment,
  extras: PromptExtras,
): Promise<WorkEnd> {
  const { task, context, workspace } = attempt;
  const { work, agent } = assignment;
  const env = environmentOf(agent.definition, attempt, extras);
  const obstacle = findObstacle(agent.definition, attempt, env);
  if (obstacle !== null) return { outcome: { kind: 'misconfigured', reason: obstacle }, notes: [] };

  const request = (await arrivedRequest(attempt)) || work.request;
  const parts = await preparePromptParts(
    attempt,
    { ...assignment, work: { ...work, request } },
    extras,
  );
  const prompt = buildPrompt(parts);
  context.reportPrompt(await context.files.putBytes(Buffer.from(context.log.mask(prompt))));
  const workdir = await prepareWorkdir(agent.definition, attempt, env, extras);
  const { permissions, answerFile, chat } = work;
  const { timeoutMs } = task.phase;
  const quotedFiles = await findQuotedFiles(workspace, work.instructions);
  const end = await runSession(
    { assignment: agent, prompt, permissions, timeoutMs, workdir, quotedFiles, chat },
    context,
  );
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
  const { secret, plain } = agentVariables(agent);
  const own = [...secret, ...plain].map((name) => [name, context.environment[name] || undefined]);
  const env = withValues({
    ...(Object.fromEntries(own) as Record<string, string | undefined>),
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

async function prepareWorkdir(
  agent: Agent,
  { task, workspace }: Attempt,
  env: Record<string, string>,
  { writable = [] }: PromptExtras,
): Promise<Workdir> {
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
async function saveAnswer(answer: string, file: string, workdir: Workdir): Promise<void> {
  const folder = await resolveInside(path.dirname(file), workdir);
  const target = path.join(folder, path.basename(file));
  await mkdir(folder, { recursive: true });
  await rm(target, { force: true });
  await writeFile(target, answer);
}

/** What a sandbox must show an agent beside its workspace: its program, and its own state. */
async function sandboxNeeds(
  agent: Agent,
  env: Variables,
): Promise<{ readable: string[]; writable: string[] }> {
  const state = ADAPTERS[agent.kind].state?.(env);
  const named = (agent.stateFolders ?? []).map((folder) =>
    path.resolve(env.HOME ?? '/', folder.replace(/^~\//, '')),
  );
  const folders = state ? [state.folder, ...named] : named;
  // Only what exists can be mounted, and on a first run the agent has made nothing yet.
  for (const folder of folders) await mkdir(folder, { recursive: true, mode: 0o700 });
  return {
    readable: await installationOf(agent, env),
    writable: [...folders, ...(state?.files ?? [])],
  };
}

/** A program from npm is a link into a package that needs its neighbours. */
async function installationOf({ kind, command }: Agent, env: Variables): Promise<string[]> {
  const { program } = ADAPTERS[kind];
  const name = program ? (command ?? program.name) : command?.trim().split(/\s/)[0];
  const found = name ? findProgram(name, env.PATH ?? '', '/') : null;
  return found === null ? [] : [(await realpath(found)).replace(/(?<=\/node_modules)\/.*/, '')];
}
