// Gives one phase its defaults, work, inputs and gates.
import type { GateSpec, Phase } from '@helix/model';
import { milliseconds, type PhaseType, type Rules } from '../config/rules.ts';
import { suggest } from '../documents/did-you-mean.ts';
import { quote } from '../documents/problem.ts';
import type { SourceLocation } from '../documents/source-location.ts';
import { asData, getKey } from '../documents/values.ts';
import { parseDuration } from '../duration.ts';
import type { PhaseFolders } from '../folder/phase-folders.ts';
import type { TreeFile } from '../freezer.ts';
import { readGate, TREE_GATES, withOutputNames } from '../gates/parse-gate.ts';
import { located } from '../schema/keys.ts';
import { readEscalation } from './agents.ts';
import { outputGlobs, readInputs } from './inputs.ts';
import type { RawPhase } from './raw-phase.ts';
import type { PhaseDraft, Scope, UnfrozenPhase } from './scope.ts';
import { checkBenchKeys, readBenchRequest } from './bench-request.ts';
import { readWork } from './work.ts';

export const AGENT_RETRIES = 2;
export const DEFAULT_TIMEOUT_MS = 60 * 60_000;

export function draftPhase(raw: RawPhase, folders: PhaseFolders, scope: Scope): PhaseDraft {
  const { id, type, keys, location } = raw;
  const { rules, prefix } = scope;
  const defaults = findType(raw, rules);
  const { folder, exists } = folders.folderOf(id, location);
  const inputs = readInputs(raw, exists ? ownFiles(folder, scope) : [], folders, scope);
  const work = readWork(raw, folder, inputs.files, scope);
  checkBenchKeys(raw);
  const gates = gatesOf(raw, defaults, rules);
  const byAgent = work?.kind === 'agent';
  const seesTree = byAgent || type !== null;
  const usualInputs: Phase['receives'] = seesTree ? 'ancestors' : 'dependencies';
  const phase: UnfrozenPhase['phase'] = {
    id: prefix + id,
    name: keys.name?.trim() ? keys.name.trim() : id,
    type,
    project: scope.project,
    folder,
    dependsOn: [],
    children: [],
    work,
    merge: null,
    receives: 'input_from' in keys ? 'nothing' : usualInputs,
    inputRules: inputs.rules.map(({ value }) => ({ ...value, phase: prefix + value.phase })),
    outputs: outputGlobs(located(keys.output, location.at('output', 'files')), id),
    gates,
    checksTree: seesTree || gates.some((gate) => TREE_GATES.has(gate.type)),
    generates: null,
    requiresApproval: type === 'approval' || (keys.requires_approval ?? false),
    optional: keys.optional ?? false,
    maxRetries: keys.max_retries ?? rules.defaults.maxRetries ?? (byAgent ? AGENT_RETRIES : 0),
    timeoutMs:
      milliseconds(keys.timeout) ??
      defaults?.timeoutMs ??
      rules.defaults.timeoutMs ??
      DEFAULT_TIMEOUT_MS,
    escalation: readEscalation(raw, work, rules),
    rework: null,
    budget: keys.budget ?? null,
    estimateMs: readEstimate(raw),
    env: keys.env ?? {},
    secrets: keys.secrets ?? [],
    ...(keys.sandbox !== undefined && { sandbox: keys.sandbox }),
    bench: readBenchRequest(raw),
    demo: keys.demo ?? null,
    cache: keys.cache ?? true,
  };
  const uses = keys.uses
    ? scope.files.usedBy(located(keys.uses, location.at('uses')))
    : scope.files.shared;
  return { raw, phase, sources: inputs.rules, files: [...inputs.files.values()], uses };
}

function findType({ type, location }: RawPhase, { types }: Rules): PhaseType | undefined {
  if (type === null) return undefined;
  const found = getKey(types, type);
  if (!found) {
    const advice = suggest(type, Object.keys(types));
    location
      .at('type')
      .warn(`the type ${quote(type)} is not known, so it has no default gates.${advice}`);
  }
  return found;
}

function ownFiles(folder: string, { files }: Scope): TreeFile[] {
  return files
    .ofPhase(folder)
    .map(({ path, source }) => ({ path: path.slice(folder.length + 1), source }));
}

function gatesOf(raw: RawPhase, defaults: PhaseType | undefined, rules: Rules): GateSpec[] {
  const gates = raw.keys.gates ? ownGates(raw, rules) : (defaults?.gates ?? []);
  return gates.map((gate) => withOutputNames(gate, gatesLocation(raw), raw.id));
}

/** The gates that the phase itself names, without those that have errors. */
export function ownGates({ keys }: RawPhase, rules: Rules): GateSpec[] {
  return (keys.gates?.value ?? []).flatMap(
    (it) => readGate(it.value, it.location, rules.gates) ?? [],
  );
}

/** Where its gates are written, or else the type that gives it some. */
export function gatesLocation({ keys, location }: RawPhase): SourceLocation {
  return keys.gates?.location ?? location.at('type');
}

/** It is only a hint, and older plans have such estimates as "2-3 days". */
function readEstimate({ keys, location }: RawPhase): number | null {
  if (keys.estimated_duration === undefined) return null;
  const estimate = parseDuration(asData(keys.estimated_duration));
  if (estimate === null) {
    location
      .at('estimated_duration')
      .warn('estimated_duration is not a time such as 20m, and is ignored.');
  }
  return estimate;
}
