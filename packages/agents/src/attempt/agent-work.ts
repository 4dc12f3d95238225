import { mkdir, readFile, realpath, rm, statfs, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { type AgentWork, OWN_MCP_SERVER } from '@helix/model';
import { decodeText, truncateMiddle } from '@helix/text';
import { isDiskFull, type Secrets } from '@helix/workspace';
import { agentVariables } from '../adapters/probe.ts';
import type { Outcome, Workdir } from '../session/adapter.ts';
import { History } from '../session/history.ts';
import { resolveInside } from '../session/resolve-inside.ts';
import { grantAccess } from './agent-access.ts';
import { environmentOf, findObstacle, secretsOf } from './agent-environment.ts';
import { Autosave } from './autosave.ts';
import { Dialogue } from './dialogue.ts';
import { type Assignment, findQuotedFiles, preparePromptParts } from './prompt-parts.ts';
import { mayAsk, Questions } from './questions.ts';
import { runSession } from './run-session.ts';
import { ConversationStore } from './saved-conversation.ts';
import { sessionStoreVariables } from './session-stores.ts';
import type { Attempt, PromptExtras, WorkEnd } from './work.ts';

const SUMMARY_CHARACTERS = 4000;
/** With less than this left, a program's failure says nothing about its work. */
const FULL_DISK_BYTES = 256 * 1024;

/** Has an agent do a phase. */
export async function runAgent(
  attempt: Attempt,
  assignment: Assignment,
  extras: PromptExtras,
): Promise<WorkEnd> {
  const { task, context, workspace } = attempt;
  const {
    work,
    agent: { definition: agent },
  } = assignment;
  const variables = environmentOf(agent, attempt, extras);
  const obstacle = findObstacle(agent, variables, workspace.workDir);
  if (obstacle !== null) return { outcome: { kind: 'misconfigured', reason: obstacle }, notes: [] };

  const request = (await arrivedRequest(attempt)) || work.request;
  const parts = await preparePromptParts(
    attempt,
    { ...assignment, work: { ...work, request } },
    extras,
  );
  const quotedFiles = await findQuotedFiles(workspace, work.instructions);
  const folder = path.join(await realpath(context.scratch), 'agent');
  await mkdir(folder);
  const questions = mayAsk(work) ? new Questions(attempt, folder) : null;
  const env = { ...variables, ...questions?.env };
  const { state, historyFolders, recordFolders, access } = await grantAccess(
    agent,
    env,
    workspace.sandbox,
    folder,
  );
  const secrets = (): Secrets => {
    const found = secretsOf(agent, env, state);
    context.log.hide(found.keys());
    return found;
  };
  const workdir: Workdir = {
    workingFolder: workspace.workDir,
    folders: [...new Set([workspace.projectDir, workspace.repoDir ?? workspace.projectDir])],
    scratch: folder,
    state,
    recordFolders,
    env: { ...(await sessionStoreVariables(agent, env, workspace.sandbox, folder)), ...env },
    keyNames: agentVariables(agent, env).secret,
    processes: workspace.processesWith({
      ...access,
      writable: [...(access.writable ?? []), ...(extras.writable ?? [])],
    }),
    isProxied: !!task.project.sandbox && task.project.sandbox.network !== true,
  };
  const history = new History(folder, historyFolders);
  const dialogue = new Dialogue(
    history,
    new ConversationStore(history, agent, context),
    parts,
    context,
  );
  const asked = (): string[] => questions?.read().map((text) => context.log.mask(text)) ?? [];
  const conversation = (): ReturnType<Dialogue['save']> => {
    // A login that was refreshed meanwhile has new tokens to mask.
    secrets();
    return dialogue.save();
  };

  let ended: WorkEnd;
  try {
    secrets();
    if (task.conversation) await dialogue.resume(task.conversation);
    const autosave = new Autosave(attempt, { conversation, questions: asked, secrets });
    const mcp = { ...agent.mcp, ...(questions && { [OWN_MCP_SERVER]: questions.server }) };
    const { permissions, chat } = work;
    const { timeoutMs } = task.phase;
    ended = await runSession(
      {
        assignment: assignment.agent,
        dialogue,
        permissions,
        timeoutMs,
        workdir,
        quotedFiles,
        mcp,
        chat,
      },
      context,
    )
      .then(async (end) => ({ ...end, outcome: await unlessDiskIsFull(end.outcome, folder) }))
      .finally(() => autosave.finish());
  } finally {
    state?.close();
    await context.keepWork(() => history.close());
  }
  const question = asked().join('\n\n') || undefined;
  return withAnswer({ ...ended, secrets: secrets(), question }, work, attempt, workdir);
}

/** The `input/request.md` that an earlier phase may have written, of which the loader knew nothing. */
async function arrivedRequest({ task, workspace }: Attempt): Promise<string> {
  if (task.phase.inputRules.length === 0) return '';
  return readFile(path.join(workspace.inputDir, 'request.md')).then(
    (bytes) => decodeText(bytes).trim(),
    () => '',
  );
}

async function unlessDiskIsFull(outcome: Outcome, folder: string): Promise<Outcome> {
  if (outcome.kind !== 'failed') return outcome;
  const { bavail, bsize } = await statfs(folder).catch(() => ({ bavail: Infinity, bsize: 1 }));
  if (bavail * bsize >= FULL_DISK_BYTES) return outcome;
  return { kind: 'interrupted', reason: `The worker's disk is full. ${outcome.reason}` };
}

/** The agent's last message is either the answer that was asked of it, or its closing words. */
async function withAnswer(
  end: WorkEnd,
  { answerFile }: AgentWork,
  { context, workspace }: Attempt,
  workdir: Workdir,
): Promise<WorkEnd> {
  if (end.outcome.kind !== 'done') return end;
  const answer = context.log.mask(end.outcome.answer);
  if (answerFile === null) {
    return {
      ...end,
      summary: truncateMiddle(answer.trim(), SUMMARY_CHARACTERS, '\n…\n') || undefined,
    };
  }
  return context.keepWork(() =>
    saveAnswer(answer, path.join(workspace.outputDir, answerFile), workdir).then(
      () => end,
      (error: Error): WorkEnd => {
        if (isDiskFull(error)) throw error;
        const reason = `Its answer could not be saved: ${error.message}`;
        return { ...end, outcome: { kind: 'failed', reason } };
      },
    ),
  );
}

/** The agent has had its hands on this folder, so no link in it is followed blindly. */
async function saveAnswer(answer: string, file: string, workdir: Workdir): Promise<void> {
  const folder = await resolveInside(path.dirname(file), workdir);
  const target = path.join(folder, path.basename(file));
  await mkdir(folder, { recursive: true });
  await rm(target, { force: true });
  await writeFile(target, answer);
}
