// Runs the static checks beside jest. Each static check counts as one test in the closing line.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { ensureDependencies } from './build/dependencies.mjs';
import { ensureBuilt } from './build/ensure-built.mjs';
import { cache, root } from './build/layout.mjs';

const STATIC_CHECKS = {
  format: ['node_modules/prettier/bin/prettier.cjs', '--check', '--log-level=warn', '.'],
  'ESLint and import rules': ['node_modules/eslint/bin/eslint.js', '--max-warnings=0', '.'],
  types: ['node_modules/typescript/bin/tsc'],
  "the dashboard's types": ['node_modules/typescript/bin/tsc', '-p', 'packages/dashboard'],
  'unused code and dependencies': [
    'node_modules/knip/bin/knip.js',
    '--no-progress',
    '--no-config-hints',
  ],
  prompts: ['scripts/helix', 'prompts', 'lint', 'config/prompts'],
};
const JEST = [
  '--experimental-vm-modules',
  '--disable-warning=ExperimentalWarning',
  'node_modules/jest/bin/jest.js',
];

/** The checks run side by side, so each one's output is held back until jest has ended. */
async function runStaticCheck([name, args]) {
  const [program, ...rest] = args[0] === 'scripts/helix' ? args : [process.execPath, ...args];
  const child = spawn(program, rest, { cwd: root, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => output.push(data));
  const [code] = await once(child, 'close');
  const report = `${Buffer.concat(output)}${code === 0 ? 'PASS' : 'FAIL'} ${name}`;
  return { report, passed: Number(code === 0), failed: Number(code !== 0) };
}

async function runJest(suite, args) {
  const tallyFile = path.join(cache, `tally-${process.pid}.json`);
  const child = spawn(process.execPath, [...JEST, ...args], {
    cwd: root,
    env: { ...process.env, HELIX_TEST_TALLY: tallyFile, HELIX_TEST_SUITE: suite },
    stdio: 'inherit',
  });
  const [code] = await once(child, 'close');
  const tally = fs.existsSync(tallyFile)
    ? JSON.parse(fs.readFileSync(tallyFile, 'utf8'))
    : { passed: 0, failed: 0 };
  fs.rmSync(tallyFile, { force: true });
  // jest can fail with no failed test: the build broke, or no test matched.
  return { ...tally, failed: Math.max(tally.failed, code === 0 ? 0 : 1) };
}

await ensureDependencies({ development: true });
// jest and the check of the prompts both need the build.
await ensureBuilt();
const isLong = process.argv[2] === '--long';
const args = process.argv.slice(isLong ? 3 : 2);
// A file that is asked for by name runs whichever suite it is in.
const suite = isLong ? 'long' : args.some((arg) => !arg.startsWith('-')) ? 'all' : 'usual';
const [jest, ...checks] = await Promise.all([
  runJest(suite, args),
  ...Object.entries(isLong ? {} : STATIC_CHECKS).map(runStaticCheck),
]);
if (suite === 'usual') console.log('The long tests were not run: scripts/test --long');
for (const { report } of checks) console.log(report);
const tallies = [jest, ...checks];

const total = (key) => tallies.reduce((sum, tally) => sum + tally[key], 0);
console.log(`\n${total('passed')} passed, ${total('failed')} failed`);
process.exitCode = total('failed') === 0 ? 0 : 1;
