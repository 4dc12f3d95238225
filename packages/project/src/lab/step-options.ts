// The table of all steps: those of the instruments, and the two that need none.
import type * as z from 'zod';
import { mapping } from '../schema/collections.ts';
import { seconds, word } from '../schema/scalars.ts';
import type { StepSchema } from './parts/instrument.ts';
import { allOf } from './instruments/registry.ts';

export const STEP_SCHEMAS = {
  ...allOf('steps'),
  run: {
    summary: "Run a command on the bench's machine",
    usage: "'COMMAND' [--expect TEXT]",
    options: mapping(
      {
        command: word,
        name: word.optional(),
        expect: word.optional(),
        timeout: seconds.optional(),
      },
      { short: 'command' },
    ),
  },
  wait: {
    summary: 'Wait, and go on recording',
    usage: 'TIME',
    options: mapping({ time: seconds }, { short: 'time' }),
  },
  diagnose: {
    summary: 'Halt the core for a moment, and print its fault and its backtrace',
    usage: '',
    options: mapping({}),
  },
} satisfies Record<string, StepSchema>;

export type StepAction = keyof typeof STEP_SCHEMAS;
export type StepOptions = {
  [Action in StepAction]: z.output<(typeof STEP_SCHEMAS)[Action]['options']>;
};

export const STEP_OPTIONS: Record<string, z.ZodType> = Object.fromEntries(
  Object.entries(STEP_SCHEMAS).map(([action, { options }]) => [action, options]),
);
