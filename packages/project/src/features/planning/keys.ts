// The keys with which a phase becomes a planner, and limits its plan.
import * as z from 'zod';
import { asLosslessData, isMapping } from '../../documents/values.ts';
import type { RawPhase } from '../../phases/raw-phase.ts';
import { bench, ssh } from '../../schema/bench-keys.ts';
import { list, mapping, words } from '../../schema/collections.ts';
import { type Keys, keysOf } from '../../schema/keys.ts';
import { secret } from '../../schema/phase-keys.ts';
import { count, flag } from '../../schema/scalars.ts';

const template = z.preprocess(
  asLosslessData,
  z.custom<Record<string, unknown>>(isMapping, { error: 'must be a mapping of keys of a phase' }),
);

const grants = mapping({
  agents: words.optional(),
  models: words.optional(),
  secrets: list(secret).optional(),
  tools: words.optional(),
  bench: bench.optional(),
  ssh: ssh.optional(),
});

export const PLANNER_KEYS = {
  generates_phases: flag,
  max_phases: count(1),
  dynamic_phase_template: template,
  grants,
};

export function plannerKeys(raw: RawPhase): Keys<typeof PLANNER_KEYS> {
  return keysOf(raw, PLANNER_KEYS);
}
