import { client, methods } from '@agentclientprotocol/sdk';
import { messageOf } from '@helix/text';
import type { Conversation } from '../session/adapter.ts';
import { initialize } from './open-session.ts';
import { startPeer } from './peer.ts';

const TIMEOUT_MS = 15_000;

/** Starts the agent once more, since it may have been killed, and has it delete sessions of this attempt. */
export async function deleteSessions(conversation: Conversation, ids: string[]): Promise<void> {
  const tellOf =
    (id: string) =>
    (error: unknown): void =>
      conversation.transcript.notice(
        `The agent did not delete its session ${id}, which may be left in your home: ${messageOf(error)}`,
      );
  const peer = startPeer(conversation, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  await client({ name: 'helix' })
    .connectWith(peer.stream, async (agent) => {
      await initialize(agent, conversation);
      for (const sessionId of ids)
        await agent.request(methods.agent.session.delete, { sessionId }).catch(tellOf(sessionId));
    })
    .catch(tellOf(ids.join(', ')));
  await peer.close();
}
