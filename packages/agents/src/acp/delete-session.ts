import { client, methods } from '@agentclientprotocol/sdk';
import { messageOf } from '@helix/text';
import type { Conversation } from '../session/adapter.ts';
import { initialize } from './open-session.ts';
import { startPeer } from './peer.ts';

const TIMEOUT_MS = 15_000;

/** Starts the agent once more, since it may have been killed, and has it delete a session of this attempt. */
export async function deleteSession(conversation: Conversation, sessionId: string): Promise<void> {
  const peer = startPeer(conversation, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  await client({ name: 'helix' })
    .connectWith(peer.stream, async (agent) => {
      await initialize(agent, conversation);
      await agent.request(methods.agent.session.delete, { sessionId });
    })
    .catch((error: unknown) =>
      conversation.transcript.notice(
        `The agent did not delete its session ${sessionId}, which may be left in your home: ${messageOf(error)}`,
      ),
    );
  await peer.close();
}
