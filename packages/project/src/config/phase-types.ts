import type { GateSpec } from '@helix/model';
import { isMapping, setKey } from '../documents/values.ts';
import { builtInGate, type NamedGates, readGate, readGates } from '../gates/parse-gate.ts';
import { entriesOf, type Located } from '../schema/keys.ts';
import { overlayNamed } from '../schema/overlay.ts';
import { section } from '../schema/project-keys.ts';
import { seconds, text, word } from '../schema/scalars.ts';
import { milliseconds, type PhaseType } from './rules.ts';

export const TYPE_KEYS = {
  gates: section,
  default_gates: section,
  timeout: seconds,
  model: word,
  prompt: text,
  description: text,
};

/** The first spelling of a type. */
export function typeName(typed: string): string {
  const name = typed.trim().toLowerCase().replaceAll('_', '-');
  if (name === 'meeting') return 'consultant';
  return name === 'testing' ? 'test' : name;
}

/** The gates that a project defines. Each may build on those before it. */
export function readNamedGates(
  sections: readonly Located<unknown>[],
  inherited: NamedGates = {},
): NamedGates {
  const named: Record<string, GateSpec | null> = { ...inherited };
  for (const { value, location } of sections) {
    for (const [name, definition] of entriesOf(value, location, 'gates')) {
      const setsOptions = isMapping(definition) && builtInGate(name) !== undefined;
      const typed = setsOptions ? { type: name, ...definition } : definition;
      const gate = readGate(typed, location.at(name), named);
      setKey(named, name, gate && { ...gate, name });
    }
  }
  return named;
}

export function readPhaseTypes(
  sections: readonly Located<unknown>[],
  named: NamedGates,
  inherited: Record<string, PhaseType> = {},
): Record<string, PhaseType> {
  const types = new Map(Object.entries(inherited));
  for (const one of sections) {
    for (const [typed, overlay] of overlayNamed(TYPE_KEYS, [one], 'phase_types')) {
      const { keys } = overlay;
      const below = types.get(typeName(typed));
      const gateKeys = (['gates', 'default_gates'] as const).filter((key) => key in keys);
      const gates = gateKeys.flatMap((key) => readGates(keys[key], overlay.locationOf(key), named));
      types.set(typeName(typed), {
        gates: gateKeys.length > 0 ? gates : (below?.gates ?? []),
        timeoutMs: milliseconds(keys.timeout) ?? below?.timeoutMs ?? null,
        model: keys.model ?? below?.model ?? null,
        prompt: keys.prompt?.trim() ?? below?.prompt ?? '',
      });
    }
  }
  return Object.fromEntries(types);
}
