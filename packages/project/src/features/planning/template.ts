// A planner's `dynamic_phase_template`: the defaults of every phase that its plan has.
import type { GateSpec } from '@helix/model';
import { checkAgentName } from '../../config/agents.ts';
import type { SourceLocation } from '../../documents/source-location.ts';
import type { Mapping } from '../../documents/values.ts';
import { ownGates } from '../../phases/draft-phase.ts';
import { type RawPhase, readPhaseKeys } from '../../phases/raw-phase.ts';
import type { PhaseDraft, Scope } from '../../phases/scope.ts';

/** A phase of a plan as the plan asks for it, and as the project alone would have it. */
export interface Proposal {
  /** With only the plan's own keys. */
  raw: RawPhase;
  template: RawPhase;
  asked: PhaseDraft['phase'];
  usual: PhaseDraft['phase'];
  /** The gates that the plan itself adds. */
  added: GateSpec[];
  /** Those of them that the project does not define, and whose options are thus the plan's. */
  invented: GateSpec[];
}

/** A `dynamic_phase_template` as a phase that has no id of its own. */
export function readTemplate(
  written: Mapping,
  location: SourceLocation,
  { loader }: Scope,
): RawPhase {
  const { type, keys } = readPhaseKeys(
    loader.phaseShape,
    written,
    location,
    'dynamic_phase_template',
  );
  return { id: '', type, keys, written, location };
}

/** Its mistakes are the user's, so they are found before a planner can be blamed for them. */
export function checkTemplate(written: Mapping, location: SourceLocation, scope: Scope): RawPhase {
  const { rules } = scope;
  const template = readTemplate(written, location, scope);
  const { keys } = template;
  if (keys.agent !== undefined) checkAgentName(keys.agent, rules.agents, location.at('agent'));
  ownGates(template, rules);
  return template;
}

/** The phase with the template's keys where it has none. */
export function withTemplate(raw: RawPhase, template: RawPhase): RawPhase {
  // These do no work of their own, which is what a template describes.
  if (raw.type === 'sub-project' || raw.type === 'approval') return raw;
  return {
    ...raw,
    type: raw.type ?? template.type,
    keys: { ...template.keys, ...raw.keys },
    written: { ...template.written, ...raw.written },
  };
}
