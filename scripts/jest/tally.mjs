import fs from 'node:fs';
import path from 'node:path';

const SLOWEST_FILES = 10;

/**
 * Lists the slowest files. Then it ends the run with `N passed, N failed`, or hands those figures
 * to scripts/check.mjs.
 */
export default class Tally {
  onRunComplete(_contexts, results) {
    if (results.testResults.length > SLOWEST_FILES) printSlowest(results.testResults);
    const passed = results.numPassedTests;
    // A file that can't be loaded has no tests of its own to fail.
    const failed = results.numFailedTests + results.numRuntimeErrorTestSuites;
    const file = process.env.HELIX_TEST_TALLY;
    if (file) fs.writeFileSync(file, JSON.stringify({ passed, failed }));
    // jest prints its own summary after every other reporter.
    else process.once('exit', () => fs.writeSync(1, `${passed} passed, ${failed} failed\n`));
  }
}

function printSlowest(files) {
  const slowest = files.toSorted((a, b) => b.perfStats.runtime - a.perfStats.runtime);
  console.error('\nThe slowest files:');
  for (const { perfStats, testFilePath } of slowest.slice(0, SLOWEST_FILES)) {
    const seconds = (perfStats.runtime / 1000).toFixed(0);
    console.error(`${seconds.padStart(5)} s  ${path.relative('.', testFilePath)}`);
  }
}
