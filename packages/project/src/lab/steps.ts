// Reads steps in their two spellings, which give the same value: `- serial: { send: PING }` in
// YAML, and `helix lab serial --send PING` as a command.
import * as z from 'zod';
import type { Step } from '@helix/model';
import { suggest } from '../documents/did-you-mean.ts';
import { parseDocument } from '../documents/document.ts';
import type { DocumentLimits } from '../documents/errors.ts';
import { type Problem, quote } from '../documents/problem.ts';
import { SourceLocation } from '../documents/source-location.ts';
import { asData, getKey, isBlank, isMapping, type Mapping, setKey } from '../documents/values.ts';
import { LENIENCIES } from '../schema/collections.ts';
import type { StepSchema } from './parts/instrument.ts';
import { checkStrictly, label } from './parts/values.ts';
import { STEP_SCHEMAS } from './step-options.ts';

const ACTIONS = Object.keys(STEP_SCHEMAS);

/** Reads a phase's `steps`. Those with a problem are reported and left out. */
export function readSteps(value: unknown, location: SourceLocation, roles?: string[]): Step[] {
  if (!Array.isArray(value) || value.length === 0) {
    location.error('steps must be a list of at least one step, such as "- flash: firmware.elf".');
    return [];
  }
  return value.flatMap((entry, index) => {
    const step = readEntry(entry, location.at(index));
    if (step?.on !== undefined && roles?.includes(step.on) === false) {
      const hint = suggest(step.on, roles) || ' Give its bench that role under "benches".';
      location.at(index).error(`the phase has no role ${quote(step.on)}.${hint}`);
    }
    return step ?? [];
  });
}

/** The option by which each step names a file of the phase. */
const FILE_OPTIONS: Record<string, string> = { flash: 'file', canopen: 'eds' };

export function fileOf({ action, options }: Step): string | undefined {
  return (options as Record<string, string | undefined>)[FILE_OPTIONS[action] ?? ''];
}

export function withFile(step: Step, file: string): Step {
  return {
    ...step,
    options: { ...(step.options as object), [FILE_OPTIONS[step.action] ?? '']: file },
  };
}

/** Reads a file that is a list of steps, or has one under `steps`. */
export function parseStepsFile(
  content: string | Uint8Array,
  file: string,
  limits: DocumentLimits,
): { steps: Step[]; problems: Problem[] } {
  const document = parseDocument(content, file, limits, { keepSpelling: true });
  const { value, problems } = document;
  if (problems.length > 0) return { steps: [], problems };
  const location = new SourceLocation(document, problems);
  const nested = isMapping(value) && 'steps' in value;
  const steps = nested ? readSteps(value.steps, location.at('steps')) : readSteps(value, location);
  return { steps, problems };
}

/** Reads the words after `helix lab`: an action, then its one value or its options as flags. */
export function parseStepCommand(argv: readonly string[]): { step: Step } | { error: string } {
  const [action = '', ...words] = argv;
  const schema = getKey<StepSchema>(STEP_SCHEMAS, action);
  const options: Mapping = {};
  const values: string[] = [];
  while (words.length > 0) {
    const word = words.shift() ?? '';
    const [, name, inline] = /^--([a-z][a-z_-]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (name === undefined) {
      values.push(word);
      continue;
    }
    const key = name.replaceAll('-', '_');
    const value = inline ?? (schema?.switches?.includes(key) ? 'true' : words.shift());
    if (value === undefined) return { error: `--${name} needs a value.` };
    setKey(options, key, Object.hasOwn(options, key) ? [options[key], value].flat() : value);
  }
  const short = schema && shortKeyOf(schema);
  if (short && values.length > 0) options[short] = values.shift();
  if (values.length > 0 && schema) {
    return { error: `${quote(values[0] ?? '')} is one word too many. Quote a value with spaces.` };
  }
  const problems: Problem[] = [];
  const step = readStep(action, options, SourceLocation.of('', problems));
  return step ? { step } : { error: problems.map(({ message }) => message).join('\n') };
}

/** The option that a step's one bare value stands for, as in `flash a.elf`. */
function shortKeyOf({ options }: StepSchema): string | undefined {
  return options instanceof z.ZodPipe ? LENIENCIES.get(options.out)?.spellings?.short : undefined;
}

function readEntry(entry: unknown, location: SourceLocation): Step | undefined {
  if (typeof entry === 'string') return readStep(entry, null, location);
  const { on, ...keys } = isMapping(entry) ? entry : ({} as Mapping);
  const [first, second] = Object.entries(keys);
  if (first && !second) return readStep(first[0], first[1], location.at(first[0]), on);
  location.error(
    'a step must have one key, such as "serial: { send: PING, expect: PONG }". ' +
      'Put its options inside that key.',
  );
  return undefined;
}

/** `on` may stand beside the step's key, or among its options. */
function readStep(
  action: string,
  given: unknown,
  location: SourceLocation,
  beside?: unknown,
): Step | undefined {
  const schema = getKey<StepSchema>(STEP_SCHEMAS, action);
  if (!schema) {
    const hint = suggest(action, ACTIONS) || ` The steps are ${ACTIONS.join(', ')}.`;
    location.key().error(`there is no step ${quote(action)}.${hint}`);
    return undefined;
  }
  const hasRole = isMapping(given) && 'on' in given;
  const { on = beside, ...rest } = hasRole ? given : ({} as Mapping);
  const value = hasRole ? rest : given;
  const bare = isBlank(value) || (asData(value) === true && !['run', 'power'].includes(action));
  const options = checkStrictly(schema.options, bare ? {} : value, location, action);
  if (options === undefined) return undefined;
  if (on === undefined) return { action, options };
  const role = checkStrictly(label, on, location, 'on');
  return role === undefined ? undefined : { action, options, on: role };
}
