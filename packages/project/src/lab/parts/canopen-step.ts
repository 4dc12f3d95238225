// The options of the step `canopen`.
import * as z from 'zod';
import { mapping } from '../../schema/collections.ts';
import { choice, flag, switchable, text, word } from '../../schema/scalars.ts';
import { bounds, hasLimit, LIMITS_USAGE, timeout } from './instrument.ts';
import { integer, matching } from './values.ts';

// prettier-ignore
const TYPES = [
  'bool', 'u8', 'u16', 'u24', 'u32', 'u40', 'u48', 'u56', 'u64', 'i8', 'i16', 'i24', 'i32', 'i40',
  'i48', 'i56', 'i64', 'f32', 'f64', 'time', 'text', 'unicode', 'bytes',
] as const;

export type CanopenType = (typeof TYPES)[number];

const ACTIONS = ['nmt', 'heartbeat', 'read', 'write', 'emcy', 'lss'];
const LSS_QUESTIONS = ['node-id', 'identity'] as const;
const LSS_SETTINGS = ['set-node-id', 'set-bitrate'] as const;

const object = matching(
  /^(?:0x[\da-f]{4}(?::(?:0x[\da-f]{1,2}|1?\d{1,2}|2[0-4]\d|25[0-5]))?|(?!0x|\d+(?::\d+)?$)\S.*)$/i,
  'must be an index with an optional sub-index, such as 0x6004 or 0x1018:1, or a name from the EDS file',
);

function codeOrAny(max: number): z.ZodType<number | 'any'> {
  const error = 'must be a code such as 0x1000, or "any"';
  return z.preprocess(
    switchable('any', false),
    z.union([choice(['any']), integer(0, max)], { error }),
  );
}

const options = mapping({
  node: integer(1, 127).optional(),
  nmt: choice(['start', 'stop', 'pre-operational', 'reset', 'reset-communication']).optional(),
  heartbeat: choice(['any', 'boot-up', 'stopped', 'operational', 'pre-operational']).optional(),
  read: object.optional(),
  write: object.optional(),
  type: choice(TYPES).optional(),
  value: text.optional(),
  expect: word.optional(),
  ...bounds,
  timeout,
  eds: word.optional(),
  expect_abort: codeOrAny(0xffffffff).optional(),
  pdo: integer(1, 512).optional(),
  sync: flag.optional(),
  emcy: codeOrAny(0xffff).optional(),
  lss: choice([...LSS_QUESTIONS, ...LSS_SETTINGS, 'store']).optional(),
  identity: matching(
    /^(?:0x[\da-f]{1,8}|\d{1,10})(?::(?:0x[\da-f]{1,8}|\d{1,10})){3}$/i,
    'must be vendor:product:revision:serial, such as 0x1A:1:0:4711',
  ).optional(),
})
  .superRefine((step, context) => {
    const message = problemOf(step);
    if (message) context.addIssue({ code: 'custom', message });
  })
  // Text keeps its spelling, and 64 bits their precision. Small integers are hashed as numbers.
  .transform((step) => {
    const isNumber =
      /^[ui](8|16|32)$/.test(step.type ?? '') && Number.isInteger(Number(step.value));
    return isNumber ? { ...step, value: Number(step.value) } : step;
  });

function problemOf(step: Record<string, unknown>): string | null {
  const has = (...keys: string[]): boolean => keys.some((key) => step[key] !== undefined);
  const lssIs = (words: readonly string[]): boolean => words.includes(String(step.lss));
  const actions = ACTIONS.filter((key) => has(key));
  const isSdo = has('read', 'write') && !has('pdo');
  const readsValue = has('read') || (has('pdo') && !has('write')) || lssIs(LSS_QUESTIONS);
  const rules: [isBroken: boolean, message: string][] = [
    [
      actions.length > 1 || !(has(...ACTIONS, 'pdo', 'eds') || step.sync),
      `needs exactly one of ${ACTIONS.join(', ')}, or else pdo, sync or eds`,
    ],
    [
      has('pdo') && has('nmt', 'heartbeat', 'emcy', 'lss'),
      'takes pdo only alone, or with read or write',
    ],
    [has('sync') && actions.length > 0 && !has('pdo'), 'takes sync only alone, or with pdo'],
    [
      !has('node') && has('nmt', 'heartbeat', 'read', 'write', 'emcy', 'pdo', 'eds'),
      'needs a node',
    ],
    [hasLimit(step) && !readsValue, 'has limits but no read'],
    [step.lss === 'identity' && has('min', 'max'), 'takes only expect for an identity'],
    [
      has('expect_abort') && (!isSdo || hasLimit(step)),
      'takes expect_abort only with a read or a write, and no limits',
    ],
    [(has('write') || lssIs(LSS_SETTINGS)) && !has('value'), 'needs a value to write'],
    [has('identity') && !has('lss'), 'takes an identity only with lss'],
  ];
  return rules.find(([isBroken]) => isBroken)?.[1] ?? null;
}

export const canopenStep = {
  summary: 'Command a CANopen node, or use its objects',
  usage:
    `--node N [--eds FILE] (--nmt COMMAND | --heartbeat STATE | --read OBJECT ${LIMITS_USAGE} | ` +
    '--write OBJECT --value N | --emcy CODE | --lss SERVICE) [--type u16] [--pdo N] [--sync] [--expect-abort CODE]',
  options,
  switches: ['sync'],
};
