// A probe through pyOCD's command line. It verifies an image by reading it back.
import { hex } from '../../bench/outcomes.ts';
import { type CommandResult, toolFault } from '../../host/shell.ts';
import { segmentsOf } from './image.ts';
import { lowWord, mismatch, notForThisChip, type ProbeBackend } from './probe.ts';

/** `pyocd list` says this and exits 0, and the word "probe" is in it. */
export const NO_PROBE = /No (?:available|connected) debug probes?/i;

const MACHINE_ARM = 40;
const SERVER_TIMEOUT_MS = 120_000;

export const pyocdProbe: ProbeBackend = (config, shell) => {
  const options = [
    '--no-wait',
    ...(config.serial ? ['--uid', config.serial] : []),
    ...(config.target ? ['--target', config.target] : []),
    ...config.args,
  ];

  async function run(command: string, args: string[], timeoutMs = 60_000): Promise<CommandResult> {
    const argv = [config.program ?? 'pyocd', command, ...options, ...args];
    const ran = await shell.run(argv, { timeoutMs });
    const outside = /no memory region defined for address.*/i.exec(ran.text);
    if (outside && command === 'load') throw notForThisChip(`pyOCD: ${outside[0]}`);
    if (!ran.ok || NO_PROBE.test(ran.text)) throw toolFault('pyOCD', ran);
    return ran;
  }

  function commander(commands: string[]): Promise<CommandResult> {
    return run('commander', ['--connect', 'attach', ...commands.flatMap((one) => ['-c', one])]);
  }

  /** The commander exits 0 after a command that failed, so only a fresh file counts. */
  async function readBack(ranges: { address: number; size: number }[]): Promise<Buffer[]> {
    await shell.runLine('rm -f memory-*.bin');
    const ran = await commander(
      ranges.map(({ address, size }, n) => `savemem ${hex(address)} ${size} memory-${n}.bin`),
    );
    const contents = [];
    for (const [n, { size }] of ranges.entries()) {
      const bytes = await shell.read(`memory-${n}.bin`);
      if (bytes?.length !== size) throw toolFault('Reading memory with pyOCD', ran);
      contents.push(bytes);
    }
    return contents;
  }

  return {
    async program(image, timeoutMs) {
      const segments = segmentsOf(image);
      if (image.format === 'elf' && image.bytes.readUInt16LE(18) !== MACHINE_ARM) {
        throw notForThisChip('It is not ARM code, which is all that pyOCD flashes.');
      }
      const base = image.format === 'bin' ? ['--base-address', hex(image.address ?? 0)] : [];
      await run('load', ['--no-reset', '--format', image.format, ...base, image.name], timeoutMs);
      const found = await readBack(
        segments.map(({ address, bytes }) => ({ address, size: bytes.length })),
      );
      const wrong = segments.find(({ bytes }, n) => !found[n]?.equals(bytes));
      if (!wrong) return { verified: true };
      throw mismatch(`The section at ${hex(wrong.address)} differs.`);
    },
    reset: async () => void (await run('reset', [])),
    async readWords(address, count) {
      const bytes = Buffer.concat(await readBack([{ address, size: 4 * count }]));
      return Array.from({ length: count }, (_, index) => bytes.readUInt32LE(4 * index));
    },
    async readRegister(name) {
      const ran = await commander(['halt', `reg ${name}`, 'continue']);
      const value = new RegExp(String.raw`^\s*${name} = (0x[\da-f]+)\s`, 'im').exec(ran.text)?.[1];
      if (value === undefined) throw toolFault(`Reading ${name} with pyOCD`, ran);
      return lowWord(value);
    },
    ping: async () => void (await commander(['status'])),
    async serveGdb(use) {
      const serve = ['--connect', 'attach', '--persist', '--port', '0', '--telnet-port', '0'];
      let said = '';
      let announce: (port: string) => void;
      const listening = new Promise<string>((resolve) => (announce = resolve));
      const server = shell.start([config.program ?? 'pyocd', 'gdbserver', ...options, ...serve], {
        timeoutMs: SERVER_TIMEOUT_MS,
        onOutput(chunk) {
          said += chunk.toString();
          const port = /GDB server (?:started|listening) on port (\d+)\D/.exec(said)?.[1];
          if (port) announce(port);
        },
      });
      try {
        const port = await Promise.race([listening, server.exit]);
        if (typeof port === 'string')
          return await use({ target: `127.0.0.1:${port}`, leave: ['detach'] });
        throw toolFault("pyOCD's gdb server", { exit: port, ok: false, text: said });
      } finally {
        server.stop();
        await server.exit;
      }
    },
  };
};
