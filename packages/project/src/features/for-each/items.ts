// What a phase with `for_each` runs as: an opening that lists its items, a copy for each, and a merge.
import {
  type ForEach,
  type GateSpec,
  ITEM_VARIABLE,
  namesVariable,
  paramVariable,
  type Phase,
} from '@helix/model';
import { ownCondition } from '../conditions/conditions.ts';
import { copyIds, copyOf, labelOf, parentOfCopies } from '../copies.ts';

export function parentOfItems(phase: Phase): Phase {
  // It is the items that are optional. A job that drops those which have passed is no success.
  return { ...parentOfCopies(phase, 'each'), opening: 'list', optional: false };
}

/**
 * One copy for each item. Its id comes from the item and not from its place, and it does not see
 * the list, so `--resume` finds its result whatever happens to the other items.
 */
export function itemCopies(
  { forEach, when, ...phase }: Phase & { forEach: ForEach },
  values: readonly unknown[],
  sees?: Phase['sees'],
): Phase[] {
  const isForItems = ownCondition({ ...phase, forEach, when }) === undefined;
  const template = withoutParam({ ...phase, ...(isForItems && when && { when }) }, forEach.param);
  const ids = copyIds(phase.id, values);
  return ids.map((id, index) => {
    const item = { value: values[index] };
    return {
      ...copyOf(template, id, { item, ...(sees && { sees: { ...phase.sees, ...sees } }) }),
      name: `${phase.name}: ${labelOf(item.value)}`,
      dependsOn: forEach.sequential ? ids.slice(Math.max(index - 1, 0), index) : [],
    };
  });
}

/** A repository's tests need no item, unless their command names it. Any other command may read it. */
export function isSameForAllItems(gate: GateSpec): boolean {
  return gate.type === 'tests_pass' && !namesVariable(gate, ITEM_VARIABLE);
}

/** An item sees the parameter that lists it only if its phase asks for that by name. */
function withoutParam(phase: Phase, name: string | undefined): Phase {
  const { params, children: _children, ...own } = phase;
  if (name === undefined || !params || namesVariable(own, paramVariable(name))) return phase;
  const others = Object.entries(params).filter(([key]) => key !== name);
  return { ...phase, params: others.length > 0 ? Object.fromEntries(others) : undefined };
}
