import {
  type AgentCapabilities,
  client,
  type ClientContext,
  methods,
  ndJsonStream,
  type PromptResponse,
  RequestError,
  type Stream,
} from '@agentclientprotocol/sdk';
import type { RunningProcess } from '@helix/workspace';
import type { Conversation, Outcome } from '../session/adapter.ts';
import { outcomeOfFailure } from '../session/api-failure.ts';
import { Tail } from '../session/output-text.ts';
import { LINGER_MS, outcomeOfExit, shellCommand, withValues } from '../session/program.ts';
import { READ_USAGE_EVERY_MS } from '../session/recorded-usage.ts';
import { initialize, openSession } from './open-session.ts';
import { Updates } from './updates.ts';
import { AcpUsage } from './usage.ts';

const AUTHENTICATION_REQUIRED = -32000;

/** For a write that comes after the connection has closed. */
const ignore = (): void => undefined;

interface Peer {
  running: RunningProcess;
  stream: Stream;
  stderr: Tail;
}

/** Starts an ACP agent, gives it the prompt, and ends it. */
export async function runAcpSession(conversation: Conversation, advice: string): Promise<Outcome> {
  const usage = new AcpUsage(conversation);
  const updates = new Updates(conversation, usage);
  const peer = startPeer(conversation);
  const reading = setInterval(() => usage.readRecordOnce(), READ_USAGE_EVERY_MS);
  let response: PromptResponse | undefined;
  const outcome = await client({ name: 'helix' })
    .onNotification(methods.client.session.update, ({ params }) => updates.take(params.update))
    .onRequest(methods.client.session.requestPermission, ({ params }) => updates.decide(params))
    .connectWith(peer.stream, async (agent) => {
      const answer = await prompt(
        agent,
        conversation,
        updates,
        await initialize(agent, conversation),
      );
      // An agent that is being stopped may call that the end of its turn.
      if (conversation.signal.aborted) return null;
      response = answer;
      return outcomeOf(response, conversation);
    })
    .catch((error: unknown) => (error instanceof RequestError ? refusal(error, advice) : null));

  clearInterval(reading);
  // A database's log is removed when its program exits.
  usage.readRecordOnce();
  updates.end();
  conversation.finished();
  peer.running.closeInput();
  const linger = setTimeout(() => peer.running.stop(), LINGER_MS);
  const exit = await peer.running.exit;
  clearTimeout(linger);
  usage.finish(response);
  return outcome ?? outcomeOfExit(exit, peer.stderr.text);
}

async function prompt(
  agent: ClientContext,
  conversation: Conversation,
  updates: Updates,
  can: AgentCapabilities,
): Promise<PromptResponse> {
  const { signal, transcript } = conversation;
  const { sessionId, isLoaded } = await openSession(agent, conversation, can);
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
    return prompt(agent, conversation, updates, {});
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

function startPeer(conversation: Conversation): Peer {
  const { workdir, transcript } = conversation;
  const fromAgent = new TransformStream<Uint8Array, Uint8Array>();
  const writer = fromAgent.writable.getWriter();
  const stderr = new Tail();
  const running = workdir.processes.start({
    argv: shellCommand(conversation),
    cwd: workdir.workingFolder,
    env: withValues({
      // An agent that is built on Codex would copy the conversation to databases in the user's home.
      CODEX_SQLITE_HOME: workdir.scratch,
      ...workdir.env,
      HELIX_MODEL: conversation.model ?? undefined,
    }),
    interactive: true,
    signal: conversation.signal,
    onOutput(chunk, stream) {
      conversation.resetIdleTimer();
      if (stream === 'stdout') return void writer.write(chunk).catch(ignore);
      stderr.push(chunk);
      transcript.diagnostics(chunk);
    },
  });
  running.exit.then(() => writer.close()).catch(ignore);
  const toAgent = new WritableStream<Uint8Array>({ write: (chunk) => running.write(chunk) });
  return { running, stream: ndJsonStream(toAgent, fromAgent.readable), stderr };
}
