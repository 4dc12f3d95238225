// A phase that runs another project: one in `sub-projects/`, or one that plans itself.
import type { ProjectSettings } from '../../config/definition.ts';
import { tighterBudget } from '../../config/rules.ts';
import { quote } from '../../documents/problem.ts';
import { findSubProject } from '../../folder/own-files.ts';
import type { PhaseFolders } from '../../folder/phase-folders.ts';
import type { ProjectFolder } from '../../folder/project-folder.ts';
import type { RawPhase } from '../../phases/raw-phase.ts';
import type { Feature, PhaseDraft, Scope } from '../../phases/scope.ts';
import { keysOf, located } from '../../schema/keys.ts';
import { handedDown } from '../params/params.ts';
import { addContext, inheritContext } from './context.ts';
import { SUB_PROJECT_KEYS } from './keys.ts';
import { addOwnPlanner, subProjectKey } from './self-planning.ts';

const WORK_KEYS = [
  'run',
  'steps',
  'demo',
  'tools',
  'bench',
  'benches',
  'ssh',
  'pre_check',
] as const;

export const subProjects: Feature = {
  projectKeys: SUB_PROJECT_KEYS,
  hints: {
    inherit_context: "Files of the parent project, which arrive in a sub-project's input/context/.",
  },
  addPhases: trailingPhases,
  expand(draft, { folders, scope }) {
    if (draft.phase.type === 'sub-project') openSubProject(draft, folders, scope);
    else addContext(draft, scope);
    if (draft.phase.plansItself) addOwnPlanner(draft, scope);
  },
};

/** Phases for the listed sub-projects that have a folder and no phase. They run after all others. */
function trailingPhases(
  raws: readonly RawPhase[],
  settings: ProjectSettings,
  { files }: Scope,
): RawPhase[] {
  const names = keysOf(settings, SUB_PROJECT_KEYS).sub_projects;
  const listed = located(names, settings.locationOf('sub_projects'));
  const types = new Map(raws.map(({ id, type }) => [id, type]));
  const trailing = new Map<string, RawPhase>();
  for (const { value: keys, location } of listed) {
    const { id } = keys;
    const type = types.get(id);
    if (type === 'sub-project') continue;
    if (!findSubProject(files.folder, id)) {
      location.warn(
        `sub-project ${quote(id)} has no folder sub-projects/${id} with a phases.yaml.`,
      );
    } else if (type !== undefined) {
      const advice = 'Give that phase "type: sub-project".';
      location.warn(`sub-projects/${id} does not run, since a phase has its id. ${advice}`);
    } else
      trailing.set(id, { id, type: 'sub-project', keys, written: keys, location, trails: true });
  }
  return [...trailing.values()];
}

/** Makes a sub-project's phases the draft's children, or marks it as one that plans itself. */
function openSubProject(draft: PhaseDraft, folders: PhaseFolders, scope: Scope): void {
  const { raw, phase } = draft;
  const { id, keys, location } = raw;
  for (const key of WORK_KEYS.filter((name) => name in keys)) {
    location
      .key(key)
      .error(`a sub-project's own phases do its work, so ${key} belongs on one of them.`);
  }
  const { subProjectDepth } = scope.files.folder.limits;
  if (Math.floor(scope.project.split('/').length / 2) >= subProjectDepth) {
    const advice = 'List its phases here, or raise limits.sub_project_depth in helix.yaml.';
    location.error(
      `sub-projects are nested deeper than the limit of ${subProjectDepth}. ${advice}`,
    );
    return;
  }
  phase.merge = 'gather';
  if (raw.trails) phase.trails = true;
  const folder = scope.subProjects && findSubProject(scope.subProjects, id);
  if (folder) readFolder(draft, folder, folders, scope);
  else if ((keys.description ?? keys.prompt)?.trim()) phase.plansItself = true;
  else {
    location.error(
      `sub-project ${quote(id)} has no sub-projects/${id}/phases.yaml. Write one, or give it a ` +
        'description from which it can plan itself.',
    );
  }
}

function readFolder(
  draft: PhaseDraft,
  folder: ProjectFolder,
  folders: PhaseFolders,
  scope: Scope,
): void {
  const { raw, phase } = draft;
  const position = { prefix: `${phase.id}/`, project: subProjectKey(scope.project, raw.id) };
  const request = raw.keys.description?.trim() || scope.rules.request;
  const budget = tighterBudget(scope.rules.budget, phase.budget);
  const parent = { ...scope, rules: { ...scope.rules, request, budget } };
  const opened = scope.loader.openProject(folder, position, parent, handedDown(raw, scope));
  if (!opened) return;

  const { settings } = opened.definition;
  if (settings.keys.repo) {
    const location = settings.locationOf('repo');
    if (scope.rules.inRepo) location.warn("this repo is ignored: the parent's job has its own.");
    else
      location.error('a job works on one repository. Set repo in the parent, or run this alone.');
  }
  opened.scope.context = inheritContext(opened, draft, folders, scope);
  const project = scope.loader.readProject(opened);
  phase.budget = tighterBudget(phase.budget, settings.keys.budget ?? null);
  draft.children = project.phases;
  draft.subProject = project;
}
