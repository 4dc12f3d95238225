// What `helix do` with an instant agent costs on a known base, against running the tests by hand.
import { tempFolder, writeFiles } from '../../support/folders.ts';
import { mustRun } from '../../support/processes.ts';
import { tempRepository } from '../../support/repositories.ts';
import { startHelix } from '../peers/helix.ts';
import { medianOf, range, timed } from '../timing.ts';
import type { Options } from '../workload.ts';

const FILES = 10;
const CHANGES = [
  { label: 'no test changed', atMost: 1.2, line: 'echo "export const b = 2;" >> lib.mjs' },
  {
    label: 'one file of ten changed',
    atMost: 1.6,
    line: `echo "export const b = 2;" >> lib.mjs; echo "test('has b', () => assert(lib.b));" >> test/0.test.mjs`,
  },
];

export default async function* proof({ size, rounds }: Options) {
  const file = (index: number) => `import assert from 'node:assert';
import test from 'node:test';
import * as lib from '../lib.mjs';
test('waits ${index}', () => new Promise((done) => setTimeout(done, ${size(20_000) / FILES})));\n`;
  const repo = tempRepository({
    'package.json': { scripts: { test: 'node --test --test-concurrency=1' } },
    'lib.mjs': 'export const a = 1;\n',
    ...Object.fromEntries(range(FILES).map((index) => [`test/${index}.test.mjs`, file(index)])),
  });
  const env = { PATH: process.env.PATH, HOME: tempFolder() };
  const byHand = await medianOf(rounds, () =>
    timed(() => mustRun(['npm', 'test'], { cwd: repo, env })),
  );
  yield { label: 'npm test by hand', value: byHand, unit: 'ms' };

  const { helix } = await startHelix();
  try {
    const doIt = (line: string) => {
      const instant = { kind: 'command', command: `cat > /dev/null; ${line}` };
      writeFiles(helix.env.HELIX_HOME, { 'config/agents.yaml': { agents: { instant } } });
      return timed(() => helix.json(['do', 'Add b.', '--agent', 'instant', '--repo', repo]));
    };
    yield {
      label: 'the first job, which tests the base too',
      value: (await doIt(CHANGES[0].line)) / byHand,
      unit: '×',
    };
    for (const { label, atMost, line } of CHANGES) {
      yield {
        label,
        value: (await medianOf(rounds, () => doIt(line))) / byHand,
        unit: '×',
        atMost,
      };
    }
  } finally {
    await helix.down();
  }
}
