// The files that a test run leaves in `output/`: the logs in `bench-logs/`, and JUnit reports.
import { mkdir, readdir, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Hash } from '@helix/model';
import type { Evidence } from '@helix/project';
import { decodeText } from '@helix/text';
import type { Entry, TaskContext } from '@helix/workspace';
import type { BenchDevices } from '../bench/bench-devices.ts';
import type { SingleRun } from './single-run.ts';

const LOGS_FOLDER = 'bench-logs';

/** The JUnit reports below a folder, by their paths from it. */
export async function findReports(folder: string, below = ''): Promise<string[]> {
  const entries = await readdir(path.join(folder, below), { withFileTypes: true }).catch(() => []);
  const reports: string[] = [];
  for (const entry of entries) {
    const name = path.posix.join(below, entry.name);
    if (entry.isDirectory() && !/^(node_modules|\.venv|venv)$/.test(entry.name)) {
      reports.push(...(await findReports(folder, name)));
    } else if (entry.isFile() && /\.xml$/i.test(name)) {
      const text = decodeText(await readFile(path.join(folder, name)));
      if (text.includes('<testsuite')) reports.push(name);
    }
  }
  return reports;
}

/** Whatever looks like a record before the run is someone's own word, and no evidence. */
export async function removeRecords(outputDir: string): Promise<void> {
  for (const name of [LOGS_FOLDER, ...(await findReports(outputDir))]) {
    await rm(path.join(outputDir, name), { recursive: true, force: true });
  }
}

/** Puts what was seen on a bench among the phase's outputs. */
export async function writeRecords(
  outputDir: string,
  evidence: Evidence,
  shown: SingleRun,
  failed: Map<number, SingleRun>,
  mask: (text: string) => string,
): Promise<void> {
  if (evidence.bench === null) return;
  // The run may have left a link here or further up, and we write outside its sandbox.
  if ((await realpath(outputDir).catch(() => null)) !== outputDir) return;
  await rm(path.join(outputDir, LOGS_FOLDER), { recursive: true, force: true });
  async function write(
    below: string,
    { recorders }: SingleRun,
    { logTail: _, ...summary }: SingleRun['seen'],
  ): Promise<void> {
    for (const [bench, recorder] of recorders) {
      const folder = path.join(outputDir, logsFolderOf(bench), below);
      await mkdir(folder, { recursive: true });
      const files = recorder.files().set('summary.json', `${JSON.stringify(summary, null, 2)}\n`);
      for (const [name, text] of files) await writeFile(path.join(folder, name), mask(text));
    }
  }
  await write('', shown, evidence);
  for (const [number, run] of failed) await write(`run-${number}`, run, run.seen);
}

/** Stores what was seen outside a test run, as a tree with the paths that it has in an output. */
export async function storeRecords(
  first: BenchDevices,
  { files, log }: TaskContext,
): Promise<Hash> {
  const entries: Entry[] = [];
  for (const { bench, recorder } of first.all()) {
    for (const [name, text] of recorder.files()) {
      const bytes = Buffer.from(log.mask(text));
      const blob = { hash: await files.putBytes(bytes), size: bytes.length, executable: false };
      entries.push({ kind: 'file', path: `${logsFolderOf(bench.name)}/${name}`, ...blob });
    }
  }
  return files.putTree(entries);
}

export function isRecord({ path: name }: Entry): boolean {
  return name.startsWith(`${LOGS_FOLDER}/`);
}

/** The records among an output's files, moved to a folder inside that of their bench. */
export function recordsUnder(folder: string, output: readonly Entry[]): Entry[] {
  return output.filter(isRecord).map((entry) => {
    const [logs, bench, ...rest] = entry.path.split('/');
    return { ...entry, path: [logs, bench, folder, ...rest].join('/') };
  });
}

function logsFolderOf(bench: string): string {
  return `${LOGS_FOLDER}/${bench.replace(/[^\w.-]/g, '-')}`;
}
