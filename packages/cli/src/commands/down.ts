import type { Command } from 'commander';
import { claimedSocket, lockHome } from '../local/home-lock.ts';
import { stopInstance } from '../local/instance.ts';
import { redisSocket } from '../local/layout.ts';
import { stopOrphanedRedis } from '../local/private-redis.ts';
import { isListening } from '../local/socket.ts';
import { readSettings } from '../session.ts';
import { report, type ReportOptions } from '../terminal/output.ts';

export function define(command: Command): void {
  command.action(async (options: ReportOptions) => {
    const { home } = await readSettings();
    const stopped = (await stopInstance(home)) || (await clearRemains(home));
    report(options, { stopped }, () => [
      stopped
        ? 'The local services have stopped. Unfinished jobs go on at the next command.'
        : 'The local services were not running.',
    ]);
  });
}

/** Resolves to whether a killed daemon had left its Redis running. */
async function clearRemains(home: string): Promise<boolean> {
  if (claimedSocket(home) === null || !(await isListening(redisSocket(home)))) return false;
  // Without the claim this could hit the Redis of a daemon that is just starting.
  const claim = await lockHome(home, (socket) => socket.destroy());
  if (!claim) return stopInstance(home);
  try {
    await stopOrphanedRedis(home);
    return true;
  } finally {
    claim.release();
  }
}
