import { createWriteStream, existsSync, renameSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Damage } from '@helix/client';
import { formatBytes } from '@helix/text';
import type { Command } from 'commander';
import { Parser } from 'tar';
import { CliError, EXIT } from '../exit.ts';
import { isA } from '../locate.ts';
import { openSession } from '../session.ts';
import { describeDamage } from '../terminal/damage.ts';
import { report, type ReportOptions, warn } from '../terminal/output.ts';

export function define(command: Command): void {
  command
    .argument('<file>', 'a new .tar.gz file, or - for standard output')
    .action((file: string, options: ReportOptions) =>
      file === '-' ? toStandardOutput(options) : toFile(path.resolve(file), options),
    );
}

async function toStandardOutput({ json }: ReportOptions): Promise<void> {
  if (json || process.stdout.isTTY) {
    throw new CliError(EXIT.usage, 'An archive is not text. Name a file, or redirect the output.');
  }
  const { client } = await openSession();
  await save(await client.backup(), process.stdout);
}

async function toFile(file: string, options: ReportOptions): Promise<void> {
  if (existsSync(file)) throw new CliError(EXIT.usage, `${file} already exists. Name a new file.`);
  if (!isA('folder', path.dirname(file))) {
    throw new CliError(EXIT.usage, `There is no folder ${path.dirname(file)}.`);
  }
  const { client } = await openSession();
  // The file gets its name only once it is whole, so that no one relies on half a backup.
  const draft = `${file}.${process.pid}.part`;
  let damage: Damage[];
  try {
    damage = await save(
      await client.backup(),
      createWriteStream(draft, { mode: 0o600, flush: true }),
    );
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
  const bytes = statSync(file).size;
  report(options, { file, bytes, left_out: damage }, () => [
    `Wrote ${file} (${formatBytes(bytes)}).`,
  ]);
}

/** Warns of the stored files that the archive's last entry says it lacks, and resolves to them. */
async function save(archive: AsyncIterable<Uint8Array>, target: Writable): Promise<Damage[]> {
  const end: Buffer[] = [];
  const parser = new Parser({
    filter: (name) => name === 'end.json',
    onReadEntry: (entry) => entry.on('data', (chunk) => end.push(chunk)),
  });
  async function* watched(): AsyncGenerator<Uint8Array> {
    for await (const chunk of archive) {
      parser.write(Buffer.from(chunk));
      yield chunk;
    }
    parser.end();
  }
  await pipeline(watched(), target);
  const { left_out: damage = [] } = JSON.parse(Buffer.concat(end).toString()) as {
    left_out?: Damage[];
  };
  if (damage.length > 0) warn('The backup has all but these:', ...describeDamage(damage));
  return damage;
}
