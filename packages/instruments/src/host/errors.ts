// The errors that a step can throw. Their class says who is at fault, and so what happens next:
// another bench is tried, the firmware is reworked, or the phase is retried.
import type { TaskResult } from '@helix/model';

/** The bench is at fault, not the firmware: a missing probe, a vanished port, a lost connection. */
export class BenchFault extends Error {
  /** Which one, in a test on several. */
  bench?: string;
}

/** A check that the phase itself makes of the bench has failed. */
export class FailedPreCheck extends BenchFault {}

/** The attempt's time ran out in a check of the bench, before the firmware had its turn. */
export class UnfinishedCheck extends FailedPreCheck {}

/** A serial port does not exist. */
export class MissingPort extends BenchFault {}

/** The step can't be carried out as it is written, on this bench. */
export class BrokenStep extends Error {}

/** The board did not do what the step needs, such as answering at all. */
export class BoardFailure extends Error {}

/** It did not answer at all. */
export class NoAnswer extends BoardFailure {}

/** The file is damaged, or not made for this chip. That is its author's to mend. */
export class BadImage extends BoardFailure {}

export function missingPort(path: string): MissingPort {
  return new MissingPort(`The serial port ${path} is not there. Is the board plugged in?`);
}

/** `systemError` is what the host's system said. serialport and `sh` give no code with it. */
export function portFault(path: string, systemError: string): BenchFault {
  if (/no such file/i.test(systemError)) return missingPort(path);
  return new BenchFault(`The serial port ${path} ${explain(systemError)}`);
}

function explain(systemError: string): string {
  if (/permission denied/i.test(systemError)) {
    return "may not be opened by this user. Add the user to the port's group, often dialout.";
  }
  if (/lock|busy/i.test(systemError)) return 'is in use. Close the program that has it open.';
  return `can't be opened: ${systemError.trim()}`;
}

/** The task's result for a fault of the bench. Any other error is thrown again. */
export function benchFaultResult(error: unknown): TaskResult & { kind: 'bench-fault' } {
  if (!(error instanceof BenchFault)) throw error;
  const { message: reason, bench } = error;
  const inPreCheck = error instanceof FailedPreCheck || undefined;
  return { kind: 'bench-fault', reason, result: null, bench, inPreCheck };
}
