// `when`: a command that decides whether a phase runs. A gate-runner asks it, as the phase's opening.
import { ITEM_VARIABLE, namesVariable, type Phase } from '@helix/model';
import { isBlank } from '../../documents/values.ts';
import type { Feature } from '../../phases/scope.ts';
import { keysOf } from '../../schema/keys.ts';
import { word } from '../../schema/scalars.ts';

const KEYS = { when: word };

export const conditions: Feature = {
  phaseKeys: KEYS,
  hints: { when: 'A shell command: 0 runs the phase, 1 skips it, and anything else fails it.' },
  expand({ raw, phase }) {
    const { when } = keysOf(raw, KEYS);
    if ('when' in raw.written && isBlank(raw.written.when)) {
      raw.location.key('when').error('when is empty. Give it a command, or remove it.');
    }
    if (when === undefined) return;
    // `test {{params.x}} = y` would be false for every value, and skip the phase without a word.
    if (/\{\{ *(item|params)\b/.test(when)) {
      raw.location
        .at('when')
        .error(
          '{{…}} is replaced only in prompts. Use "$HELIX_PARAM_<NAME>" or "$HELIX_ITEM" here.',
        );
    }
    phase.when = when;
  },
  compile: (phase) => (phase.when === undefined ? phase : { ...phase, opening: 'condition' }),
};

/** A condition that names the item is asked about each item, and any other once for the phase. */
export function ownCondition({ when, forEach }: Phase): string | undefined {
  return forEach && namesVariable(when, ITEM_VARIABLE) ? undefined : when;
}
