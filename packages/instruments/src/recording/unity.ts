// Reads the output of the Unity test framework: `main.c:12:test_crc:PASS` for each test, and then
// `3 Tests 0 Failures 0 Ignored`.
import { stripVTControlCharacters } from 'node:util';
import type { TestTotals } from '@helix/project';

const RESULT = /:\d+:[^:]+:(PASS|FAIL|IGNORE)\b/;
const FIXTURE_RESULT = /^(?:IGNORE_)?TEST\([^)]*\)(?: (PASS)|.*:(FAIL|IGNORE))/;
export const UNITY_SUMMARY = /(?<!\d)(\d+) Tests (\d+) Failures (\d+) Ignored/;
const MAX_FAILURES = 50;

/** Counts the lines of the Unity test framework as they come over a serial port. */
export class UnityCounter {
  #total: TestTotals | null = null;
  /** The run that has not printed its summary yet. */
  #open = { passed: 0, failed: 0, ignored: 0 };

  addLine(raw: string): void {
    const line = stripVTControlCharacters(raw).trim();
    const summary = UNITY_SUMMARY.exec(line);
    if (summary) return this.#close(summary.slice(1).map(Number), line);
    const fixture = FIXTURE_RESULT.exec(line);
    const status = fixture ? (fixture[1] ?? fixture[2]) : RESULT.exec(line)?.[1];
    if (status === undefined) return;
    const total = this.#begin();
    if (status === 'PASS') this.#open.passed++;
    else if (status === 'IGNORE') this.#open.ignored++;
    else this.#open.failed++;
    if (status === 'FAIL' && total.failures.length < MAX_FAILURES) {
      total.failures.push(line.slice(0, 300));
    }
  }

  /** Forgets a run that HELIX itself cut short by a reset. Its failures stand. */
  restart(): void {
    this.#open = { passed: 0, failed: 0, ignored: 0 };
  }

  clear(): void {
    this.restart();
    this.#total = null;
  }

  results(): TestTotals | null {
    if (this.#total === null) return null;
    const { passed, failed, ignored } = this.#open;
    return { ...this.#total, finished: passed + failed + ignored === 0 };
  }

  #begin(): TestTotals {
    return (this.#total ??= { passed: 0, ignored: 0, failures: [], finished: false });
  }

  /** The summary is what counts: Unity's quiet modes print no line for a test that passed. */
  #close([tests = 0, failures = 0, ignored = 0]: number[], line: string): void {
    const total = this.#begin();
    total.passed += Math.max(0, tests - failures - ignored);
    total.ignored += ignored;
    if (failures > this.#open.failed && total.failures.length < MAX_FAILURES) {
      total.failures.push(line);
    }
    this.restart();
  }
}
