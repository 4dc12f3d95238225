import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { type Redirection, type SshConnection, SshError } from './ssh-connection.ts';

/** Lays entries of a local folder over a folder on the host, keeping modes and links. */
export async function sendFolder(
  connection: SshConnection,
  local: string,
  remote: string,
  entries: string[] = ['.'],
): Promise<void> {
  const { create } = await import('tar');
  await withArchive(async (file) => {
    await create({ file, cwd: local, portable: true }, entries);
    // -m: a host without a clock of its own would see files from the future.
    const script = 'mkdir -p "$0" && cd "$0" && tar -xmf -';
    await transfer(connection, `Copying files to ${remote}`, [script, remote], { from: file });
  });
}

/** Replaces a local folder with one of the host. No entry is written outside it. */
export async function fetchFolder(
  connection: SshConnection,
  remote: string,
  local: string,
): Promise<void> {
  const { extract } = await import('tar');
  await withArchive(async (file) => {
    // Exit 1 says that a file changed while it was read. COPYFILE_DISABLE: no ._ files on macOS.
    const script = 'mkdir -p "$0" && cd "$0" && { COPYFILE_DISABLE=1 tar -cf - . || [ $? = 1 ]; }';
    await transfer(connection, `Fetching ${remote}`, [script, remote], { to: file });
    await rm(local, { recursive: true, force: true });
    await mkdir(local, { recursive: true });
    await extract({ file, cwd: local, preserveOwner: false });
  });
}

async function transfer(
  connection: SshConnection,
  what: string,
  script: string[],
  redirection: Redirection,
): Promise<void> {
  let complaint = '';
  const onOutput = (chunk: Buffer): void => void (complaint += chunk.toString());
  const spec = { argv: ['sh', '-c', ...script], cwd: '/', env: {}, onOutput };
  const exit = await connection.start(spec, redirection).exit;
  if (exit.kind === 'exited' && exit.code === 0) return;
  throw new SshError(exit.kind === 'lost' ? exit.reason : `${what} failed: ${complaint.trim()}`);
}

async function withArchive(use: (file: string) => Promise<void>): Promise<void> {
  const folder = await mkdtemp(path.join(os.tmpdir(), 'helix-tar-'));
  try {
    await use(path.join(folder, 'files.tar'));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
