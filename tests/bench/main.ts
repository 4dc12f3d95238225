// pnpm bench [WORKLOAD...] [--scale 0.1] [--rounds 3] [--peers bullmq,make,temporal]
// It must not build in this process, which would then fork more slowly, and so slow the BullMQ peer.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { checkout, tempFolder } from '../support/folders.ts';
import { PEERS } from './comparison.ts';
import { describeMachine, formatFigure, misses } from './report.ts';
import type { Options, Workload } from './workload.ts';

const WORKLOADS = fs
  .readdirSync(path.join(import.meta.dirname, 'workloads'))
  .map((file) => path.basename(file, '.ts'));

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

function choose(kind: string, given: string[], known: string[]): string[] {
  const unknown = given.find((name) => !known.includes(name));
  if (unknown) refuse(`There is no ${kind} "${unknown}". Choose from: ${known.join(', ')}.`);
  return given;
}

function readArguments(): { names: string[]; scale: number; options: Options } {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      scale: { type: 'string', default: '1' },
      rounds: { type: 'string', default: '3' },
      peers: { type: 'string', default: Object.keys(PEERS).join() },
    },
  });
  const [scale, rounds] = [Number(values.scale), Number(values.rounds)];
  if (!(scale > 0 && rounds >= 1)) refuse('--scale must be above 0, and --rounds at least 1.');
  const names = choose('workload', positionals.length > 0 ? positionals : WORKLOADS, WORKLOADS);
  const peers = choose('peer', values.peers.split(',').filter(Boolean), Object.keys(PEERS));
  const size = (full: number) => Math.max(2, Math.round(full * scale));
  return { names, scale, options: { size, rounds, peers } };
}

const { names, scale, options } = readArguments();
process.env.PATH += path.delimiter + path.join(checkout, '.cache/bin');

console.log(describeMachine());
if (scale !== 1) console.log(`Sizes are ${scale} × those that the targets are for.`);

const scratch = tempFolder();
process.env.TMPDIR = scratch;
let [missed, broken] = [0, 0];
for (const name of names) {
  console.log(`\n${name}`);
  try {
    const workload: Workload = (await import(`./workloads/${name}.ts`)).default;
    for await (const figure of workload(options)) {
      console.log(formatFigure(figure));
      if (misses(figure)) missed += 1;
    }
  } catch (error) {
    console.error(error);
    broken += 1;
  }
}
fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });

console.log(`\n${missed} targets missed, ${broken} workloads failed to run`);
process.exitCode = broken > 0 || (missed > 0 && scale === 1) ? 1 : 0;
