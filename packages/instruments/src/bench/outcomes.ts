// What a step returns, and the helpers that build and word it.
import type { Recorder } from '../recording/recorder.ts';

export interface StepOutcome {
  passed: boolean;
  /** Whether something was compared with an expectation. */
  check: boolean;
  message: string;
  /** What `helix lab` prints for a script to use, if not the message. */
  output?: string;
  timedOut?: true;
}

/** The step did its work, and compared nothing. */
export function done(message: string, output?: string): StepOutcome {
  return { passed: true, check: false, message, output };
}

/** The step compared something with an expectation. */
export function checked(passed: boolean, message: string, output?: string): StepOutcome {
  return { passed, check: true, message, output };
}

/** What the step was waiting for did not come. */
export function timedOut(message: string, output?: string): StepOutcome {
  return { ...checked(false, message, output), timedOut: true };
}

/** A board's text inside a message. */
export function excerpt(text: string): string {
  const trimmed = text.trim();
  return JSON.stringify(trimmed.length > 300 ? `…${trimmed.slice(-300)}` : trimmed);
}

interface MeasurementLimits {
  name?: string;
  unit?: string;
  expect?: number;
  min?: number;
  max?: number;
}

/** Records a value, and holds it against the limits if there are any. */
export function measure(
  recorder: Recorder,
  subject: string,
  value: number,
  { name = subject, unit, expect, min, max }: MeasurementLimits,
  format: (value: number) => string = String,
): StepOutcome {
  const show = (number: number): string => `${format(number)}${unit ? ` ${unit}` : ''}`;
  const complaints = [
    expect !== undefined && value !== expect && `not ${show(expect)}`,
    min !== undefined && !(value >= min) && `below the minimum of ${show(min)}`,
    max !== undefined && !(value <= max) && `above the maximum of ${show(max)}`,
  ].filter(Boolean);
  const passed = complaints.length === 0;
  const at = new Date().toISOString();
  recorder.measurements.push({ name, value, unit, expect, min, max, passed, at });
  return {
    passed,
    check: [expect, min, max].some((limit) => limit !== undefined),
    message: `${[`${name} is ${show(value)}`, ...complaints].join(', ')}.`,
    output: format(value),
  };
}

/** One outcome for several values: the first that failed, or else all. */
export function combine(outcomes: StepOutcome[]): StepOutcome {
  const failure = outcomes.find(({ passed }) => !passed);
  const shown = outcomes.slice(0, 8).map(({ message }) => message);
  return {
    passed: !failure,
    check: outcomes.some(({ check }) => check),
    message: failure?.message ?? shown.join(' '),
    output: outcomes.map(({ output }) => output).join('\n'),
  };
}

export function hex(value: number, digits = 8): string {
  return `0x${value.toString(16).padStart(digits, '0')}`;
}
