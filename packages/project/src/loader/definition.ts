import type { ProjectFolder } from '../folder/project-folder.ts';
import type { RepoSettings } from '../repo-settings/file.ts';
import { Overlay } from '../rules/overlay.ts';
import { type Keys, type Placed, readKeys } from '../schema/keys.ts';
import { CONFIG_KEYS, PROJECT_KEYS, section } from '../schema/project-keys.ts';

export type ProjectSettings = Overlay<typeof PROJECT_KEYS>;

/** What `phases.yaml` and `project.yaml` say. */
export interface Definition {
  /** With the keys of `project` and `config` at the top level. */
  settings: ProjectSettings;
  /** Each file's top level, for the sections that are laid over `config/`. */
  layers: Placed<Record<string, unknown>>[];
  phases: Placed<unknown>;
  /** What lies under `settings`. Only the project that a job is made of has it. */
  repoSettings?: RepoSettings;
}

const PHASES_FILE_KEYS = { phases: section, ...PROJECT_KEYS };

/** Null if a file is missing or can't be parsed: any further problem would be a guess. */
export function readDefinition(folder: ProjectFolder): Definition | null {
  const phasesFile = folder.readYaml('phases');
  const projectFile = folder.readYaml('project');
  if (!phasesFile) {
    const advice = 'Name the folder of a project, or make one with "helix project create NAME".';
    folder.placeOf('phases.yaml').error(`there is no such file in ${folder.root}. ${advice}`);
  }
  if (phasesFile?.value === undefined) return null;
  const definition = define(phasesFile, projectFile);
  return projectFile && projectFile.value === undefined ? null : definition;
}

export function define(
  phasesFile: Placed<unknown>,
  projectFile: Placed<unknown> | null,
): Definition {
  const isBareList = Array.isArray(phasesFile.value);
  const { place } = phasesFile;
  const { phases, ...top } = isBareList
    ? { phases: phasesFile.value }
    : readKeys(PHASES_FILE_KEYS, phasesFile.value, place, 'this file');
  const layers: Placed<Keys<typeof PROJECT_KEYS>>[] = [{ value: top, place }];
  if (projectFile) {
    const value = readKeys(PROJECT_KEYS, projectFile.value, projectFile.place, 'this file');
    layers.push({ value, place: projectFile.place });
  }
  const settings = new Overlay(PROJECT_KEYS, (projectFile ?? phasesFile).place);
  for (const layer of layers) addLayer(settings, layer);
  return { settings, layers, phases: { value: phases, place: place.at('phases') } };
}

/** Fills in from the repository those of these keys that the project leaves open. */
export function addRepoDefaults(
  { settings }: Definition,
  repoSettings: RepoSettings,
  names: readonly (keyof typeof CONFIG_KEYS)[],
): void {
  const own = { ...settings.keys };
  const theirs = repoSettings.keys;
  for (const name of names) {
    const isParallelism = name === 'parallel' || name === 'max_parallel';
    if (isParallelism && ('parallel' in own || 'max_parallel' in own)) continue;
    // A model is meant for the agent that is named beside it, and another may not know it.
    if (name === 'model' && own.agent && theirs.agent && own.agent !== theirs.agent) continue;
    settings.setDefault(name, theirs[name], repoSettings.placeOf(name));
  }
}

function addLayer(
  settings: ProjectSettings,
  { value, place }: Placed<Keys<typeof PROJECT_KEYS>>,
): void {
  const config = readKeys(CONFIG_KEYS, value.config, place.at('config'), 'config');
  // These two keys are one setting, so a file that has either replaces both.
  if ([value, config].some((keys) => 'parallel' in keys || 'max_parallel' in keys)) {
    delete settings.keys.parallel;
    delete settings.keys.max_parallel;
  }
  settings.set(value, place);
  settings.set(value.project ?? {}, place.at('project'));
  settings.set(config, place.at('config'));
}
