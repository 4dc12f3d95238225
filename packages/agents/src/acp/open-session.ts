import {
  type AgentCapabilities,
  type ClientContext,
  type McpServer,
  methods,
  type NewSessionResponse,
  RequestError,
} from '@agentclientprotocol/sdk';
import { findProgram } from '@helix/workspace';
import type { Conversation } from '../session/adapter.ts';
import { DISTINCT_ID } from '../session/history.ts';
import { serverVariables } from '../session/program.ts';

const PROTOCOL_VERSION = 1;

/** An agent offers its models among its options, or in a field that is not yet a stable part of the protocol. */
type Offer = Pick<NewSessionResponse, 'configOptions'> & { models?: unknown };

interface Place {
  cwd: string;
  mcpServers: McpServer[];
}

export async function initialize(
  agent: ClientContext,
  { history }: Conversation,
): Promise<AgentCapabilities> {
  const { agentCapabilities = {}, agentInfo } = await agent.request(methods.agent.initialize, {
    protocolVersion: PROTOCOL_VERSION,
  });
  if (typeof agentInfo?.name === 'string') history.nameProgram(agentInfo.name);
  return agentCapabilities;
}

/** Has the agent load the session that is resumed, if it `can`, or else begin a new one. */
export async function openSession(
  agent: ClientContext,
  conversation: Conversation,
  can: AgentCapabilities,
): Promise<{ sessionId: string; isLoaded: boolean }> {
  const { workdir, history, model } = conversation;
  const place = { cwd: workdir.workingFolder, mcpServers: serversOf(conversation) };
  const id = history.resumes ?? '';
  // goose numbers the sessions of a day. By now, or on this worker, the number may be that of one of the user's.
  const loaded = DISTINCT_ID.test(id) ? await load(agent, can, id, place) : null;
  const created = (): Promise<NewSessionResponse> =>
    agent.request(methods.agent.session.new, place);
  const session = loaded ?? (await created());
  const sessionId = history.begin(session.sessionId);
  if (model !== null) await chooseModel(agent, sessionId, session, model);
  return { sessionId, isLoaded: loaded !== null };
}

async function load(
  agent: ClientContext,
  can: AgentCapabilities,
  sessionId: string,
  place: Place,
): Promise<(Offer & { sessionId: string }) | null> {
  try {
    const request = { ...place, sessionId };
    if (can.sessionCapabilities?.resume)
      return { ...(await agent.request(methods.agent.session.resume, request)), sessionId };
    return can.loadSession
      ? { ...(await agent.request(methods.agent.session.load, request)), sessionId }
      : null;
  } catch (error) {
    if (error instanceof RequestError) return null;
    throw error;
  }
}

async function chooseModel(
  agent: ClientContext,
  sessionId: string,
  { configOptions, models }: Offer,
  model: string,
): Promise<void> {
  const configId = configOptions?.find((option) => option.category === 'model')?.id;
  if (configId !== undefined) {
    await agent.request(methods.agent.session.setConfigOption, {
      sessionId,
      configId,
      value: model,
    });
  } else if (models) {
    await agent.request('session/set_model', { sessionId, modelId: model });
  }
}

function serversOf(conversation: Conversation): McpServer[] {
  return Object.entries(conversation.mcp).map(([name, server]) => {
    if ('url' in server) return { type: 'http', name, url: server.url, headers: [] };
    const env = { ...serverVariables(conversation), ...server.env };
    return {
      name,
      // The protocol wants an absolute path.
      command:
        findProgram(server.command, env.PATH ?? '', conversation.workdir.workingFolder) ??
        server.command,
      args: server.args,
      env: Object.entries(env).map(([key, value]) => ({ name: key, value })),
    };
  });
}
