import { execFileSync, spawnSync } from 'node:child_process';
import { mustFinish } from '../../../../tests/support/must-finish.ts';
import { forSeeds, inChunks, randomText } from '../../../../tests/support/random.ts';
import { fixture, harnessForFile } from '../testing/harness.ts';
import { BoardMonitor, describeFindings } from './board-monitor.ts';

const harness = harnessForFile();

function judge(log: string, rules = {}, source: any = 'firmware') {
  const monitor = new BoardMonitor(rules);
  monitor.source = source;
  monitor.hear('console', Buffer.from(log));
  monitor.flush();
  const problem = describeFindings(monitor.findings()) ?? monitor.unfinished();
  const tests = monitor.tests().map(({ name, status }) => `${name} ${status}`);
  return { problem, tests, passed: monitor.totals()?.passed };
}

const lines = (all) => `${all.join('\r\n')}\r\n`;
const count = (statuses, wanted) => statuses.filter((it) => it === wanted).length;
const WORDS = {
  passed: ['PASS', 'PASS', 'ok'],
  failed: ['FAIL: Expected 1 Was 2', 'FAIL', 'FAILED'],
  skipped: ['IGNORE', 'SKIP', 'ignored'],
};

/** The frameworks that no system package has, as their sources print. Each test is named for a crash. */
const PRINTERS = {
  Unity: (all) => [
    ...all.map((it, n) => `test/panic.c:${n}:hard fault ${n}:\x1b[42m${WORDS[it][0]}\x1b[00m`),
    `${all.length} Tests ${count(all, 'failed')} Failures ${count(all, 'skipped')} Ignored `,
  ],
  "Unity's fixture": (all) => [
    ...all.map(
      (it, n) =>
        ({
          passed: `TEST(Panic, t${n})says something\r\n PASS`,
          failed: `TEST(Panic, t${n})a.c:9::FAIL: no`,
          skipped: `IGNORE_TEST(Panic, t${n})`,
        })[it],
    ),
    `${all.length} Tests ${count(all, 'failed')} Failures ${count(all, 'skipped')} Ignored `,
  ],
  ztest: (all) => [
    ...all.map((it, n) =>
      [
        ...(n % 2 === 0 ? [`Running TESTSUITE panic${n}`] : []),
        `START - hardfault${n}`,
        ` ${WORDS[it][1]} - hardfault${n} in 0.001 seconds`,
      ].join('\r\n'),
    ),
    `SUITE PASS - 100.00% [panic]: pass = ${count(all, 'passed')}, fail = ${count(all, 'failed')}, skip = 0, total = 1`,
    ' - PASS - [panic.hardfault] duration = 0.001 seconds',
    `PROJECT EXECUTION ${all.includes('failed') ? 'FAILED' : 'SUCCESSFUL'}`,
  ],
  'embedded-test': (all) => [
    `running ${all.length} tests`,
    ...all.map((it, n) =>
      `test panic::t${n}    ... ${n % 2 ? 'INFO hello\r\n' : ''}${WORDS[it][2]}`.replace(
        /INFO.*\r\n(?=ign)/,
        '',
      ),
    ),
    `test result: ${all.includes('failed') ? 'FAILED' : 'ok'}. ${count(all, 'passed')} passed; ${count(all, 'failed')} failed; ${count(all, 'skipped')} ignored; 0 measured`,
  ],
};

describe.each(Object.entries(PRINTERS))('%s', (_, print) => {
  test('is read test by test among other output, however its bytes are cut', () =>
    forSeeds(60, (random) => {
      const statuses = ['passed', ...random.times(6, () => random.pick(Object.keys(WORDS)))];
      const log = lines(print(statuses).flatMap((line) => [`> ${randomText(random)}`, line]));
      const monitor = new BoardMonitor();
      for (const chunk of inChunks(random, log)) monitor.hear('console', chunk);

      expect(monitor.tests().map(({ status }) => status)).toEqual(statuses);
      expect(monitor.findings().map(({ kind }) => kind)).toEqual(
        Array(count(statuses, 'failed')).fill('failure'),
      );
      expect(monitor.totals()).toMatchObject({ passed: count(statuses, 'passed'), finished: true });
    }));

  test('fails wherever it is cut short or restarts, and without any one of its tests', () =>
    expectNoDamagePasses(print(['passed', 'passed', 'passed', 'passed'])));
});

