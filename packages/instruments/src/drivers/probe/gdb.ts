// A probe through gdb, which runs one script for each operation.
import { hex } from '../../bench/outcomes.ts';
import { BenchFault, BrokenStep } from '../../host/errors.ts';
import { lastLines, toolFault } from '../../host/shell.ts';
import { type Segment, segmentsOf, toIntelHex } from './image.ts';
import { mismatch, notForThisChip, type ProbeBackend } from './probe.ts';
import { runGdb } from './run-gdb.ts';

const MAX_SAMPLES = 8;

/** Any gdb server: QEMU, OpenOCD, pyOCD, J-Link. */
export const gdbProbe: ProbeBackend = (config, shell) => {
  const reset = config.reset ?? 'reset';

  async function run(commands: string[], timeoutMs = 30_000): Promise<string> {
    const script = [`target extended-remote ${config.address}`, ...commands];
    const ran = await runGdb(shell, config, script, { stopsAtError: true, timeoutMs });
    const foreign = /Selected architecture .* is not compatible.*/.exec(ran.text);
    if (foreign) throw notForThisChip(foreign[0]);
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

  /** Memory that a chip lacks can't be read, or reads as zeros. Worn or locked flash does neither. */
  async function findAbsentMemory(segments: Segment[]): Promise<void> {
    const samples = segments.flatMap(({ address, bytes }) => {
      const ends = [bytes.findIndex(Boolean), bytes.findLastIndex(Boolean)];
      return ends.filter((offset) => offset >= 0).map((offset) => address + offset);
    });
    const isAbsent = (address: number): Promise<boolean> =>
      run([print(`*(unsigned char *) ${hex(address)}`), 'disconnect']).then(
        (text) => text.includes('helix-value 00000000'),
        (error: unknown) => error instanceof BrokenStep,
      );
    for (const address of samples.slice(0, MAX_SAMPLES)) {
      if (!(await isAbsent(address))) continue;
      // On a core that is out of reach all memory is absent, its CPUID register included.
      const reachesCore = await run([print('*(unsigned int *) 0xe000ed00'), 'disconnect']).then(
        (text) => /^helix-value (?!0{8})/m.test(text),
        () => false,
      );
      if (reachesCore) throw notForThisChip(`The chip has no memory at ${hex(address)}.`);
      return;
    }
  }

  return {
    async program(image, timeoutMs) {
      const segments = segmentsOf(image);
      // gdb loads no raw binaries.
      const name = image.format === 'bin' ? 'binary.hex' : image.name;
      if (image.format === 'bin') await shell.write(name, toIntelHex(segments));
      // Comparing after a reset also catches a board that goes back to its old image.
      const commands = [`file ${name}`, 'load', `monitor ${reset}`, 'compare-sections'];
      try {
        const text = await run([...commands, 'disconnect'], timeoutMs);
        if (!hasMatched(text)) throw mismatch(lastLines(text));
      } catch (error) {
        if (error instanceof BenchFault) await findAbsentMemory(segments);
        throw error;
      }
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
    serveGdb: (use) => use({ target: config.address ?? '', leave: ['detach'] }),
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
