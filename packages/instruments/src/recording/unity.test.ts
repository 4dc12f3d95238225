import { UnityCounter } from './unity.ts';

function counter(...lines) {
  const counter = new UnityCounter();
  lines.forEach((line) => counter.addLine(line));
  return counter.results();
}

test('text without its lines is no run', () => {
  expect(counter('boot', 'PASS', 'all tests: PASS')).toBeNull();
});

test('counts a run, in colour too', () => {
  const failure = 'test/a.c:20:test_b:FAIL: Expected 1 Was 2';
  expect(
    counter(
      'test/a.c:10:test_a:\x1b[42mPASS\x1b[00m',
      failure,
      'test/a.c:30:test_c:IGNORE',
      '3 Tests 1 Failures 1 Ignored ',
    ),
  ).toEqual({ passed: 1, ignored: 1, failures: [failure], finished: true });
});

test("reads the fixture's format, and its quiet mode", () => {
  const loud = counter(
    'TEST(Led, On) PASS',
    'TEST(Led, Off)a.c:9::FAIL: no',
    '2 Tests 1 Failures 0 Ignored',
  );
  expect(loud).toMatchObject({ passed: 1, failures: ['TEST(Led, Off)a.c:9::FAIL: no'] });
  expect(counter('....', '4 Tests 0 Failures 0 Ignored')).toMatchObject({
    passed: 4,
    failures: [],
  });
});

test('a failure that only the summary tells of counts', () => {
  expect(counter('2 Tests 1 Failures 0 Ignored').failures).toHaveLength(1);
});

test('a run that stops half way is not finished', () => {
  expect(counter('a.c:1:test_a:PASS')).toMatchObject({ passed: 0, finished: false });
});
