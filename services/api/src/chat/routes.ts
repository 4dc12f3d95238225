// HELIX as two models in OpenAI's chat protocol.
import type * as http from '@helix/client';
import * as schemas from '@helix/client/schemas';
import { OpenAiError } from '../web/http-error.ts';
import { type Call, route, type Route } from '../web/route.ts';
import { backgroundAnswer } from './background.ts';
import { parseCommand, runCommand } from './commands.ts';
import { Completion } from './completion.ts';
import { consult } from './consultant.ts';
import type { ChatRequestContext } from './context.ts';
import { chatOfOpening, type Identity, isSameSender, knownChat, newChat } from './identity.ts';
import { markOf, type Message, readMessages } from './messages.ts';
import { showProgress } from './progress.ts';
import { ChatFile } from './record.ts';
import { startRequest } from './start.ts';

const CONSULTANT = 'helix-consultant';
const DEVELOPER = 'helix-developer';
const MODELS = [CONSULTANT, DEVELOPER].map((id): http.ChatModel => ({
  id,
  object: 'model',
  created: 0,
  owned_by: 'helix',
}));

export const CHAT_ROUTES: Route[] = [
  route({
    method: 'get',
    path: '/v1/models',
    summary: 'List the chat models',
    role: 'viewer',
    output: schemas.ChatModels,
    handle: listModels,
  }),
  route({
    method: 'get',
    path: '/v1/models/:model',
    summary: 'Read a chat model',
    role: 'viewer',
    output: schemas.ChatModel,
    handle: showModel,
  }),
  route({
    method: 'post',
    path: '/v1/chat/completions',
    summary: "Chat, in OpenAI's protocol. With stream, the answer is an event stream",
    role: 'operator',
    input: schemas.ChatRequest,
    output: 'application/json',
    handle: completeChat,
  }),
];

function listModels(): http.ChatModels {
  return { object: 'list', data: MODELS };
}

function showModel({ param }: Call): http.ChatModel {
  return findModel(param('model'));
}

async function completeChat(call: Call<http.ChatRequest>): Promise<void> {
  findModel(call.input.model);
  const messages = readMessages(call.input.messages);
  const completion = new Completion(call);
  try {
    const canned = backgroundAnswer(call.request.headers, messages, call.input.stream ?? false);
    if (canned === null) await answer(call, messages, completion);
    else completion.write(canned);
    completion.end();
  } finally {
    completion.close();
  }
}

function findModel(id: string): http.ChatModel {
  const model = MODELS.find((known) => known.id === id);
  if (model) return model;
  const message = `There is no model "${id}". Use ${CONSULTANT} or ${DEVELOPER}.`;
  throw new OpenAiError(404, message, { param: 'model', code: 'model_not_found' });
}

/** Writes the reply to a person's message. */
async function answer(
  call: Call<http.ChatRequest>,
  messages: Message[],
  reply: Completion,
): Promise<void> {
  const { home, chatReplyMs } = call.api.settings;
  const deadline = Date.now() + chatReplyMs;
  const join = ({ key, mark }: Identity): ChatRequestContext => {
    reply.heading = mark === null ? '' : markOf(mark);
    return { ...call, messages, reply, key, chat: new ChatFile(home, key), deadline };
  };
  const known = knownChat(call, messages);
  const command = parseCommand(messages.at(-1)?.text ?? '');
  const isConsultant = call.input.model === CONSULTANT;

  if (command) return runCommand(join(known ?? newChat(call)), command, isConsultant);
  if (isConsultant) return consult(join(known ?? newChat(call)));

  let context = join(known ?? chatOfOpening(call, messages));
  const started = await startRequest(context, messages);
  if (started.kind === 'repeated' && !known && !isSameSender(call)) {
    // This is a regenerated reply, which must start no job, or a stranger, who must steer none.
    context = join(newChat(call));
    await context.chat.update((chat) =>
      Object.assign(chat, { job: started.job, onlyWatches: true }),
    );
  }
  await showProgress(context, started);
}
