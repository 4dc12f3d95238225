// Starts gdb on the bench's host.
import type { ProbeConfig } from '@helix/project';
import type { CommandResult, Shell } from '../../host/shell.ts';

/**
 * Runs the first gdb that knows ARM. Its standard input becomes the file `probe.gdb`. It writes an
 * error in pieces, so on a pipe of its own one could land in the middle of a line that is parsed.
 */
const LAUNCH = `
cat > probe.gdb
for gdb in \${0:+"$0"} gdb-multiarch arm-none-eabi-gdb gdb; do
  command -v "$gdb" >/dev/null && exec "$gdb" -nx -batch "$@" 2>&1
done
echo 'gdb is not installed. Install gdb-multiarch or arm-none-eabi-gdb.'; exit 127
`;

const SETTINGS = ['set confirm off', 'set tcp auto-retry off', 'set remotetimeout 10'];

/** gdb stops at an error only in a script. After `-ex` it goes on, and may exit with 0. */
export function runGdb(
  shell: Shell,
  config: ProbeConfig | undefined,
  commands: string[],
  { stopsAtError, timeoutMs }: { stopsAtError: boolean; timeoutMs: number },
): Promise<CommandResult> {
  const { program = '', args = [] } = config?.driver === 'gdb' ? config : {};
  const all = [...SETTINGS, ...commands];
  const how = stopsAtError ? ['-x', 'probe.gdb'] : all.flatMap((command) => ['-ex', command]);
  const input = `${all.join('\n')}\n`;
  return shell.run(['/bin/sh', '-c', LAUNCH, program, ...args, ...how], { input, timeoutMs });
}
