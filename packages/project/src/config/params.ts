// A project's `params`: what it declares, and the value that each gets in one job.
import {
  type Param,
  type Params,
  type ParamValue,
  paramVariable,
  valueText,
  whyNoVariable,
} from '@helix/model';
import { z } from 'zod';
import { suggest } from '../documents/did-you-mean.ts';
import { quote } from '../documents/problem.ts';
import type { SourceLocation } from '../documents/source-location.ts';
import {
  asData,
  asLosslessData,
  asTyped,
  getKey,
  isBlank,
  isMapping,
} from '../documents/values.ts';
import { check, describeValue } from '../schema/check.ts';
import { mapping, words } from '../schema/collections.ts';
import { entriesOf, type Located } from '../schema/keys.ts';
import { choice, flag, text } from '../schema/scalars.ts';

const NAME = /^[A-Za-z][\w-]*$/;
const NUMBER = /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i;

/** `board: f4` is short for `board: {default: f4}`. */
export const DECLARATION = mapping(
  {
    type: choice(['string', 'number', 'boolean', 'list']).optional(),
    default: z.unknown().optional(),
    choices: words.optional(),
    description: text.optional(),
  },
  { short: 'default' },
);

/** Where the values of a project's parameters come from. */
export interface ParamSource {
  given: Located<Record<string, unknown>>;
  /** A parent's values. One counts if it has the name of a parameter that is not given. */
  inherited?: Params;
  /** Completes "… is required." Null: the project is only checked, and needs no values. */
  howToGive: ((name: string) => string) | null;
}

export type ResolvedParam = Param & { value?: ParamValue };

/** Reads the declarations, and checks each value against its own. */
export function resolveParams(
  { value, location }: Located<unknown>,
  { given, inherited = {}, howToGive }: ParamSource,
): ResolvedParam[] {
  const entries = entriesOf(value, location, 'params');
  const names = entries.map(([name]) => name);
  for (const name of Object.keys(given.value).filter((it) => !names.includes(it))) {
    const advice = names.length > 0 ? suggest(name, names) : ' It declares none under "params".';
    given.location.key(name).error(`the project has no parameter ${quote(name)}.${advice}`);
  }
  return entries.flatMap(([name, written]): ResolvedParam[] => {
    const param =
      isWellNamed(name, names, location.key(name)) && declare(name, written, location.at(name));
    if (!param) return [];
    const offered = getKey(given.value, name) ?? getKey(inherited, name);
    if (!isBlank(offered))
      return [{ ...param, value: convert(param, offered, given.location.at(name)) }];
    if (param.default === undefined && howToGive) {
      const about = param.description && ` (${param.description.replace(/\.$/, '')})`;
      location
        .key(name)
        .error(`the parameter ${quote(name)}${about} is required. ${howToGive(name)}`);
    }
    return [{ ...param, value: param.default }];
  });
}

/** A project that is only checked gets a stand-in of the right type for each missing value. */
export function valuesOf(params: readonly ResolvedParam[]): Params {
  const standIn = ({ type, choices }: Param): ParamValue =>
    ({ string: choices?.[0] ?? '', number: Number(choices?.[0] ?? 0), boolean: false, list: [] })[
      type
    ];
  return Object.fromEntries(params.map((param) => [param.name, param.value ?? standIn(param)]));
}

function isWellNamed(name: string, names: string[], location: SourceLocation): boolean {
  const first = names.find((other) => paramVariable(other) === paramVariable(name));
  if (!NAME.test(name)) {
    location.error(
      `${quote(name)} can't name a parameter. Use a letter, and then letters, digits, _ and -.`,
    );
  } else if (first !== undefined && first !== name) {
    location.error(
      `${quote(name)} and ${quote(first)} would both be ${paramVariable(name)}. Rename one.`,
    );
  }
  return NAME.test(name) && first === name;
}

function declare(name: string, written: unknown, location: SourceLocation): Param | null {
  const keys = check(DECLARATION, isBlank(written) ? {} : written, location, `params.${name}`);
  if (!keys) return null;
  const { choices, description = '', default: usual } = keys;
  const type = keys.type ?? typeOf(asLosslessData(usual));
  const param: Param = { name, type, description: description.trim(), ...(choices && { choices }) };
  if (choices?.length === 0)
    location.at('choices').error('choices is empty, so no value could do.');
  if (usual === undefined) return param;
  const value = convert(param, usual, location.at('default'));
  return value === undefined ? null : { ...param, default: value };
}

function typeOf(value: unknown): Param['type'] {
  if (Array.isArray(value)) return 'list';
  if (typeof value === 'number') return 'number';
  return typeof value === 'boolean' ? 'boolean' : 'string';
}

/** By type: how messages describe it, and how to read a value of it. A command line gives only text. */
const TYPES: Record<Param['type'], [string, (value: unknown) => ParamValue | undefined]> = {
  string: ['text', (value) => text.safeParse(value).data],
  boolean: ['true or false', (value) => flag.safeParse(value).data],
  number: ['a number', readNumber],
  list: ['a list, such as a,b or ["a", "b"]', readList],
};

function convert(param: Param, offered: unknown, location: SourceLocation): ParamValue | undefined {
  const { name, type, choices } = param;
  const [expected, read] = TYPES[type];
  const value = read(offered);
  const refuse = (problem: string): undefined =>
    void location.error(`the parameter ${quote(name)} ${problem}`);
  if (value === undefined) return refuse(`must be ${expected}, but is ${describeValue(offered)}.`);
  const unfit = whyNoVariable(value);
  if (unfit) return refuse(`${unfit}. Put its content in a file of the project.`);

  const isChoice = (it: unknown): boolean =>
    !choices ||
    choices.some((one) => (type === 'number' ? Number(one) === it : one === valueText(it)));
  const stranger = (Array.isArray(value) ? value : [value]).find((it) => !isChoice(it));
  if (stranger === undefined) return value;
  const shown = valueText(stranger);
  return refuse(
    `can't be ${quote(shown)}, which is not one of its choices.${suggest(shown, choices ?? [])}`,
  );
}

function readNumber(value: unknown): number | undefined {
  const data = asData(value);
  const number = typeof data === 'string' && NUMBER.test(data) ? Number(data) : data;
  return typeof number === 'number' && Number.isFinite(number) ? number : undefined;
}

function readList(value: unknown): unknown[] | undefined {
  if (Array.isArray(value)) return asLosslessData(value) as unknown[];
  const typed = isMapping(value) ? undefined : asTyped(value);
  if (typeof typed !== 'string') return undefined;
  if (!/^\s*[[{]/.test(typed)) return typed.split(',').flatMap((it) => it.trim() || []);
  try {
    const parsed: unknown = JSON.parse(typed);
    return Array.isArray(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}
