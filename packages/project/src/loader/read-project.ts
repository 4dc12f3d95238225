import path from 'node:path';
import { agentWorkOf } from '@helix/model';
import type { ProjectFolder } from '../folder/project-folder.ts';
import type { Skills } from '../folder/skills.ts';
import type { TreeFile } from '../freezer.ts';
import { readPhases } from '../phases/read-phases.ts';
import type { Draft, Scope } from '../phases/scope.ts';
import type { RepoSettings } from '../repo-settings/file.ts';
import { placed } from '../schema/keys.ts';
import type { ProjectSettings } from './definition.ts';
import type { OpenedProject, Overrides } from './open-project.ts';
import { findRepoSource } from './repo.ts';
import { findSetupFiles, readSetup, type SetupKeys } from './setup-files.ts';

/** A project that has been read and checked, with nothing stored yet. */
export interface ProjectDraft {
  name: string;
  settings: ProjectSettings;
  repoSettings: RepoSettings | undefined;
  scope: Scope;
  phases: Draft[];
  /** Whether a phase of it will write a plan. */
  plans: boolean;
  skills: Skills;
  setup: SetupKeys | null;
  setupFiles: TreeFile[];
  repoSource: string | null;
}

/** Problems go to the list of the project's folder. */
export function readProject(
  { definition, scope }: OpenedProject,
  options: Overrides,
): ProjectDraft {
  const { settings, repoSettings } = definition;
  const { files } = scope;
  const { folder } = files;
  const listed = placed(settings.keys.sub_projects, settings.placeOf('sub_projects'));
  const phases = readPhases(definition.phases, scope, listed);
  const repoSource = findRepoSource(settings, folder.root, options.repo);
  // A glob may also be about the repository's files, which are known once it is frozen.
  if (repoSource === null) files.warnOfUnusedHiddenGlobs();
  warnOfIdleFiles(folder);
  const plans = phases.some(({ phase }) => phase.generates !== null || phase.plansItself);
  const hasAgent = plans || phases.some(({ phase }) => agentWorkOf(phase) !== null);
  const setup = readSetup(settings, repoSettings);
  return {
    name: settings.keys.name ?? path.basename(folder.root),
    settings,
    repoSettings,
    scope,
    phases,
    plans,
    skills: hasAgent ? scope.skills() : new Map<string, TreeFile[]>(),
    setup,
    setupFiles: findSetupFiles(setup?.copy ?? [], files, repoSource),
    repoSource,
  };
}

function warnOfIdleFiles(folder: ProjectFolder): void {
  for (const file of ['quality-gates.yaml', 'quality-gates.yml', 'config/quality-gates.yaml']) {
    if (folder.find(file) === 'missing') continue;
    folder
      .placeOf(file)
      .warn("the checks in this file don't run. Move them to the gates of their phases.");
  }
}
