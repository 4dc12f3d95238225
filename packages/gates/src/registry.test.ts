import { GATE_OPTIONS } from '@helix/project';
import { describeGates } from './describe-gates.ts';
import { GATES } from './registry.ts';
import { SAMPLES } from './testing/samples.ts';
import { specOf, useTrials } from './testing/trial.ts';

const { result } = useTrials();

const SAVED_AS = {
  'a byte-order mark and CRLF': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  'UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
};

test('every gate that a project can name is in the registry, and has a sample', () => {
  expect(Object.keys(GATES).sort()).toEqual(Object.keys(GATE_OPTIONS).sort());
  expect(Object.keys(SAMPLES).sort()).toEqual(Object.keys(GATES).sort());
});

test.each([
  [{ type: 'unchanged', files: ['tset/**'] }, 'No file matches tset/**.'],
  [{ type: 'grep_forbidden', patterns: ['x'], files: ['scr/**'] }, 'No file matches scr/**.'],
  [{ type: 'grep_forbidden', patterns: ['x'], files: ['*.js'] }, 'was written or changed'],
  [{ type: 'tests_pass', command: 'echo 1..0', min_tests: 0 }, '0 tests'],
])('%j checks nothing, and says so', async (gate, reason) => {
  const found = await result(gate, { shared: { 'old.js': 'x' }, output: { 'a.txt': 'x' } });
  expect(found).toMatchObject({ passed: true, unchecked: true });
  expect(found.message).toContain(reason);
});

describe.each(Object.entries(SAMPLES))('%s', (type, { options, good, bad, culprit, ...rest }) => {
  const gate = { type, ...options };

  test('tells an agent what it wants', () => {
    const text = describeGates({ outputs: [], gates: [specOf(gate)] });
    expect(text).toMatch(new RegExp(`\\*\\*${type}\\*\\*: .{20}`));
    expect(text).not.toMatch(/undefined|\[object/);
  });

  test('passes good work', async () => {
    const found = await result(gate, { ...rest, ...good });
    expect([found.gate, found.passed, found.unchecked]).toEqual([type, true, undefined]);
  });

  if (!bad) return;

  test('refuses bad work, and names the culprit', async () => {
    expect(await result(gate, { ...rest, ...bad })).toMatchObject({
      passed: false,
      message: expect.stringContaining(culprit),
    });
  });

  test.each(Object.entries(SAVED_AS))('judges files with %s alike', async (_name, save) => {
    const resaved = (trial) => {
      const files = Object.entries(trial.output ?? {}).map(([name, content]) => [
        name,
        Buffer.isBuffer(content)
          ? content
          : save(typeof content === 'string' ? content : JSON.stringify(content, null, 2)),
      ]);
      return result(gate, { ...rest, ...trial, output: Object.fromEntries(files) });
    };
    const [yes, no] = await Promise.all([resaved(good), resaved(bad)]);
    expect([yes.passed, no.passed]).toEqual([true, false]);
    expect(no.message).toContain(culprit);
  });
});
