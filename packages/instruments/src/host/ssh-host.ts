// A lab host behind SSH. It needs only a POSIX shell and `stty`, since `cat` carries a port's
// bytes.
import type { LineSettings } from '@helix/project';
import type { RunningProcess, SshConnection } from '@helix/workspace';
import { BenchFault, missingPort, portFault } from './errors.ts';
import {
  type ByteStream,
  isPty,
  type LabHost,
  type Port,
  type StreamListener,
} from './lab-host.ts';

const EXIT_NO_PORT = 66;

/**
 * Joins a serial port to standard input and output. Without `clocal` the open would wait for a
 * carrier. The first `cat` drops what was waiting; the last ends when our input does.
 */
const BRIDGE = `
export LC_ALL=C
[ -c "$0" ] || exit ${EXIT_NO_PORT}
stty -F "$0" clocal 2>/dev/null || stty -f "$0" clocal 2>/dev/null
exec 3<>"$0" 4<&0
stty raw -echo -iexten clocal "$@" min 0 time 0 <&3 || exit
cat <&3 >/dev/null
stty min 1 <&3
echo "helix-port $(tty <&3)" >&2
(cat <&4 >&3; kill $$) &
exec cat <&3
`;

const CLOSE_TIMEOUT_MS = 1000;

export function sshHost(connection: SshConnection): LabHost {
  return {
    processes: connection,
    folder: connection.folder,
    openPort: (path, line, listener) => openPort(connection, path, line, listener),
    dial: (host, port, listener) => Promise.resolve(dial(connection, host, port, listener)),
  };
}

function openPort(
  connection: SshConnection,
  path: string,
  line: LineSettings,
  listener: StreamListener,
): Promise<Port> {
  return new Promise((resolve, reject) => {
    let said = '';
    let port: Port | undefined;
    const bridge = connection.start({
      argv: ['sh', '-c', BRIDGE, path, ...sttySettings(line)],
      cwd: '/',
      env: {},
      interactive: true,
      onOutput(chunk, stream) {
        if (stream === 'stdout') return listener.data(chunk);
        said += chunk.toString();
        const device = /^helix-port (.*)\n/m.exec(said)?.[1];
        if (device === undefined || port) return;
        const vanished = (): string => `The serial port ${path} has vanished.`;
        port = { ...streamOf(connection, bridge, listener, vanished), virtual: isPty(device) };
        resolve(port);
      },
    });
    void bridge.exit.then((exit) => {
      if (exit.kind === 'lost') {
        reject(new BenchFault(`The serial port ${path} can't be opened: ${exit.reason.trim()}`));
      } else if (exit.kind === 'exited' && exit.code === EXIT_NO_PORT) reject(missingPort(path));
      else reject(portFault(path, said));
    });
  });
}

function sttySettings({ baud, data_bits, parity, stop_bits }: LineSettings): string[] {
  const parities = { none: ['-parenb'], even: ['parenb', '-parodd'], odd: ['parenb', 'parodd'] };
  return [`${baud}`, `cs${data_bits}`, stop_bits === 2 ? 'cstopb' : '-cstopb', ...parities[parity]];
}

function dial(
  connection: SshConnection,
  host: string,
  port: number,
  listener: StreamListener,
): ByteStream {
  let said = '';
  const tunnel = connection.dial(host, port, (chunk, stream) => {
    if (stream === 'stdout') listener.data(chunk);
    else said += chunk.toString();
  });
  const dropped = (): string => `No connection to ${host}:${port} through SSH. ${said}`.trim();
  return streamOf(connection, tunnel, listener, dropped);
}

function streamOf(
  connection: SshConnection,
  process: RunningProcess,
  listener: StreamListener,
  whyEnded: () => string,
): ByteStream {
  let closed = false;
  let loss: string | null = null;
  void process.exit.then((exit) => {
    loss = exit.kind === 'lost' ? exit.reason : whyEnded();
    if (!closed) listener.lost(loss);
  });
  return {
    write: (bytes) => process.write(bytes),
    whyLost: async () => (await connection.probe()) ?? loss,
    async close() {
      closed = true;
      process.closeInput();
      const deadline = setTimeout(() => process.stop(), CLOSE_TIMEOUT_MS);
      await process.exit;
      clearTimeout(deadline);
    },
  };
}
