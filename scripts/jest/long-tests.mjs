/**
 * The test files that `scripts/test` leaves to `scripts/test --long`, so that it ends within 20 minutes
 * on two slow cores.
 */
export const LONG_TESTS = [
  'packages/workspace/src/git/base-layers',
  'services/api/src/forge/contract',
  'tests/agents/{conversations,other-programs,quirks}',
  'tests/dashboard/{dashboard,delivery}',
  'tests/delivery/pull-requests',
  'tests/docs/tutorial',
  'tests/e2e/{labelled-issues,limits,local-services,overnight,repository}',
  'tests/e2e/{resume-property,resume-nested-property}',
  'tests/features/scored-items',
  'tests/install/{checkout,package}',
  'tests/lab/{evidence,storm,team}',
  'tests/real-repos/real-repos',
].map((name) => `**/${name}.test.ts`);
