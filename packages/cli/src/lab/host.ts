// Shared by `helix lab scan`, `attach` and `simulate`: reaching a lab machine, and stopping on Ctrl-C.
import type { Shell } from '@helix/instruments';
import type { SshTarget } from '@helix/model';
import type { ProcessRunner, SshConnection } from '@helix/workspace';
import { CliError, EXIT } from '../exit.ts';

export interface LabMachine {
  connection: SshConnection;
  shell: Shell;
}

export async function readTarget(text: string): Promise<SshTarget> {
  const target = (await import('@helix/workspace')).parseSshTarget(text);
  if (target) return target;
  throw new CliError(EXIT.usage, `"${text}" is not a host. Write it as [user@]host[:port].`);
}

export async function connectTo(
  target: SshTarget,
  processes: ProcessRunner,
  claim?: string,
): Promise<LabMachine> {
  const { Shell } = await import('@helix/instruments');
  const { SshConnection } = await import('@helix/workspace');
  const environment = process.env;
  const connection = await SshConnection.open({ target, processes, environment, claim });
  return { connection, shell: new Shell(connection, { cwd: connection.folder, env: {} }) };
}

/** Fires at the first SIGINT, SIGTERM or SIGHUP. A second one ends the process as usual. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  const names = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  const caught = (): void => {
    names.forEach((name) => process.off(name, caught));
    stop.abort();
  };
  names.forEach((name) => process.on(name, caught));
  return stop.signal;
}