function expectNoDamagePasses(whole: string[]) {
  expect(judge(lines(whole)).problem).toBeNull();
  for (let cut = 1; cut < whole.length; cut++) {
    const start = whole.slice(0, cut);
    if (judge(lines(start)).tests.length === 0 || judge(lines(start)).passed > 0) continue;
    for (const source of ['firmware', 'reset']) {
      expect([cut, judge(lines(start), {}, source).problem]).toEqual([
        cut,
        expect.stringMatching(/never came/),
      ]);
      expect([cut, judge(lines([...start, 'boot', ...whole]), {}, source).problem]).toEqual([
        cut,
        expect.stringMatching(/restart/),
      ]);
    }
  }
  const result = whole.findLastIndex(
    (line) =>
      /[\d ] ?(?::.{5}PASS|in 0.0|\.\.\.|ms\)?$| PASS$)/.test(line) && !/Tests|tests/.test(line),
  );
  expect(judge(lines(whole.toSpliced(result, 1))).problem).not.toBeNull();
}

describe.each([
  ['GoogleTest', 'googletest.cpp', '-lgtest', [], ['--gtest_brief=1'], ['--gtest_filter=-*.Fails']],
  ['CppUTest', 'cpputest.cpp', '-lCppUTest', ['-v'], [], ['-xn', 'Fails']],
])('the real %s', (_, source, library, verbose, quiet, withoutFailure) => {
  const program = `${harness.folder}/${source}.out`;
  const output = (...args) => String(spawnSync(program, args.flat()).stdout);
  beforeAll(() => void execFileSync('c++', [fixture(source), library, '-pthread', '-o', program]));

  test('is read test by test', () => {
    const { problem, tests } = judge(output(verbose));
    expect(tests.sort()).toEqual([
      'Panic.Fails failed',
      'Panic.HardFault passed',
      'Panic.Skips skipped',
      'Panic.Talks passed',
    ]);
    expect(problem).toMatch(/^Tests failed:\n.*Fails/);
    expect(problem).not.toMatch(/crash|disagrees/);
  });

  test('is counted in its quiet mode', () => {
    expect(judge(output(quiet, withoutFailure))).toMatchObject({ problem: null, passed: 2 });
    expect(judge(output(quiet)).problem).toMatch(/Fails/);
  });

  test('fails wherever it is cut short or restarts', () =>
    expectNoDamagePasses(output(verbose, withoutFailure).trim().split('\n')));
});

test.each([
  'a.c:1:a:PASS\n2 Tests 0 Failures 0 Ignored',
  'a.c:1:a:PASS\na.c:2:b:PASS\n1 Tests 0 Failures 0 Ignored',
  'a.c:1:a:IGNORE\n1 Tests 0 Failures 0 Ignored',
  '....\n4 Tests 1 Failures 0 Ignored',
  'a.c:1:a:FAIL\n1 Tests 0 Failures 0 Ignored',
  '[==========] Running 2 tests from 1 test suite.\n[  PASSED  ] 2 tests.',
  '[  PASSED  ] 1 test.\n[  FAILED  ] 1 test, listed below:',
  'Running TESTSUITE a\nTESTSUITE a failed.\nPROJECT EXECUTION SUCCESSFUL',
  'TESTSUITE a failed.',
  'Running TESTSUITE a\nSTART - t\n*** Booting Zephyr OS build v4 ***',
])('%j is no pass', (log) => {
  for (const source of ['firmware', 'reset']) expect(judge(log, {}, source).problem).not.toBeNull();
});

test('the end of a run that a flasher started is no restart, if it came during the reset', () => {
  const log = lines([
    'a.c:2:b:PASS',
    'a.c:1:a:PASS',
    'a.c:2:b:PASS',
    '2 Tests 0 Failures 0 Ignored',
  ]);
  expect(judge(log, {}, 'reset')).toMatchObject({ problem: null, passed: 2 });
  expect(judge(log).problem).toMatch(/restart/);
});

test("ztest's own repetition is no restart, and counts each test once", () => {
  const suite = (name, ...results) => [
    `Running TESTSUITE ${name}`,
    ...results.flatMap((it) => ['START - t', ` ${it} - t in 0.001 seconds`, '=====']),
    `TESTSUITE ${name} succeeded`,
  ];
  const [a, b] = [suite('a', 'PASS', 'PASS'), suite('b', 'PASS', 'PASS')];
  const ending = (...suites) =>
    judge(
      lines([
        ...suites.flat(),
        ...['a', 'b'].map((it) => `SUITE PASS - 100.00% [${it}]: pass = 1, fail = 0, skip = 0`),
        'PROJECT EXECUTION SUCCESSFUL',
      ]),
    );

  expect(ending(a, a, b, b)).toMatchObject({ problem: null, passed: 2 });
  expect(ending(a, suite('a', 'FAIL', 'PASS'), b, b).problem).toMatch(/^Tests failed/);
  for (const restarted of [
    [a, a, b],
    [a, b, a, b],
    [a, ['boot'], a, b, b],
    [a.slice(0, -1), a, b, b],
  ]) {
    expect(ending(...restarted).problem).toMatch(/restart/);
  }
});

