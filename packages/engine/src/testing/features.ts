// The features as the engine meets them. Their code is the real one, short of the project's index.
import { itemCopies } from '../../../project/src/features/for-each/items.ts';
import { compilePhases } from '../../../project/src/features/registry.ts';

export { ownCondition } from '../../../project/src/features/conditions/conditions.ts';
export { compilePhases };

export const rivals = (count, pick = 'first') => ({
  agents: Array.from({ length: count }, (_, at) => ({
    key: `c${at + 1}`,
    agent: 'main',
    model: null,
  })),
  pick,
});

export const isOpening = ({ kind, phase }) => kind === 'merge' && phase.merge === phase.opening;

/** What a gate-runner answers to the opening of a phase whose condition holds. */
export function opened({ phase: { original } }) {
  const items = original.forEach && itemCopies(original, original.forEach.items);
  return { kind: 'opened', children: items && compilePhases(items) };
}
