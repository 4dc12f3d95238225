// Turns a list of phases into drafts. It names no feature: each takes part through its hooks.
import type { ProjectSettings } from '../config/definition.ts';
import { PhaseFolders } from '../folder/phase-folders.ts';
import type { Located } from '../schema/keys.ts';
import { modelErrors } from './agents.ts';
import { linkDependencies, Siblings } from './dependencies.ts';
import { draftPhase } from './draft-phase.ts';
import { type RawPhase, readRawPhases } from './raw-phase.ts';
import { linkRework } from './rework.ts';
import {
  type PhaseDraft,
  type PhaseList,
  type Scope,
  type UnfrozenPhase,
  workingPhaseOf,
} from './scope.ts';

/** Reads the list in file order, and reports all that is wrong with it. A plan has no `settings`. */
export function readPhases(
  source: Located<unknown>,
  scope: Scope,
  settings?: ProjectSettings,
): UnfrozenPhase[] {
  const { features, phaseShape } = scope.loader;
  const written = readRawPhases(source, phaseShape, scope.files.folder.limits);
  const added = settings
    ? features.flatMap((it) => it.addPhases?.(written, settings, scope) ?? [])
    : [];
  const raws = [...written, ...added];
  const list = { scope, folders: foldersOf(raws, scope), location: source.location };

  const drafts = raws.map((raw) => {
    const draft = draftOf(raw, list);
    list.folders.declare(raw.id, draft.phase.outputs);
    return draft;
  });
  for (const feature of features) for (const draft of drafts) feature.expand?.(draft, list);

  const siblings = new Siblings(drafts);
  const { graph, order } = linkDependencies(drafts, siblings, scope.planLimits?.earlier);
  linkRework(drafts, siblings, graph, order);
  for (const feature of features) feature.link?.(drafts, graph, list);
  for (const feature of features) for (const draft of drafts) feature.finish?.(draft, list);

  checkModels(drafts, scope);
  return drafts.map(({ raw: _raw, sources: _sources, ...unfrozen }) => unfrozen);
}

/** A plan's phases have no folders of the user's files. */
function foldersOf(raws: readonly RawPhase[], { planLimits, files }: Scope): PhaseFolders {
  const ids = raws.map(({ id }) => id);
  return planLimits
    ? new PhaseFolders(null, [...ids, ...Object.keys(planLimits.earlier)], planLimits.folderPrefix)
    : new PhaseFolders(files.folder, ids);
}

function draftOf(raw: RawPhase, list: PhaseList): PhaseDraft {
  for (const feature of list.scope.loader.features) {
    const draft = feature.draft?.(raw, list);
    if (draft) return draft;
  }
  return draftPhase(raw, list.folders, list.scope);
}

/** Many phases share an agent, so what it lacks is reported once. */
function checkModels(drafts: readonly PhaseDraft[], { rules }: Scope): void {
  const reported = new Set<string>();
  for (const draft of drafts) {
    for (const message of modelErrors(workingPhaseOf(draft), rules)) {
      if (!reported.has(message)) draft.raw.location.at('agent').error(message);
      reported.add(message);
    }
  }
}
