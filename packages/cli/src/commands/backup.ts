import { createWriteStream, existsSync, renameSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { formatBytes } from '@helix/text';
import type { Command } from 'commander';
import { CliError, EXIT } from '../exit.ts';
import { isA } from '../locate.ts';
import { openSession } from '../session.ts';
import { report, type ReportOptions } from '../terminal/output.ts';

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
  await pipeline(await client.backup(), process.stdout);
}

async function toFile(file: string, options: ReportOptions): Promise<void> {
  if (existsSync(file)) throw new CliError(EXIT.usage, `${file} already exists. Name a new file.`);
  if (!isA('folder', path.dirname(file))) {
    throw new CliError(EXIT.usage, `There is no folder ${path.dirname(file)}.`);
  }
  const { client } = await openSession();
  // The file gets its name only once it is whole, so that no one relies on half a backup.
  const draft = `${file}.${process.pid}.part`;
  try {
    await pipeline(await client.backup(), createWriteStream(draft, { mode: 0o600, flush: true }));
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
  const bytes = statSync(file).size;
  report(options, { file, bytes }, () => [`Wrote ${file} (${formatBytes(bytes)}).`]);
}
