import { digest } from '@helix/model';
import { textBlock } from '../jobs/views/format.ts';
import { type ChatRequestContext, linkTo } from './context.ts';
import type { Message } from './messages.ts';
import { checkPlan, describePlan, planIn } from './plan.ts';
import { showProgress } from './progress.ts';
import { asRequest, nameFor, start } from './start.ts';
import { relayTurn, startTurn } from './turn.ts';

/** How often a bad plan goes back to the consultant before the user has to speak. */
const REPAIRS = 2;

export async function consult(context: ChatRequestContext): Promise<void> {
  if (context.messages.at(-1)?.hasMedia) {
    context.reply.say('*The consultant reads only text, so it has not seen the attachment.*');
  }
  let { messages } = context;
  for (let repairs = 0; repairs <= REPAIRS; repairs++) {
    const refused = await readTurn(context, await startTurn(context, messages));
    if (!refused) return;
    messages = [
      ...messages,
      message('assistant', refused.text),
      message(
        'system',
        `HELIX refused that plan. Write all of it again.\n${refused.errors.join('\n')}`,
      ),
    ];
  }
  context.reply.say('Say what to change, or ask for a simpler plan.');
}

/** Relays a turn, and then checks its plan. Returns what is wrong with that, if anything. */
export async function readTurn(
  context: ChatRequestContext,
  turn: string,
): Promise<{ text: string; errors: string[] } | null> {
  const text = await relayTurn(context, turn);
  if (text === null) {
    const link = linkTo(context, turn);
    context.reply.say(`The consultant is still at work: ${link}. Send \`/status\` for its answer.`);
    return null;
  }
  if (text.trim() === '') context.reply.say('The consultant said nothing. Ask again.');
  const plan = planIn(text);
  const errors = plan === null ? [] : await present(context, plan);
  return errors.length > 0 ? { text, errors } : null;
}

/**
 * The plan comes from the history, since the user may have gone back to an earlier branch of the
 * chat. It starts only if HELIX has summed up that very text for them.
 */
export async function startPlan(context: ChatRequestContext, requestAt: number): Promise<void> {
  const { messages, reply, chat } = context;
  const at = messages.findLastIndex(({ role, text }) => role === 'assistant' && planIn(text));
  const plan = planIn(messages[at]?.text ?? '');
  if (plan === null) return startAsDiscussed(context, requestAt);
  if (!(await chat.read()).plans.includes(digest(plan))) {
    reply.say(
      'Nothing was started: the last plan is not one that HELIX has accepted in this chat.',
    );
    await present(context, plan);
    return;
  }
  const cause = messages.slice(0, at + 1);
  const request = asRequest(messages.slice(0, -1));
  await showProgress(context, await start(context, cause, { phases: plan, request }));
}

/** A model may give its plan only in prose, and the user who agrees must still get a job. */
async function startAsDiscussed(context: ChatRequestContext, requestAt: number): Promise<void> {
  const { messages, reply } = context;
  if (requestAt < 0 || messages[requestAt + 1]?.role !== 'assistant') {
    return reply.say('There is no plan to start yet. Describe what you want, or ask for the plan.');
  }
  const discussed = messages.slice(0, requestAt + 2);
  const name = nameFor(discussed.find(({ role }) => role === 'user')?.text ?? '');
  const started = await start(context, discussed, { name, request: asRequest(discussed) });
  if (started.kind === 'new') {
    reply.say('The consultant listed no phases, so this conversation runs as a simple project.');
  }
  await showProgress(context, started);
}

/** Tells the user what a plan would do, or why it can't run. Returns its errors. */
async function present({ api, reply, chat }: ChatRequestContext, text: string): Promise<string[]> {
  const checked = await checkPlan(api.settings, text);
  if ('errors' in checked) {
    reply.say('**HELIX has refused this plan.**', textBlock(checked.errors.join('\n')));
    return checked.errors;
  }
  await chat.update((record) => (record.plans = [...new Set([...record.plans, digest(text)])]));
  reply.say(...describePlan(checked.plan));
  return [];
}

function message(role: Message['role'], text: string): Message {
  return { role, text, documents: '', hasMedia: false, mark: null };
}
