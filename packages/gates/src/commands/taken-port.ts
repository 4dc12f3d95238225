/**
 * Tests often listen on a fixed port, so two checks that run side by side can fail each other. Such
 * a check is run again alone.
 *
 * Checks belong to several processes, so each keeps a marker in a folder that all of them share. A
 * check starts once no other has asked to be alone, and one that asks waits for the rest to end.
 */
import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rm, stat, utimes, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { GateInput } from '../gate-input.ts';

type Mode = 'shared' | 'alone';
type Context = Pick<GateInput, 'checksFolder' | 'signal' | 'log' | 'phase'>;

const PORT_TAKEN =
  /EADDRINUSE|AddrInUse|address already in use|port .{1,12} already (?:in use|allocated)/i;
const POLL_MS = 100;
const HEARTBEAT_MS = 2000;
/** A marker this old was left by a process that died. */
const STALE_MS = 20_000;

export function mentionsTakenPort(output: string): boolean {
  return PORT_TAKEN.test(output);
}

/** Runs a check, and once more alone if it failed on a taken port while another one ran. */
export async function rerunAloneIfPortTaken<T extends { kind: string; portTaken?: boolean }>(
  context: Context,
  check: () => Promise<T>,
): Promise<T> {
  const { outcome, overlapped } = await runAs('shared', context, check);
  if (!outcome.portTaken || !overlapped) return outcome;
  context.log('A port was taken while another check ran. This check is run again alone.\n');
  return (await runAs('alone', context, check)).outcome;
}

async function runAs<T>(
  mode: Mode,
  { checksFolder: folder, signal, phase }: Context,
  check: () => Promise<T>,
): Promise<{ outcome: T; overlapped: boolean }> {
  await mkdir(folder, { recursive: true });
  const marker = path.join(folder, `${mode}-${randomUUID()}`);
  const isBusy = (other: Mode): Promise<boolean> => hasLiveMarker(folder, other, marker);
  // A check may start HELIX itself, whose checks would then wait for it for ever.
  const deadline = Date.now() + phase.timeoutMs;
  const mustWaitFor = async (other: Mode): Promise<boolean> =>
    Date.now() < deadline && (await isBusy(other));
  const waitFor = async (other: Mode): Promise<void> => {
    while (await mustWaitFor(other)) await sleep(POLL_MS * (1 + Math.random()), null, { signal });
  };
  const heartbeat = setInterval(() => {
    utimes(marker, new Date(), new Date()).catch(() => undefined);
  }, HEARTBEAT_MS);

  try {
    // The marker is written before the others are looked at, so of two checks one sees the other.
    do {
      await rm(marker, { force: true });
      await waitFor('alone');
      await writeFile(marker, '');
    } while (await mustWaitFor('alone'));
    if (mode === 'alone') await waitFor('shared');

    // A check that comes or goes changes the folder's time.
    const { mtimeMs } = await stat(folder);
    const hadCompany = await isBusy('shared');
    const outcome = await check();
    const hasCompany = (await stat(folder)).mtimeMs !== mtimeMs || (await isBusy('shared'));
    return { outcome, overlapped: hadCompany || hasCompany };
  } finally {
    clearInterval(heartbeat);
    await rm(marker, { force: true });
  }
}

async function hasLiveMarker(folder: string, mode: Mode, own: string): Promise<boolean> {
  for (const name of await readdir(folder)) {
    const marker = path.join(folder, name);
    if (marker === own || !name.startsWith(mode)) continue;
    const stats = await stat(marker).catch(() => null);
    if (stats && Date.now() - stats.mtimeMs < STALE_MS) return true;
    if (stats) await rm(marker, { force: true });
  }
  return false;
}
