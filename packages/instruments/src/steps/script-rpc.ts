// Carries a script's `helix lab` commands to the worker. The script's host may have nothing but a
// shell, so a shim on its PATH writes each call to a FIFO, and a relay prints it for the worker.
import { BenchFault } from '../host/errors.ts';
import { LineSplitter } from '../host/line-splitter.ts';
import type { Shell } from '../host/shell.ts';
import { FLASHER_NAMES, FLASHER_SHIM } from './flasher-shim.ts';

/** What a `helix lab` command prints, and its exit code. */
export interface CommandReply {
  code: number;
  stdout: string;
  stderr: string;
}

/** Stands in for `helix lab` where a script runs, since that host may have nothing but a shell. */
const HELIX_SHIM = `#!/bin/sh
shim=\${0%/*}
if [ "$1" != lab ]; then
  PATH=$(printf %s "$PATH" | tr : '\\n' | grep -vxF "$shim" | paste -sd: -) exec helix "$@"
fi
shift
call=$shim/call.$$
rm -f "$call" && mkfifo "$call" && printf '%s\\0' "$PWD" "$@" > "$call.words" || exit 4
echo $$ > "$shim/calls"
{ read -r code && IFS= read -r complaint && cat; } < "$call" || exit 4
rm -f "$call" "$call.words"
[ -z "$complaint" ] || printf '%s\\n' "$complaint" >&2
exit "$code"
`;

/** Prints each call on a line, in hex. It ends with its input. */
const RELAY = `
mkdir -p "$0" && cd "$0" && printf %s "$1" > helix && chmod +x helix && mkfifo calls || exit
for name in ${FLASHER_NAMES.join(' ')}; do
  if command -v "$name" >/dev/null; then printf %s "$2" > "$name" && chmod +x "$name" || exit; fi
done
exec 3<>calls
echo ready
while read -r id <&3; do echo "$id $(od -An -v -tx1 "call.$id.words" | tr -d ' \\n')"; done &
cat >/dev/null
`;

/** Answers the `helix lab` commands of a script that has `folder` first on its PATH. */
export async function startScriptRpc(
  shell: Shell,
  folder: string,
  serve: (argv: string[], cwd: string) => Promise<CommandReply>,
): Promise<{ close(): Promise<void> }> {
  const replies = new AbortController();
  const pending = new Set<Promise<unknown>>();

  async function reply(id: string, words: string[]): Promise<void> {
    const { code, stdout, stderr } = await serve(words.slice(1, -1), words[0] ?? '');
    const input = `${code}\n${stderr.trim().replaceAll('\n', ' ')}\n${stdout}`;
    const argv = ['/bin/sh', '-c', 'exec cat > "$0"', `${folder}/call.${id}`];
    if (!replies.signal.aborted) await shell.start(argv, { input, signal: replies.signal }).exit;
  }

  let announce: (ready: true) => void;
  const ready = new Promise<true>((resolve) => (announce = resolve));
  const lines = new LineSplitter((line) => {
    if (line === 'ready') return announce(true);
    const [, id, words] = /^(\d+) ([\da-f]+)$/.exec(line) ?? [];
    if (id === undefined || words === undefined) return;
    const call = reply(id, Buffer.from(words, 'hex').toString().split('\0'));
    pending.add(call);
    void call.finally(() => pending.delete(call));
  });
  const relay = shell.start(['/bin/sh', '-c', RELAY, folder, HELIX_SHIM, FLASHER_SHIM], {
    interactive: true,
    onOutput: (chunk, stream) => void (stream === 'stdout' && lines.push(chunk)),
  });
  const started = await Promise.race([ready, relay.exit]);
  if (started !== true) {
    throw new BenchFault('reason' in started ? started.reason : `${folder} can't be made.`);
  }
  return {
    async close() {
      replies.abort();
      relay.closeInput();
      await Promise.all([relay.exit, ...pending]);
    },
  };
}
