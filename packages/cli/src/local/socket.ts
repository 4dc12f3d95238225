import { connect, type Socket } from 'node:net';

export class SilenceError extends Error {}

/** Resolves to null if nothing listens there. */
function dial(socketPath: string): Promise<Socket | null> {
  return new Promise((resolve, reject) => {
    const socket = connect(socketPath, () => resolve(socket));
    socket.on('error', (error: NodeJS.ErrnoException) => {
      if (['ENOENT', 'ECONNREFUSED', 'ECONNRESET', 'ENOTSOCK'].includes(error.code ?? '')) {
        resolve(null);
      } else reject(error);
    });
  });
}

export async function isListening(socketPath: string): Promise<boolean> {
  const socket = await dial(socketPath);
  socket?.destroy();
  return socket !== null;
}

/**
 * Sends one line and resolves to the first line of the answer, or to null if nothing listens or
 * the other side goes away first. Rejects with a `SilenceError` if neither happens in time.
 */
export async function exchange(
  socketPath: string,
  request: string,
  timeoutMs: number,
): Promise<string | null> {
  const socket = await dial(socketPath);
  if (!socket) return null;
  return new Promise<string | null>((resolve, reject) => {
    let answer = '';
    socket.setEncoding('utf8').on('data', (text: string) => {
      answer += text;
      if (answer.includes('\n')) resolve(answer.slice(0, answer.indexOf('\n')).trimEnd());
    });
    socket.on('close', () => resolve(null));
    socket.setTimeout(timeoutMs, () => reject(new SilenceError(`${socketPath} does not answer.`)));
    socket.write(`${request}\r\n`);
  }).finally(() => socket.destroy());
}
