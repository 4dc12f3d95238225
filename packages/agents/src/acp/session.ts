import {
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
import { openSession } from './open-session.ts';
import { Updates } from './updates.ts';
import { AcpUsage } from './usage.ts';

const AUTHENTICATION_REQUIRED = -32000;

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
      response = await prompt(agent, conversation, updates);
      return outcomeOf(response, conversation);
    })
    .catch((error: unknown) => (error instanceof RequestError ? refusal(error, advice) : null));

  clearInterval(reading);
  updates.end();
  conversation.finished();
  peer.running.closeInput();
  const linger = setTimeout(() => peer.running.stop(), LINGER_MS);
  const exit = await peer.running.exit;
  clearTimeout(linger);
  if (response) usage.finish(response);
  else usage.readRecordOnce();
  return outcome ?? outcomeOfExit(exit, peer.stderr.text);
}

async function prompt(
  agent: ClientContext,
  conversation: Conversation,
  updates: Updates,
): Promise<PromptResponse> {
  const { sessionId, isLoaded } = await openSession(agent, conversation);
  const text = updates.begin(isLoaded);
  return agent.request(methods.agent.session.prompt, {
    sessionId,
    prompt: [{ type: 'text', text }],
  });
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
  // The connection stops reading once the prompt is answered.
  const ignore = (): void => undefined;
  const stderr = new Tail();
  const running = workdir.processes.start({
    argv: shellCommand(conversation),
    cwd: workdir.workingFolder,
    env: withValues({ ...workdir.env, HELIX_MODEL: conversation.model ?? undefined }),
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
