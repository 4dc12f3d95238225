import {
  type AgentCapabilities,
  client,
  type ClientContext,
  methods,
  type PromptResponse,
  RequestError,
} from '@agentclientprotocol/sdk';
import type { Conversation, Outcome } from '../session/adapter.ts';
import { outcomeOfFailure } from '../session/api-failure.ts';
import { Tail } from '../session/output-text.ts';
import { outcomeOfExit } from '../session/program.ts';
import { READ_USAGE_EVERY_MS } from '../session/recorded-usage.ts';
import { deleteSessions } from './delete-session.ts';
import { initialize, openSession } from './open-session.ts';
import { ignore, startPeer } from './peer.ts';
import { Updates } from './updates.ts';
import { AcpUsage } from './usage.ts';

const AUTHENTICATION_REQUIRED = -32000;

/** Starts an ACP agent, gives it the prompt, and ends it. */
export async function runAcpSession(conversation: Conversation, advice: string): Promise<Outcome> {
  const usage = new AcpUsage(conversation);
  const updates = new Updates(conversation, usage);
  const stderr = new Tail();
  const peer = startPeer(conversation, {
    signal: conversation.signal,
    onOutput(chunk, stream) {
      conversation.resetIdleTimer();
      if (stream === 'stdout') return;
      stderr.push(chunk);
      conversation.transcript.diagnostics(chunk);
    },
  });
  const reading = setInterval(() => usage.readRecordOnce(), READ_USAGE_EVERY_MS);
  let response: PromptResponse | undefined;
  const outcome = await client({ name: 'helix' })
    .onNotification(methods.client.session.update, ({ params }) => updates.take(params.update))
    .onRequest(methods.client.session.requestPermission, ({ params }) => updates.decide(params))
    .connectWith(peer.stream, async (agent) => {
      const answer = await prompt(
        agent,
        conversation,
        { updates, usage },
        await initialize(agent, conversation),
      );
      // An agent that is being stopped may call that the end of its turn.
      if (conversation.signal.aborted) return null;
      response = answer;
      return outcomeOf(response, conversation);
    })
    .catch((error: unknown) => (error instanceof RequestError ? refusal(error, advice) : null));

  clearInterval(reading);
  usage.readRecordOnce();
  updates.end();
  conversation.finished();
  const exit = await peer.close();
  usage.finish(response);
  return outcome ?? outcomeOfExit(exit, stderr.text);
}

async function prompt(
  agent: ClientContext,
  conversation: Conversation,
  readers: { updates: Updates; usage: AcpUsage },
  can: AgentCapabilities,
): Promise<PromptResponse> {
  const { signal, transcript, history } = conversation;
  const { updates, usage } = readers;
  const { sessionId, isLoaded } = await openSession(agent, conversation, can);
  if (can.sessionCapabilities?.delete)
    history.addRemoval(() =>
      deleteSessions(conversation, [...usage.childrenOf(sessionId), sessionId]),
    );
  const text = updates.begin(isLoaded);
  // It may go on for a while after the signal that ends it, or have its work done by a daemon.
  signal.addEventListener('abort', () => {
    agent.notify(methods.agent.session.cancel, { sessionId }).catch(ignore);
  });
  try {
    return await agent.request(methods.agent.session.prompt, {
      sessionId,
      prompt: [{ type: 'text', text }],
    });
  } catch (error) {
    // An agent may load a session whose folder is gone, and find that out only now.
    const isOwnFailure = error instanceof RequestError && refusal(error, '').kind === 'failed';
    if (!isLoaded || !isOwnFailure || !transcript.isEmpty || signal.aborted) throw error;
    const sessionCapabilities = { delete: can.sessionCapabilities?.delete };
    return prompt(agent, conversation, readers, { sessionCapabilities });
  }
}

function outcomeOf({ stopReason }: PromptResponse, { transcript }: Conversation): Outcome {
  if (stopReason === 'end_turn') return { kind: 'done', answer: transcript.endText() };
  return { kind: 'failed', reason: `It stopped before it was done (${stopReason}).` };
}

/** The protocol has no code for a failed request to a model. Some agents pass on its status. */
function refusal({ code, message, data }: RequestError, loginAdvice: string): Outcome {
  const passedOn = code >= 400 && code < 600 ? code : null;
  const status = code === AUTHENTICATION_REQUIRED ? 401 : passedOn;
  // "Internal error" is the protocol's name for any failure, and says nothing about the server.
  const parts = [message.replace(/^Internal error:? ?/, ''), data ? JSON.stringify(data) : ''];
  const reason = parts.filter(Boolean).join(' ') || `Error ${code}`;
  return outcomeOfFailure({ status, message: reason }, loginAdvice);
}
