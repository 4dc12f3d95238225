/**
 * The test files that `scripts/test` leaves to `scripts/test --long`, so that it ends within 20 minutes
 * on two cores.
 */
export const LONG_TESTS = [
  'tests/agents/opencode',
  'tests/e2e/labelled-issues',
  'tests/install/{checkout,package}',
  'tests/real-repos/real-repos',
].map((name) => `**/${name}.test.ts`);
