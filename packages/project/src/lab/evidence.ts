// The stored record of a test run, which the gates `hil_passed` and `poc_working` judge.
import type { Phase } from '@helix/model';

/** What a worker saw with its own eyes: the JSON in the blob `Result.evidence`. */
export interface Evidence {
  format: 1;
  /** Null for a demo that needed no bench. */
  bench: string | null;
  /** What was run: the phase's key, or the file that an agent wrote. Null if there was nothing. */
  source: 'steps' | 'run' | 'demo' | 'output/demo.sh' | 'output/steps.yaml' | null;
  /** Whether it ran to its end. A script can succeed although a step inside it failed. */
  succeeded: boolean;
  firmware: { file: string; sha256: string; verified: boolean }[];
  /** In order. A script comes after the `helix lab` commands that it ran. */
  steps: StepResult[];
  /** XML files below `output/` that the run itself wrote. */
  reports: string[];
  /** The totals of all frameworks on the serial ports, under the name of the first. Null if none. */
  unity: TestTotals | null;
  /** Each test that a framework named. */
  tests?: TestCase[];
  /** How many tests passed in what commands printed. */
  reportedPasses?: number;
  /** Only if the firmware failed. */
  diagnosis?: Diagnosis;
  /** With `repeat`. The other fields tell of the first run that failed, or else of the last. */
  repeat?: { runs: number; passed: number; needed: number; failures: FailedRun[] };
  /** The end of the timestamped serial and CAN logs. */
  logTail: string;
}

export interface StepResult {
  /** The step in a few words, such as `serial: expect "PONG"`. */
  step: string;
  /** `failed`: the board is wrong. `broken`: the step itself is, such as a missing file. */
  status: 'passed' | 'failed' | 'broken';
  /** Whether it compared something with an expectation, and so could have failed. */
  check: boolean;
  message: string;
  /** It failed by waiting in vain. */
  timedOut?: true;
}

interface FailedRun {
  /** From 1. */
  run: number;
  message: string;
}

export interface TestCase {
  name: string;
  status: 'passed' | 'failed' | 'skipped';
  message?: string;
}

/** What the log and the halted core say about firmware that failed. */
export interface Diagnosis {
  kind: 'fault' | 'hang' | 'boot-loop' | 'running';
  summary: string;
  /** The one that the core is handling. */
  exception: string | null;
  registers: { name: string; value: string; meaning: string }[];
  /** The innermost frame first. */
  backtrace: CodeLocation[];
  /** The addresses that the firmware printed as it crashed. */
  printed: CodeLocation[];
  /** What could not be found out, and why. */
  notes: string[];
}

export interface CodeLocation {
  address: string | null;
  function: string | null;
  file: string | null;
  line: number | null;
}

export interface TestTotals {
  passed: number;
  ignored: number;
  failures: string[];
  /** Whether its closing line came, and agrees with the lines before it. */
  finished: boolean;
}

/** Stands among the steps for what the logs show and no step has noticed, such as a crash. */
export const LOG_STEP = 'log';

/** Whether one of the phase's gates reads evidence. */
export function judgesEvidence(phase: Pick<Phase, 'gates'>): boolean {
  return phase.gates.some(({ type }) => type === 'hil_passed' || type === 'poc_working');
}

/** Whether it ran a command, of which HELIX sees only the exit code and the output. */
export function isScript({ step }: StepResult): boolean {
  return /^run\b/.test(step);
}

/** What went wrong first, and whether that is a verdict on the work under test. */
export function firstFailure({
  steps,
  source,
  bench,
}: Evidence): { message: string; upstream: boolean } | null {
  const failure = steps.find(({ status }) => status !== 'passed');
  if (!failure) return null;
  // An agent's script that fails without a failed check more likely has a bug of its own.
  const ownScript = source?.startsWith('output/') && isScript(failure) && !failure.check;
  const where = bench === null ? '' : ` on the bench ${bench}`;
  const what = failure.step === LOG_STEP ? 'run' : `step \`${failure.step}\``;
  return {
    message: `The ${what} failed${where}: ${failure.message}`,
    upstream: failure.status === 'failed' && !ownScript,
  };
}
