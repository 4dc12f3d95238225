// Reads the phases of an opened project, and finds the other files that its job needs.
import path from 'node:path';
import { agentWorkOf } from '@helix/model';
import { findRepoSource } from '../features/repository/source.ts';
import type { ProjectFolder } from '../folder/project-folder.ts';
import type { TreeFile } from '../freezer.ts';
import { readPhases } from '../phases/read-phases.ts';
import type { OpenedProject, ProjectDraft } from '../phases/scope.ts';
import { findSetupFiles, readSetup } from './setup-files.ts';

/** Problems go to the list of the project's folder. */
export function readProject(
  { definition, scope }: OpenedProject,
  repoOverride?: string,
): ProjectDraft {
  const { settings, repoSettings } = definition;
  const { files } = scope;
  const { folder } = files;
  const phases = readPhases(definition.phases, scope, settings);
  const repoSource = findRepoSource(settings, folder.root, repoOverride);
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
      .locationOf(file)
      .warn("the checks in this file don't run. Move them to the gates of their phases.");
  }
}
