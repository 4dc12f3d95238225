import { ndJsonStream, type Stream } from '@agentclientprotocol/sdk';
import type { Exit, ProcessSpec } from '@helix/workspace';
import type { Conversation } from '../session/adapter.ts';
import { LINGER_MS, shellCommand, withValues } from '../session/program.ts';

/** For a write that comes after the connection has closed. */
export const ignore = (): void => undefined;

/** An agent's running program. */
export interface Peer {
  stream: Stream;
  /** Closes its input, and ends it if it lingers. */
  close(): Promise<Exit>;
}

export function startPeer(
  conversation: Conversation,
  { signal, onOutput }: Pick<ProcessSpec, 'signal' | 'onOutput'>,
): Peer {
  const { workdir } = conversation;
  const fromAgent = new TransformStream<Uint8Array, Uint8Array>();
  const writer = fromAgent.writable.getWriter();
  const running = workdir.processes.start({
    argv: shellCommand(conversation),
    cwd: workdir.workingFolder,
    env: withValues({ ...workdir.env, HELIX_MODEL: conversation.model ?? undefined }),
    interactive: true,
    signal,
    onOutput(chunk, stream) {
      if (stream === 'stdout') writer.write(chunk).catch(ignore);
      onOutput?.(chunk, stream);
    },
  });
  running.exit.then(() => writer.close()).catch(ignore);
  const toAgent = new WritableStream<Uint8Array>({ write: (chunk) => running.write(chunk) });
  return {
    stream: ndJsonStream(toAgent, fromAgent.readable),
    close() {
      running.closeInput();
      const linger = setTimeout(() => running.stop(), LINGER_MS);
      return running.exit.finally(() => clearTimeout(linger));
    },
  };
}
