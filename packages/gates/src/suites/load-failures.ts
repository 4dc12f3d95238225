import type { TestCase } from '../reports/test-report.ts';

/** What runners report in place of tests when a file or a package can't be loaded. */
const LOAD_FAILURE =
  /^[^ ]*\.(?:[cm]?[jt]sx?|py)$| > Test suite failed to run$|^unittest\.loader\._FailedTest/;

/** How mocha and unittest name a hook that failed. Its suite's name comes before it. */
const HOOK =
  /(?<=^| > )"(?:before|after) (?:all|each)" hook.*$|(?<=\.)(?:setUp|tearDown)(?:Class|Module)$/;

export function isLoadFailure({ name, status, message }: TestCase): boolean {
  if (status !== 'failed' || name.includes('::')) return false;
  return LOAD_FAILURE.test(name) || /^\[(?:build|setup) failed\]$/.test(message ?? '');
}

/**
 * Runners list a suite, a package or a hook like a test when it fails, and not once it is mended.
 * node-tap lists a test by itself only until it makes an assertion. Returns the entries of `before`
 * that are of these kinds, each with what the names of the tests that it stood for start with.
 */
export function findFailedSuites(
  before: readonly TestCase[],
  after: readonly TestCase[],
): Map<TestCase, string> {
  const stillListed = new Set(after.map(({ name }) => name));
  const failedSuites = new Map<TestCase, string>();
  for (const entry of before) {
    const { name, status } = entry;
    const isAsBefore = status === 'skipped' || (status === 'passed' && stillListed.has(name));
    if (isAsBefore || isLoadFailure(entry)) continue;
    const suite = `${name} > `;
    if (status === 'failed' && HOOK.test(name)) failedSuites.set(entry, name.replace(HOOK, ''));
    else if (after.some((test) => test.name.startsWith(suite))) failedSuites.set(entry, suite);
  }
  return failedSuites;
}
