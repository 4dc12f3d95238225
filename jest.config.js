import { availableParallelism } from 'node:os';
import { LONG_TESTS } from './scripts/jest/long-tests.mjs';

const SUITES = {
  all: ['**/*.test.ts'],
  usual: ['**/*.test.ts', ...LONG_TESTS.map((glob) => `!${glob}`)],
  long: LONG_TESTS,
};

export default {
  roots: ['packages', 'services', 'scripts', 'tests'],
  testMatch: SUITES[process.env.HELIX_TEST_SUITE ?? 'all'],
  testPathIgnorePatterns: ['/node_modules/', '/fixtures/'],
  modulePathIgnorePatterns: ['/fixtures/'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2023' } }] },
  cacheDirectory: '<rootDir>/.cache/jest',
  globalSetup: '<rootDir>/scripts/jest/setup.mjs',
  globalTeardown: '<rootDir>/scripts/jest/teardown.mjs',
  reporters: ['default', '<rootDir>/scripts/jest/tally.mjs'],
  testSequencer: '<rootDir>/scripts/jest/sequencer.mjs',
  // Most tests spend much of their time waiting for other processes, or for a real timeout.
  maxWorkers: availableParallelism() + 3,
  // It only ends a test that hangs. On two busy cores, a healthy one can take two minutes.
  testTimeout: 300_000,
};
