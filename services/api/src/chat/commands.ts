import { didYouMean } from '@helix/project';
import { escapeMarkdown } from '@helix/text';
import { isJobError } from '../jobs/job-error.ts';
import { readTurn, startPlan } from './consultant.ts';
import type { ChatRequestContext } from './context.ts';
import { applyJobCommand } from './job-commands.ts';
import { follow, NO_JOB, showProgress, showStatus } from './progress.ts';
import { startRequest } from './start.ts';
import { stopTurn, TurnStoppedError } from './turn.ts';

const NAMES = [
  'start',
  'status',
  'follow',
  'approve',
  'reject',
  'retry',
  'tell',
  'resume',
  'stop',
  'help',
] as const;

const HELP = `- \`/start\` starts the plan that was shown last.
- \`/status\` shows this chat's job, and \`/follow\` its progress.
- \`/approve\`, \`/reject WHY\` and \`/retry ADVICE\` answer a phase that waits. If several do, name it first.
- \`/tell TEXT\` answers an agent's question, or reaches it while it works.
- \`/resume\` goes on in spite of an obstacle, such as tests that can't run.
- \`/stop\` cancels the job, and \`/retry\` takes up one that was cancelled or has failed.`;

const STOPPED = 'The consultant has stopped.';

export interface Command {
  name: (typeof NAMES)[number];
  argument: string;
}

/** A message that starts with a path, such as "/tmp is full", is no command. A slip gets the help. */
export function parseCommand(text: string): Command | null {
  const [, word, argument = ''] = /^\/([a-z]+)[.!]?(?:\s+([^]*))?$/i.exec(text) ?? [];
  if (word === undefined) return null;
  const name = NAMES.find((known) => known === word.toLowerCase());
  if (name) return { name, argument };
  const isSlip = argument === '' || (word.length > 3 && didYouMean(word, NAMES));
  return isSlip ? { name: 'help', argument: '' } : null;
}

export async function runCommand(
  context: ChatRequestContext,
  { name, argument }: Command,
  isConsultant: boolean,
): Promise<void> {
  const { reply } = context;
  const { job, turn } = await context.chat.read();
  switch (name) {
    case 'help':
      return reply.say(HELP);
    case 'start':
      if (argument !== '') return reply.say('Nothing was started. Send `/start` by itself.');
      return (isConsultant ? startPlan : startLastRequest)(context, lastRequestIn(context));
    case 'status':
    case 'follow': {
      const hasTurn = turn !== null && (await catchUp(context, turn));
      if (job === null) return hasTurn ? undefined : reply.say(NO_JOB);
      return name === 'status' ? showStatus(context, job) : follow(context, job);
    }
    default:
      if (name === 'stop' && turn !== null) {
        await stopTurn(context);
        reply.say(STOPPED);
        if (job === null) return;
      }
      return applyJobCommand(context, name, argument).catch((error: unknown) => {
        // Somebody else may have answered first.
        if (!isJobError(error, 'conflict')) throw error;
        reply.say(escapeMarkdown(error.message));
      });
  }
}

/**
 * Relays a turn whose end nobody has read, and returns false if it is stopped. That is no error here:
 * a user who cuts a reply short can send the next command before the server has seen them leave.
 */
async function catchUp(context: ChatRequestContext, turn: string): Promise<boolean> {
  try {
    await readTurn(context, turn);
    return true;
  } catch (error) {
    if (!(error instanceof TurnStoppedError)) throw error;
    context.reply.say(STOPPED);
    return false;
  }
}

/** Where the user last said something that is no command; -1 if nowhere. */
function lastRequestIn({ messages }: ChatRequestContext): number {
  return messages.findLastIndex(({ role, text }) => role === 'user' && !parseCommand(text));
}

async function startLastRequest(context: ChatRequestContext, requestAt: number): Promise<void> {
  const upToRequest = context.messages.slice(0, requestAt + 1);
  if (upToRequest.length === 0) return context.reply.say('Describe what you want built.');
  await showProgress(context, await startRequest(context, upToRequest));
}
