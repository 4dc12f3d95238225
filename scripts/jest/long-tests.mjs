/**
 * The test files that `scripts/test` leaves to `scripts/test --long`, so that it ends within 20 minutes
 * on two cores.
 */
export const LONG_TESTS = [
  'packages/workspace/src/git/base-layers',
  'tests/agents/quirks',
  'tests/dashboard/{delivery,fleet,roles,screens}',
  'tests/delivery/pull-requests',
  'tests/e2e/{labelled-issues,limits,resume-property,resume-nested-property}',
  'tests/install/{checkout,package}',
  'tests/lab/{evidence,storm,team}',
  'tests/real-repos/real-repos',
].map((name) => `**/${name}.test.ts`);
