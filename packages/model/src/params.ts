// How parameters and the item of a `for_each` reach the work: as variables for commands, and in
// place of `{{…}}` in prompts. Nothing is ever put into a shell line.
import {
  agentWorkOf,
  type AgentWork,
  type Item,
  type Params,
  type ParamValue,
  type Phase,
} from './phase.ts';

/** A parameter as a project declares it. */
export interface Param {
  name: string;
  type: 'string' | 'number' | 'boolean' | 'list';
  description: string;
  /** Without one it is required. */
  default?: ParamValue;
  /** For a list: what each of its items may be. */
  choices?: string[];
}

export const ITEM_VARIABLE = 'HELIX_ITEM';

/** Linux refuses to start a program that has a variable of twice this size. */
const MAX_VALUE_BYTES = 64 * 1024;

const PLACEHOLDER = /\{\{ *(item|params)((?:\.[\w-]+)*) *\}\}/g;

export interface Placeholder {
  text: string;
  root: 'item' | 'params';
  /** `{{item.pins.tx}}` has `['pins', 'tx']`. */
  path: string[];
}

export function paramVariable(name: string): string {
  return `HELIX_PARAM_${name.toUpperCase().replaceAll('-', '_')}`;
}

/** Text as it is, and anything else as JSON. */
export function valueText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Why no command could be given this value. Null if one can. */
export function whyNoVariable(value: unknown): string | null {
  const text = valueText(value);
  if (text.includes('\0')) return 'has a NUL character';
  const isLarge = new TextEncoder().encode(text).length > MAX_VALUE_BYTES;
  return isLarge ? `is larger than the limit of ${MAX_VALUE_BYTES / 1024} KiB` : null;
}

/** Whether any text inside a JSON value has this variable's name as a whole word. */
export function namesVariable(value: unknown, variable: string): boolean {
  if (typeof value === 'string') return new RegExp(`\\b${variable}\\b`).test(value);
  if (typeof value !== 'object' || value === null) return false;
  return Object.values(value).some((it) => namesVariable(it, variable));
}

/** The variables of a task. An agent gets fewer than a command, so that fewer changes redo its work. */
export function valueVariables(phase: Phase, isWork: boolean): Record<string, string> {
  const { params = {} } = isWork && phase.work?.kind === 'agent' ? phase.work : phase;
  return {
    ...Object.fromEntries(
      Object.entries(params).map(([name, value]) => [paramVariable(name), valueText(value)]),
    ),
    ...(phase.item && { [ITEM_VARIABLE]: valueText(phase.item.value) }),
  };
}

export function placeholdersIn(text: string): Placeholder[] {
  return [...text.matchAll(PLACEHOLDER)].map(([whole, root = '', path = '']) =>
    placeholderOf(whole, root, path),
  );
}

/** One pass, so that nothing inside a value is taken for a placeholder. One with no value stays. */
export function fillPlaceholders(text: string, params: Params | undefined, item?: Item): string {
  return text.replace(PLACEHOLDER, (whole, root: string, path: string) => {
    const value = placeholderValue(placeholderOf(whole, root, path), params, item);
    return value === undefined ? whole : valueText(value);
  });
}

export function placeholderValue(
  { root, path }: Placeholder,
  params: Params | undefined,
  item: Item | undefined,
): unknown {
  if (root === 'params' && path.length !== 1) return undefined;
  let found: unknown = root === 'item' ? item?.value : params;
  for (const key of path) {
    if (typeof found !== 'object' || found === null || !Object.hasOwn(found, key)) return undefined;
    found = (found as Record<string, unknown>)[key];
  }
  return found;
}

/** The phase's instructions as its agent reads them. Empty if it has no agent. */
export function instructionsOf(phase: Phase): string {
  const work: AgentWork | null = agentWorkOf(phase);
  return work ? fillPlaceholders(work.instructions, work.params, phase.item) : '';
}

function placeholderOf(text: string, root: string, path: string): Placeholder {
  return { text, root: root as Placeholder['root'], path: path.split('.').slice(1) };
}
