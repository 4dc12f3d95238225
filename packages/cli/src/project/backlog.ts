import { createReadStream } from 'node:fs';
import { decodeText, messageOf } from '@helix/text';
import { CliError, EXIT } from '../exit.ts';

const MAX_TASKS = 500;
const MAX_BYTES = 1024 * 1024;

/** The tasks of `--each`: one for each line that is not blank. */
export async function readBacklog(file: string): Promise<string[]> {
  const refuse = (reason: string): never => {
    throw new CliError(EXIT.usage, `--each: ${file} ${reason}`);
  };
  const bytes = await readStart(file).catch((error: unknown) =>
    refuse(`can't be read: ${messageOf(error)}`),
  );
  if (bytes.length > MAX_BYTES) refuse('is larger than 1 MiB. Split it.');
  const lines = decodeText(bytes).split('\n');
  const damaged = lines.findIndex((line) => /[\uFFFD\0]/.test(line));
  if (damaged >= 0) refuse(`is not UTF-8 in line ${damaged + 1}. Save it as UTF-8.`);
  const tasks = lines.map((line) => line.trim()).filter(Boolean);
  if (tasks.length === 0) refuse('has no task. Write one on each line.');
  if (tasks.length > MAX_TASKS) refuse(`has ${tasks.length} tasks, and the limit is ${MAX_TASKS}.`);
  return tasks;
}

async function readStart(file: string): Promise<Buffer> {
  let bytes = Buffer.alloc(0);
  for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
    bytes = Buffer.concat([bytes, chunk as Buffer]);
    if (bytes.length > MAX_BYTES) break;
  }
  return bytes;
}
