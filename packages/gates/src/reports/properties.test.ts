import fs from 'node:fs';
import { mustFinish } from '../../../../tests/support/must-finish.ts';
import {
  damaged,
  forSeeds,
  randomBytes,
  randomText,
  seeds,
} from '../../../../tests/support/random.ts';
import { readJunit } from './junit.ts';
import { readRunnerOutput } from './runner-output.ts';
import { countByStatus } from './test-report.ts';

const folder = new URL('../../fixtures/reports/', import.meta.url);
const RECORDED = ['red', 'cheats']
  .flatMap((kind) => fs.readdirSync(new URL(kind, folder)).map((name) => `${kind}/${name}`))
  .filter((name) => name.endsWith('.txt'))
  .map((name) => [name, fs.readFileSync(new URL(name, folder), 'utf8')]);

const randomTests = (random) =>
  random.times(8, (index) => ({
    name: `t${index} ${randomText(random).replace(/\s/g, '_')}!`,
    status: random.pick(['passed', 'failed', 'skipped']),
  }));
const outcomes = ({ tests }) => tests.map(({ name, status }) => ({ name, status }));
const passes = (report) =>
  report !== null && report.counts.passed > 0 && report.counts.failed + report.doubts.length === 0;

function asTap(tests) {
  const points = tests.map(({ name, status }, index) => {
    const point = `ok ${index + 1} - ${name.replace(/[\\#]/g, '\\$&')}`;
    if (status === 'passed') return point;
    if (status === 'skipped') return `${point} # SKIP`;
    return `not ${point}\n  ---\n  error: |\nok 99 - quoted\n  ...`;
  });
  return ['TAP version 13', ...points, `1..${tests.length}`];
}

test('TAP gives back the tests that were written, whatever their names', () =>
  forSeeds(300, (random) => {
    const tests = randomTests(random);
    const report = readRunnerOutput(asTap(tests).join(random.pick(['\n', '\r\n'])));
    expect([outcomes(report), report.doubts]).toEqual([tests, []]);
    expect(report.counts).toEqual(countByStatus(tests));
  }));

test('TAP that has lost a line never passes', () =>
  forSeeds(300, (random) => {
    const lines = asTap(randomTests(random));
    lines.splice(1 + random.below(lines.length - 1), 1);
    expect(passes(readRunnerOutput(lines.join('\n')))).toBe(false);
  }));

test('JUnit gives back the tests that were written, and is refused if cut short', () =>
  forSeeds(200, (random) => {
    const tests = randomTests(random);
    const inside = { passed: '', failed: '<failure/>', skipped: '<skipped/>' };
    const cases = tests.map(({ name, status }) => {
      const escaped = name.replace(/["<]/g, (mark) => `&#${mark.charCodeAt(0)};`);
      return `<testcase name="${escaped}">${inside[status]}</testcase>\r\n`;
    });
    const xml = `${random.pick(['', '\uFEFF'])}<testsuite>${cases.join('')}</testsuite>`;
    expect(outcomes(readJunit(xml))).toEqual(tests);
    expect(() => readJunit(xml.slice(0, random.below(xml.length)))).toThrow();
  }));

test('random bytes are no report', () =>
  forSeeds(200, (random) => {
    expect(readRunnerOutput(randomBytes(random, 500).toString())).toBeNull();
  }));

describe.each(RECORDED)('%s', (_name, text) => {
  const lines = text.split('\n');

  test('cut off, a run that failed does not pass', () => {
    const cuts = seeds(Math.ceil(text.length / 7)).map((step) => text.slice(0, step * 7));
    expect(cuts.filter((cut) => passes(readRunnerOutput(cut)))).toEqual([]);
  });

  test('damaged, it gives whole numbers or nothing', () =>
    forSeeds(40, (random) => {
      const { counts = {} } = readRunnerOutput(damaged(random, text)) ?? {};
      expect(Object.values(counts).filter((n) => !Number.isInteger(n) || Number(n) < 0)).toEqual(
        [],
      );
    }));

  test('long runs of one character in its lines hang no reader', () =>
    forSeeds(3, (random) => {
      const stretched = lines.map((line) => {
        const at = random.below(line.length);
        return `${line.slice(0, at)}${(line[at] ?? ' ').repeat(1900)}!`;
      });
      const report = mustFinish(() => readRunnerOutput(`${stretched.join('\n')}\n${text}`));
      expect(passes(report)).toBe(false);
    }));
});

test.each([
  ['ctest', `1/1 Test #1: a .${' '.repeat(1900)}!\n`.repeat(200) + 'No tests were found!!!', 0],
  ['go', `${'--- FAIL: TestA (0s)\n'.repeat(150_000)}FAIL\tpkg\t1s`, 150_000],
])('%s is read at sizes that would hang or overflow', (_runner, output, failed) => {
  expect(mustFinish(() => readRunnerOutput(output)).counts.failed).toBe(failed);
});
