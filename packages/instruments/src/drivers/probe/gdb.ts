// A probe through gdb, which runs one script for each operation.
import { hex } from '../../bench/outcomes.ts';
import { BenchFault, BrokenStep } from '../../host/errors.ts';
import { lastLines, toolFault } from '../../host/shell.ts';
import { segmentsOf } from './image.ts';
import { mismatch, type ProbeBackend } from './probe.ts';

/** Runs the first gdb that knows ARM. The script goes by `-x`: after `-ex`, errors are ignored. */
const LAUNCH = `
cat > probe.gdb
for gdb in \${0:+"$0"} gdb-multiarch arm-none-eabi-gdb gdb; do
  command -v "$gdb" >/dev/null && exec "$gdb" -nx -batch "$@" -x probe.gdb
done
echo 'gdb is not installed. Install gdb-multiarch or arm-none-eabi-gdb.'; exit 127
`;

/** Any gdb server: QEMU, OpenOCD, pyOCD, J-Link. */
export const gdbProbe: ProbeBackend = (config, shell) => {
  const reset = config.reset ?? 'reset';

  async function run(commands: string[], timeoutMs = 30_000): Promise<string> {
    const script = [
      'set confirm off',
      'set tcp auto-retry off',
      'set remotetimeout 10',
      `target extended-remote ${config.address}`,
      ...commands,
    ];
    const ran = await shell.run(['/bin/sh', '-c', LAUNCH, config.program ?? '', ...config.args], {
      input: `${script.join('\n')}\n`,
      timeoutMs,
    });
    const refusal = /^(?:Cannot access memory|Invalid cast|Invalid register).*/m.exec(ran.text);
    if (refusal && !commands.includes('load')) throw new BrokenStep(refusal[0]);
    if (!ran.ok) throw toolFault(`gdb at ${config.address}`, ran);
    // gdb exits 0 when its server does not know a monitor command.
    if (/unknown command|invalid command|not supported by this target/i.test(ran.text)) {
      throw new BenchFault(
        `The gdb server at ${config.address} does not know "monitor ${reset}". ` +
          'Set probe.reset in lab.yaml; for QEMU it is system_reset.',
      );
    }
    return ran.text;
  }

  /** Reading halts the board, and a failed read must not leave it so. */
  async function read(commands: string[]): Promise<number[]> {
    const text = await run([...commands, 'detach']).catch(async (error: unknown) => {
      if (error instanceof BrokenStep) await run(['detach']);
      throw error;
    });
    const values = text.match(/(?<=^helix-value )[\da-f]{8}$/gm) ?? [];
    return values.map((value) => parseInt(value, 16));
  }

  return {
    async program(image, timeoutMs) {
      if (image.format === 'bin') throw new BrokenStep('gdb flashes ELF and Intel HEX files only.');
      segmentsOf(image);
      // Comparing after a reset also catches a board that goes back to its old image.
      const commands = [`file ${image.name}`, 'load', `monitor ${reset}`, 'compare-sections'];
      const text = await run([...commands, 'disconnect'], timeoutMs);
      if (!hasMatched(text)) throw mismatch(lastLines(text));
      return { verified: true };
    },
    async reset() {
      await run([`monitor ${reset}`, 'detach']);
    },
    readWords: (address, count) =>
      read(
        Array.from({ length: count }, (_, index) =>
          print(`*(unsigned int *) ${hex(address + 4 * index)}`),
        ),
      ),
    async readRegister(name) {
      const [value] = await read([print(`(unsigned int) $${name.toLowerCase()}`)]);
      if (value === undefined) throw new BrokenStep(`The board has no register ${name}.`);
      return value;
    },
    ping: async () => void (await run(['disconnect'])),
  };
};

/** Whether gdb has said of every section that it loaded that the board holds it. */
function hasMatched(text: string): boolean {
  const loaded = text.match(/^Loading section /gm) ?? [];
  const verdicts = text.match(/^Section .*/gm) ?? [];
  const isComplete = verdicts.length >= Math.max(loaded.length, 1);
  return isComplete && verdicts.every((line) => line.endsWith(': matched.'));
}

function print(expression: string): string {
  return `printf "helix-value %08x\\n", ${expression}`;
}
