// A probe through OpenOCD, which is started anew for each operation.
import { shellQuote } from '@helix/text';
import { hex } from '../../bench/outcomes.ts';
import { BrokenStep } from '../../host/errors.ts';
import { type CommandResult, toolFault } from '../../host/shell.ts';
import { segmentsOf } from './image.ts';
import { lowWord, notForThisChip, type ProbeBackend } from './probe.ts';

/** Two benches on one host would fight over OpenOCD's ports, which nothing here needs. */
const NO_SERVERS = 'bindto 127.0.0.1; gdb_port disabled; tcl_port disabled; telnet_port disabled';

/** Arguments that choose one, and the scripts of chips that have only JTAG. */
const NEEDS_NO_TRANSPORT = /transport select|^(?:esp32|gd32v)/;

export const openocdProbe: ProbeBackend = (config, shell) => {
  const target = config.target ?? '';
  const adapter = config.interface ?? (target.startsWith('stm32') ? 'stlink' : 'cmsis-dap');
  const hasTransport = [...config.args, target].some((it) => NEEDS_NO_TRANSPORT.test(it));
  // A J-Link's first choice is JTAG, which most Cortex-M chips and boards lack.
  const transport = config.transport ?? (adapter === 'jlink' && !hasTransport ? 'swd' : null);
  const argv = [
    config.program ?? 'openocd',
    ...['-c', NO_SERVERS, '-f', scriptOf('interface', adapter)],
    ...(config.serial ? ['-c', `adapter serial ${config.serial}`] : []),
    ...(transport ? ['-c', `transport select ${transport}`] : []),
    ...config.args,
    ...['-f', scriptOf('target', target)],
  ];

  async function run(commands: string, timeoutMs = 30_000): Promise<CommandResult> {
    const ran = await shell.run([...argv, '-c', commands], { timeoutMs });
    const noBank = /no flash bank found.*/i.exec(ran.text);
    if (noBank && commands.startsWith('program')) throw notForThisChip(`OpenOCD: ${noBank[0]}`);
    const refusal = /failed to read memory.*|register \w+ not found.*/i.exec(ran.text);
    // A dead board fails every read too, but has shown no core before that.
    const reachedCore =
      /hardware has \d+ breakpoints|target has \d+ breakpoints|Examined RISC-V core/.test(ran.text);
    if (refusal && reachedCore && !commands.startsWith('program')) {
      throw new BrokenStep(`OpenOCD: ${refusal[0]}`);
    }
    if (!ran.ok) throw toolFault('OpenOCD', ran);
    return ran;
  }

  return {
    async program(image, timeoutMs) {
      segmentsOf(image);
      const offset = image.format === 'bin' ? hex(image.address ?? 0) : '';
      const ran = await run(`program ${image.name} verify exit ${offset}`, timeoutMs);
      if (!ran.text.includes('** Verified OK **')) throw toolFault("OpenOCD's verification", ran);
      return { verified: true };
    },
    reset: async () => void (await run('init; reset run; shutdown')),
    async readWords(address, count) {
      const { text } = await run(`init; echo [mdw ${hex(address)} ${count}]; shutdown`);
      const rows = text.match(/(?<=^0x[\da-f]+:)(?: [\da-f]{8})+(?= *$)/gm) ?? [];
      return rows.flatMap((row) => row.trim().split(' ')).map((word) => parseInt(word, 16));
    },
    async readRegister(name) {
      const ran = await run(`init; halt; echo [reg ${name}]; resume; shutdown`);
      const value = /\(\/\d+\): (0x[\da-f]+)\s/i.exec(ran.text)?.[1];
      if (value === undefined) throw toolFault(`Reading ${name} with OpenOCD`, ran);
      return lowWord(value);
    },
    ping: async () => void (await run('init; shutdown')),
    serveGdb: (use) =>
      use({
        target: `| ${[...argv, '-c', 'gdb_port pipe'].map(shellQuote).join(' ')}`,
        leave: ['monitor resume', 'disconnect'],
      }),
  };
};

function scriptOf(kind: string, name: string): string {
  return name.endsWith('.cfg') ? name : `${kind}/${name}.cfg`;
}
