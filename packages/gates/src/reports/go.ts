import {
  countByStatus,
  emptyReport,
  messageFrom,
  type TestCase,
  type TestReport,
} from './test-report.ts';

const START = /^=== RUN +(\S+)$/;
const RESUME = /^=== (?:CONT|NAME) +(\S+)$/;
const RESULT = /--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$/;
const PACKAGE = /^(ok|FAIL|\?) *\t(\S+)[\t ](.*)$/;
const NEXT_ENTRY = /^ *--- |^=== |^(?:FAIL|PASS)\b|^goroutine /;

/** `go test`. Without `-v` it names only failures, and each package that passed counts as one. */
export function readGo(lines: readonly string[]): TestReport | null {
  if (!lines.some((line) => PACKAGE.test(line))) return null;
  const report = emptyReport();
  const isVerbose = lines.some((line) => START.test(line));
  const started = new Map<string, number>();
  let inPackage: TestCase[] = [];

  lines.forEach((line, index) => {
    const [start, result, ending] = [START.exec(line), RESULT.exec(line), PACKAGE.exec(line)];
    const resumed = RESUME.exec(line)?.[1] ?? '';
    if (start) started.set(start[1] ?? '', index);
    else if (started.has(resumed)) started.set(resumed, index);
    else if (result) {
      const [, word, name = ''] = result;
      // A test that prints no line break leaves its text before its result. Any other is quoted.
      if (line.slice(0, result.index).trim() !== '' && !started.has(name)) return;
      if (word === 'FAIL') {
        const message = messageFrom(lines, (started.get(name) ?? index) + 1, NEXT_ENTRY);
        inPackage.push({ name, status: 'failed', message });
      } else inPackage.push({ name, status: word === 'PASS' ? 'passed' : 'skipped' });
      started.delete(name);
    } else if (ending) {
      const [, word, name = '', remark = ''] = ending;
      for (const test of inPackage) report.tests.push({ ...test, name: `${name} > ${test.name}` });
      if (word === 'FAIL' && !inPackage.some((test) => test.status === 'failed')) {
        report.tests.push({ name, status: 'failed', message: remark });
      } else if (word === 'ok' && started.size > 0) {
        report.doubts.push(`${[...started.keys()].join(', ')} started but never ended`);
      } else if (word === 'ok' && inPackage.length === 0 && !remark.includes('no tests')) {
        // With -v, a package whose TestMain exits at once prints nothing else either.
        if (!isVerbose) report.counts.passed += 1;
      }
      inPackage = [];
      started.clear();
    }
  });

  const listed = countByStatus(report.tests);
  return { ...report, counts: { ...listed, passed: listed.passed + report.counts.passed } };
}
