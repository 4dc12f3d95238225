// Finds the bench of a lease: in the inventory, or else as a machine that no inventory lists.
import { BenchConnection, scanHost } from '@helix/instruments';
import type { Phase, TaskResult, WorkTask } from '@helix/model';
import { describeBench } from '@helix/project';
import type { TaskContext } from '@helix/workspace';
import type { Lab } from './lab.ts';

const LOGIN_KEYS = [
  ['user', 'user'],
  ['port', 'port'],
  ['identityFile', 'identity_file'],
  ['knownHosts', 'known_hosts'],
] as const;
const NO_LOGIN = { port: null, identityFile: null, knownHosts: null };

/** Connects to the benches of a task's lease. Throws `BenchFault` if that fails. */
export async function connectToBench(
  lab: Lab,
  { lease, phase }: WorkTask,
  context: TaskContext,
): Promise<BenchConnection> {
  const first = await connect(lab, lease?.bench ?? '', context, phase);
  try {
    for (const [n, { role }] of (phase.bench?.roles ?? []).entries()) {
      first.addRole(
        role,
        n === 0 ? first : await connect(lab, lease?.others?.[role] ?? '', context, phase),
      );
    }
  } catch (error) {
    await first.close();
    throw error;
  }
  return first;
}

/** A listed bench has its own login, which its teardown and its next holder use too. */
export function loginWarnings(lab: Lab, { lease, phase }: WorkTask): string[] {
  const asked = phase.bench?.ssh;
  const name = lease?.bench ?? '';
  if (!asked || !lab.offers.some((offer) => offer.name === name)) return [];
  const own = lab.benches.get(name)?.ssh ?? { ...NO_LOGIN, user: localUser() };
  const keys = LOGIN_KEYS.filter(([field]) => asked[field] !== null && asked[field] !== own[field]);
  if (keys.length === 0) return [];
  const unused = keys.map(([field, key]) => `ssh.${key} "${asked[field]}"`).join(' and ');
  return [
    `Phase "${phase.id}" runs on the bench ${name} with that bench's own login` +
      `${own.user === null ? '' : `, as ${own.user}`}, and not with its ${unused}. ` +
      "Set the login in the bench's lab.yaml, or leave it out of the phase.",
  ];
}

function localUser(): string | null {
  return process.env.USER ?? process.env.LOGNAME ?? null;
}

export async function connect(
  lab: Lab,
  name: string,
  context: TaskContext,
  phase?: Phase,
): Promise<BenchConnection> {
  const listed = lab.benches.get(name);
  if (listed) return BenchConnection.open(listed, context);

  const isThisMachine = lab.offers.some((offer) => offer.name === name);
  const ssh = isThisMachine ? undefined : (phase?.bench?.ssh ?? undefined);
  if (!isThisMachine && !ssh) throw new Error(`This worker's lab.yaml has no bench "${name}".`);
  // With no inventory, pyOCD finds the only probe, and the only serial port is the console.
  const bench = { ...describeBench({ name: 'unlisted', probe: { driver: 'pyocd' } }), name, ssh };
  const connection = await BenchConnection.open(bench, context);
  const console = phase?.env.HELIX_SERIAL_PORT ?? (await onlyPort(connection));
  if (console) bench.serial = describeBench({ name: 'unlisted', serial: { console } }).serial;
  return connection;
}

async function onlyPort(connection: BenchConnection): Promise<string | undefined> {
  const { ports } = await scanHost(connection.shell());
  return ports.length === 1 ? ports[0]?.path : undefined;
}

/** The job shows them once the result is accepted. */
export function withWarnings(ending: TaskResult, warnings: string[]): TaskResult {
  if (ending.kind !== 'done' || warnings.length === 0) return ending;
  const { result } = ending;
  return { ...ending, result: { ...result, warnings: [...(result.warnings ?? []), ...warnings] } };
}
