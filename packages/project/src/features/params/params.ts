// Which parameters each phase sees. A phase is redone when one of those changes, so it is given no
// other: what it can't see can't make its result stale.
import {
  fillPlaceholders,
  namesVariable,
  type Params,
  paramVariable,
  placeholdersIn,
  placeholderValue,
} from '@helix/model';
import { suggest } from '../../documents/did-you-mean.ts';
import { quote } from '../../documents/problem.ts';
import { getKey, isMapping } from '../../documents/values.ts';
import type { RawPhase } from '../../phases/raw-phase.ts';
import { type Feature, type PhaseDraft, type Scope, workingPhaseOf } from '../../phases/scope.ts';
import { check } from '../../schema/check.ts';
import { words } from '../../schema/collections.ts';
import { entriesOf, keysOf, located } from '../../schema/keys.ts';
import { section } from '../../schema/project-keys.ts';
import type { ParamSource } from '../../config/params.ts';

export const PARAMS_KEY = { params: section };

export const params: Feature = {
  projectKeys: PARAMS_KEY,
  phaseKeys: PARAMS_KEY,
  hints: {
    params:
      "A project's parameters. On a phase: those that it gets, or the values for a sub-project.",
  },
  expand(draft, { scope }) {
    const all = scope.rules.params ?? {};
    const listed = listedParams(draft.raw, all);
    const visible = listed ? only(all, (name) => listed.includes(name)) : scope.rules.params;
    const phase = workingPhaseOf(draft);
    if (visible) draft.phase.params = phase.params = visible;
    if (phase.work?.kind !== 'agent') return;

    const named = namedInPrompt(draft, phase.work.instructions, all);
    const agents = Object.values(scope.rules.agents);
    const { work, gates, demo, bench } = phase;
    const seen = only(all, (name) => {
      if (named.includes(name) || listed?.includes(name)) return true;
      // An agent may run its gates itself, and its own command may want a value.
      return (
        !listed &&
        namesVariable([work.instructions, gates, demo, bench, agents], paramVariable(name))
      );
    });
    if (seen) phase.work = { ...work, params: seen };
  },
};

/** The values that a phase of type `sub-project` hands to its project. */
export function handedDown(raw: RawPhase, { rules }: Scope): ParamSource {
  const location = raw.location.at('params');
  const entries = entriesOf(keysOf(raw, PARAMS_KEY).params, location, 'params of a sub-project');
  const given = entries.map(([name, value]): [string, unknown] => {
    if (typeof value !== 'string') return [name, value];
    const placeholders = placeholdersIn(value);
    for (const it of placeholders) {
      if (placeholderValue(it, rules.params, undefined) !== undefined) continue;
      const advice =
        it.root === 'item'
          ? " The sub-project's phases get the item themselves, as {{item}} and HELIX_ITEM."
          : suggest(it.path.join('.'), Object.keys(rules.params ?? {}));
      location.at(name).error(`${it.text} is not a parameter of this project.${advice}`);
    }
    const [whole] = placeholders.filter(({ text }) => text === value);
    // A placeholder that stands alone keeps its type.
    return [
      name,
      whole
        ? placeholderValue(whole, rules.params, undefined)
        : fillPlaceholders(value, rules.params),
    ];
  });
  return {
    given: { value: Object.fromEntries(given), location },
    inherited: rules.params,
    howToGive: (name) =>
      `Give it to the parent's phase ${quote(raw.id)}, as in "params: {${name}: VALUE}".`,
  };
}

/** The names in a phase's own `params`. Null if it has no such list, and so gets all. */
function listedParams(raw: RawPhase, all: Params): string[] | null {
  const { params: written } = keysOf(raw, PARAMS_KEY);
  if (written === undefined || raw.type === 'sub-project') return null;
  const location = raw.location.at('params');
  if (isMapping(written)) {
    location.error(
      'only a sub-project takes values here. Declare parameters at the top of the file, and list ' +
        'those that this phase gets, as in "params: [board]".',
    );
    return null;
  }
  const names = check(words, written, location, 'params');
  for (const { value, location: at } of located(names, location)) {
    if (getKey(all, value) !== undefined) continue;
    at.error(`the project has no parameter ${quote(value)}.${suggest(value, Object.keys(all))}`);
  }
  return names ?? null;
}

function namedInPrompt({ raw }: PhaseDraft, instructions: string, all: Params): string[] {
  const names = Object.keys(all);
  return placeholdersIn(instructions).flatMap(({ text, root, path }) => {
    const name = path.join('.');
    if (root !== 'params' || names.length === 0) return [];
    if (names.includes(name)) return [name];
    raw.location
      .at('prompt')
      .warn(`${text} is no parameter, and stays as it is.${suggest(name, names)}`);
    return [];
  });
}

function only(all: Params, isWanted: (name: string) => boolean): Params | undefined {
  const wanted = Object.entries(all).filter(([name]) => isWanted(name));
  return wanted.length > 0 ? Object.fromEntries(wanted) : undefined;
}
