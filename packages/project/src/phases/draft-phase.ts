import type { GateSpec, InputRule, Phase } from '@helix/model';
import { quote } from '../documents/problem.ts';
import { asData, getKey } from '../documents/values.ts';
import { parseDuration } from '../duration.ts';
import type { PhaseFolders } from '../folder/phase-folders.ts';
import type { TreeFile } from '../freezer.ts';
import { TREE_GATES } from '../gates/names.ts';
import { readGates, withOutputNames } from '../gates/parse-gate.ts';
import { suggest } from '../nearest.ts';
import { milliseconds, type PhaseType, type Rules } from '../rules/rules.ts';
import { type Placed, placed } from '../schema/keys.ts';
import { GATE_KEYS } from '../schema/phase-keys.ts';
import type { Entry } from './entry.ts';
import { readEscalation } from './escalation.ts';
import { outputGlobs, readInputs } from './inputs.ts';
import type { Draft, Scope } from './scope.ts';
import { readBenchRequest, readWork } from './work.ts';

export const AGENT_RETRIES = 2;
export const DEFAULT_TIMEOUT_MS = 60 * 60_000;

/** A phase on its own: `dependsOn` and `rework` are left for the graph to fill in. */
export interface Member extends Draft {
  entry: Entry;
  /** The phases whose output it names. */
  sources: Placed<InputRule>[];
}

export function draftPhase(entry: Entry, folders: PhaseFolders, scope: Scope): Member {
  const { id, type, keys, place } = entry;
  const { rules, prefix } = scope;
  const defaults = findType(entry, rules);
  const { folder, exists } = folders.folderOf(id, place);
  const inputs = readInputs(entry, exists ? ownFiles(folder, scope) : [], folders, scope);
  const work = readWork(entry, folder, inputs.files, scope);
  const gates = gatesOf(entry, defaults, rules);
  const byAgent = work?.kind === 'agent';
  const seesTree = byAgent || type !== null;
  const usualInputs: Phase['receives'] = seesTree ? 'ancestors' : 'dependencies';
  const phase: Draft['phase'] = {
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
    outputs: outputGlobs(placed(keys.output, place.at('output', 'files')), id),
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
    escalation: readEscalation(entry, work, rules),
    rework: null,
    budget: keys.budget ?? null,
    estimateMs: readEstimate(entry),
    env: keys.env ?? {},
    secrets: keys.secrets ?? [],
    bench: readBenchRequest(entry),
    demo: keys.demo ?? null,
    cache: keys.cache ?? true,
  };
  const uses = keys.uses
    ? scope.files.usedBy(placed(keys.uses, place.at('uses')))
    : scope.files.shared;
  return { entry, phase, sources: inputs.rules, files: [...inputs.files.values()], uses };
}

function findType({ type, place }: Entry, { types }: Rules): PhaseType | undefined {
  if (type === null) return undefined;
  const found = getKey(types, type);
  if (!found) {
    const advice = suggest(type, Object.keys(types));
    place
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

/** Gates under several spellings all count: a check is never dropped. */
function gatesOf(
  { id, keys, place }: Entry,
  defaults: PhaseType | undefined,
  rules: Rules,
): GateSpec[] {
  const given = GATE_KEYS.filter((key) => key in keys);
  const gates = given.flatMap((key) => readGates(keys[key], place.at(key), rules.gates));
  const at = place.at(given[0] ?? 'type');
  return (given.length > 0 ? gates : (defaults?.gates ?? [])).map((gate) =>
    withOutputNames(gate, at, id),
  );
}

/** It is only a hint, and older plans have such estimates as "2-3 days". */
function readEstimate({ keys, place }: Entry): number | null {
  if (keys.estimated_duration === undefined) return null;
  const estimate = parseDuration(asData(keys.estimated_duration));
  if (estimate === null) {
    place
      .at('estimated_duration')
      .warn('estimated_duration is not a time such as 20m, and is ignored.');
  }
  return estimate;
}
