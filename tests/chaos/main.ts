import { parseArgs } from 'node:util';
import { simulate } from '../../packages/engine/src/testing/simulation.ts';
import { parseDuration } from '../../packages/project/src/index.ts';
import { runStorm } from './run-storm.ts';

const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: String(Date.now() % 1_000_000) },
    duration: { type: 'string', default: '30m' },
    graphs: { type: 'string', default: '10000' },
  },
});
const [seed, graphs] = [Number(values.seed), Number(values.graphs)];
const durationMs = values.duration === '0' ? 0 : parseDuration(values.duration);
if (!Number.isInteger(seed) || !Number.isInteger(graphs) || durationMs === null) {
  console.error('Usage: pnpm chaos [--seed N] [--duration 30m] [--graphs 10000]');
  process.exit(2);
}

for (let graph = seed; graph < seed + graphs; graph += 1) {
  try {
    simulate(graph);
  } catch (error) {
    console.error(`${error.message}\nAgain: pnpm chaos --seed ${graph} --graphs 1 --duration 0`);
    process.exit(1);
  }
}
if (graphs > 0) console.log(`The engine kept its invariants in ${graphs} random graphs.`);

if (durationMs > 0) {
  try {
    const { faults, jobs, completed, landed, failures } = await runStorm(seed, durationMs / 1000);
    const total = Object.values(faults).reduce((sum, count) => sum + count, 0);
    console.table(faults);
    for (const failure of failures) console.log(failure);
    console.log(
      `Seed ${seed}: ${total} faults, ${jobs} jobs ended, ${completed} completed, ${landed} branches landed.`,
    );
  } catch (error) {
    console.error(
      `${error.message}\nAgain: pnpm chaos --seed ${seed} --graphs 0 --duration ${values.duration}`,
    );
    process.exit(1);
  }
}
