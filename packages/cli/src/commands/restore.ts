import { createReadStream } from 'node:fs';
import path from 'node:path';
import type { Readable } from 'node:stream';
import type { Restored } from '@helix/api/restore';
import type { Settings } from '@helix/project';
import { plural } from '@helix/text';
import type { Command } from 'commander';
import { pino } from 'pino';
import { CliError, EXIT } from '../exit.ts';
import { lockHome } from '../local/home-lock.ts';
import { logFile, makePrivateFolder } from '../local/layout.ts';
import { PrivateRedis } from '../local/private-redis.ts';
import { isA } from '../locate.ts';
import { readSettings } from '../session.ts';
import { describeDamage } from '../terminal/damage.ts';
import { formatTime } from '../terminal/format.ts';
import { report, type ReportOptions, warn } from '../terminal/output.ts';

export function define(command: Command): void {
  command
    .argument('<file>', 'what `helix backup` wrote, or - for standard input')
    .action(async (file: string, options: ReportOptions) => {
      if (file !== '-' && !isA('file', file)) {
        throw new CliError(EXIT.usage, `There is no file ${file}.`);
      }
      const settings = await readSettings();
      const { RestoreRefusal } = await import('@helix/api/restore');
      const open = (): Readable => (file === '-' ? process.stdin : createReadStream(file));
      const restored = await restore(open, settings).catch((error: unknown) => {
        throw error instanceof RestoreRefusal ? new CliError(EXIT.usage, error.message) : error;
      });
      const { jobs, created_at: time, left_out: damage } = restored;
      if (damage.length > 0) warn('The backup lacks these:', ...describeDamage(damage));
      report(options, { ...restored, home: settings.home }, () => [
        `Restored ${plural(jobs, 'job')} into ${settings.home}, as of ${formatTime(time)}.`,
        'Unfinished ones go on when the services start.',
      ]);
    });
}

async function restore(open: () => Readable, { home, redisUrl }: Settings): Promise<Restored> {
  const { refuseUnlessEmpty, restoreBackup } = await import('@helix/api/restore');
  refuseUnlessEmpty(home);
  makePrivateFolder(path.dirname(logFile(home, 'redis')));
  // With the claim, no other command can start services on a home that is half filled.
  const claim = await lockHome(home, (socket) => socket.destroy());
  if (!claim) throw new CliError(EXIT.usage, `Another command is using ${home}.`);
  const logger = pino({ level: 'silent' });
  const privateRedis = new PrivateRedis(home, logger);
  try {
    return await restoreBackup(open(), home, async () => {
      if (redisUrl === null) await privateRedis.start();
      return { redisUrl: redisUrl ?? privateRedis.url, logger };
    });
  } finally {
    await privateRedis.stop('SIGTERM');
    claim.release();
  }
}
