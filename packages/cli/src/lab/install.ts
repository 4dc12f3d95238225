// Prepares a lab machine for `helix lab attach`: its Node, a copy of this build, and its inventory.
import { existsSync, readFileSync, unwatchFile, watchFile } from 'node:fs';
import path from 'node:path';
import { devicePathsOf, formatProblem, installedPath, parseInventory } from '@helix/project';
import type { Limits } from '@helix/project';
import { messageOf } from '@helix/text';
import { CliError, EXIT } from '../exit.ts';
import { readBuildId } from '../local/instance.ts';
import { warn } from '../terminal/output.ts';
import type { LabMachine } from './host.ts';

const MIN_NODE_VERSION = [20, 11];
const KEPT_BUILDS = 5;
const LOOK_EVERY_MS = 500;

/** Checks the machine's Node, and that serialport has bindings for it. */
export async function checkNode({ shell }: LabMachine, host: string, node: string): Promise<void> {
  const facts = '[process.versions.node, process.platform, process.arch].join(" ")';
  const { ok, text } = await shell.run([node, '-p', facts]);
  const [, major = 0, minor = 0, platform, arch = ''] =
    /^(\d+)\.(\d+)\S* (\w+) (\w+)$/m.exec(text) ?? [];
  const [needed = 0, neededMinor = 0] = MIN_NODE_VERSION;
  if (!ok || +major < needed || (+major === needed && +minor < neededMinor)) {
    const found = ok ? `has Node ${major}.${minor}` : `has no Node as "${node}"`;
    throw new CliError(
      EXIT.environment,
      `${host} ${found}, and a worker needs ${MIN_NODE_VERSION.join('.')} or later. Name one with ` +
        '--node, or list the benches with "ssh" in a lab.yaml here, which needs only sshd there.',
    );
  }
  const prebuilds = installedPath('dist', 'serialport', 'prebuilds');
  if (platform !== 'darwin' && !existsSync(path.join(prebuilds, `${platform}-${arch}`))) {
    throw new CliError(
      EXIT.environment,
      `There are no serial bindings for ${platform} on ${arch}. List the benches with "ssh" instead.`,
    );
  }
}

/** Copies this build over, unless the machine has it, and returns the path of its program. */
export async function install({ connection, shell }: LabMachine): Promise<string> {
  const { sendFolder } = await import('@helix/workspace');
  const builds = path.posix.join(connection.folder, '../../builds');
  const folder = `${builds}/${readBuildId()}`;
  if (!(await shell.run(['test', '-d', folder])).ok) {
    const draft = `${connection.folder}/build`;
    await sendFolder(connection, installedPath(), draft, ['package.json', 'dist', 'config']);
    // Another attached worker may be running an older build, or be copying this one.
    const move = `mkdir -p "$0" && { [ -d "$2" ] || mv "$1" "$2"; } && touch "$2" &&
      ls -t "$0" | tail -n +${KEPT_BUILDS + 1} | while read -r old; do rm -rf "$0/$old"; done`;
    const moved = await shell.run(['sh', '-c', move, builds, draft, folder]);
    if (!moved.ok) throw new CliError(EXIT.environment, `Copying HELIX failed: ${moved.text}`);
  }
  return `${folder}/dist/helix.js`;
}

/** Checks the inventory, and returns its path on the machine; null if there is none. */
export async function placeInventory(
  machine: LabMachine,
  local: string | undefined,
  limits: Limits,
): Promise<string | null> {
  const { connection, shell } = machine;
  const usual = '${XDG_CONFIG_HOME:-$HOME/.config}/helix/lab.yaml';
  const source = local ?? (await shell.runLine(`printf %s "${usual}"`)).text;
  if (local !== undefined && !existsSync(local)) {
    throw new CliError(EXIT.usage, `--inventory names ${local}, which does not exist.`);
  }
  const bytes = local === undefined ? await shell.read(source) : readFileSync(local);
  if (bytes === null) {
    warn(`There is no ${source}, so the machine is one bench. \`helix lab scan\` drafts the file.`);
    const { ports } = await (await import('@helix/instruments')).scanHost(shell);
    await checkDevices(
      machine,
      ports.map((port) => port.path),
    );
    return null;
  }
  const { benches, problems } = parseInventory(bytes, source, limits);
  if (problems.length > 0) throw new CliError(EXIT.usage, problems.map(formatProblem).join('\n'));
  await checkDevices(machine, benches.filter(({ ssh }) => !ssh).flatMap(devicePathsOf));
  if (local === undefined) return source;
  const file = `${connection.folder}/lab.yaml`;
  await shell.write(`${file}.new`, bytes);
  await shell.run(['mv', `${file}.new`, file]);
  return file;
}

/** Sends the local inventory anew whenever it changes, until the function that it returns is called. */
export function followInventory(
  machine: LabMachine,
  local: string | undefined,
  limits: Limits,
): () => void {
  if (local === undefined) return () => undefined;
  let sent: Promise<unknown> = Promise.resolve();
  watchFile(local, { interval: LOOK_EVERY_MS }, () => {
    sent = sent
      .then(() => placeInventory(machine, local, limits))
      .catch((error: unknown) => warn(`${messageOf(error)}\nThe benches stay as they were.`));
  });
  return () => unwatchFile(local);
}

/** A board may be plugged in later, but a new group counts only from the next login. */
async function checkDevices({ shell }: LabMachine, paths: string[]): Promise<void> {
  const script = `for device; do
    if [ ! -e "$device" ]; then echo "missing $device"
    elif [ ! -r "$device" ] || [ ! -w "$device" ]; then echo "closed $device"; fi
  done`;
  const { text } = await shell.run(['sh', '-c', script, 'check', ...paths]);
  warn(...(text.match(/(?<=^missing ).*/gm) ?? []).map((it) => `${it} is not plugged in.`));
  const closed = text.match(/(?<=^closed ).*/gm);
  if (!closed) return;
  throw new CliError(
    EXIT.environment,
    `The login may not open ${closed.join(', ')}. Add it to the device's group there, ` +
      'as in `sudo usermod -aG dialout $USER`, and attach again.',
  );
}