test.each([
  ['boot\n...done\n.!.', null],
  ['boot\n.boot\n.!.', expect.stringMatching(/restart/)],
  ['boot\n.\nboot\n.!.', expect.stringMatching(/restart/)],
  ['..!.', expect.stringMatching(/restart/)],
])("CppUTest's dots in %j are held against its summary", (log, problem) => {
  const summary = 'OK (3 tests, 2 ran, 2 checks, 1 ignored, 0 filtered out, 0 ms)';
  expect(judge(lines([log, summary])).problem).toEqual(problem);
});

test('a run that comes twice counts once', () => {
  expect(judge(lines(PRINTERS.Unity(['passed'])).repeat(2)).passed).toBe(1);
});

test.each([
  'HARD FAULT',
  'HardFault_Handler',
  '[00:00:01.000,000] <err> os: ***** BUS FAULT *****',
  '>>> ZEPHYR FATAL ERROR 0: CPU exception on CPU 0',
  'ASSERTION FAIL [x > 0] @ main.c:12',
  'assertion "n < 4" failed: file "a.c", line 3',
  'assert failed: app_main main.c:9 (0)',
  'Assertion failed: x',
  "Guru Meditation Error: Core  0 panic'ed (LoadProhibited)",
  'panicked at src/main.rs:4:5:',
  '*** PANIC ***',
  'E (5) task_wdt: Task watchdog got triggered.',
  'WATCHDOG RESET',
  'watchdog timeout!',
  'Reset cause: IWDG',
  'rst:0x8 (TG1WDT_SYS_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)',
  '***ERROR*** A stack overflow in task main has been detected.',
  'TEST(Led, On)HARD FAULT',
  'Assertion failed: 0, file a.c, line 3',
  'assertion failed: false',
  'panic: no memory',
  'core 0 HardFault',
  'HardFault while irq disabled',
  'assertion failed timer not set',
  'Hard-fault',
  '<error> app: Fatal error',
])('%j is a crash, unless it is allowed', (line) => {
  expect(judge(line).problem).toMatch(/reported a crash/);
  expect(judge(line, { allowFatal: ['other'] }).problem).toMatch(/reported a crash/);
  expect(judge(line, { allowFatal: true }).problem ?? '').not.toMatch(/reported a crash/);
});

test.each([
  'watchdog enabled',
  'Watchdog timeout set to 5 s',
  'watchdog timeout: 2000 ms',
  'HardFault handler installed',
  'hard faults: 0',
  'hardfault=0 panic: no, watchdog reset: false',
  'stack overflow detection is enabled',
  '0 watchdog resets',
  'watchdog timeout has been set',
  'no panic',
  'starting test_hardfault_recovery',
  'Running recovers from a hard fault...',
  'rst:0x10 (RTCWDT_RTC_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)',
  'START - motor',
  'all tests: PASS',
])('%j is neither a crash nor a test', (line) => {
  expect(judge(line)).toEqual({ problem: null, tests: [], passed: undefined });
});

test("a phase's own patterns add crashes, and excuse only a failure that they spell out", () => {
  const log = lines(['a.c:1:test_panic:FAIL', '1 Tests 1 Failures 0 Ignored']);
  expect(judge('E42: overheated', { fatal: ['^E\\d+:'] }).problem).toMatch(/E42/);
  expect(judge(log, { allowFatal: ['panic'] }).problem).toMatch(/Tests failed/);
  expect(judge(log, { allowFatal: true }).problem).toMatch(/Tests failed/);
  expect(judge(log, { allowFatal: ['test_panic:FAIL'] })).toMatchObject({
    problem: null,
    passed: 0,
  });
});

test.each(['7', ')', ':1', 'assert ', ' ', 'TEST(a, b)'])(
  'a board that prints %j without end hangs nothing',
  (piece) => {
    mustFinish(() => judge(`${piece.repeat(3000)}x\n`.repeat(50)));
  },
);
