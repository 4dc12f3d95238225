// Reads a project's two files into one set of settings.
import type { ProjectFolder } from '../folder/project-folder.ts';
import { type Keys, type Located, readKeys } from '../schema/keys.ts';
import { Overlay } from '../schema/overlay.ts';
import { CONFIG_KEYS, type PROJECT_KEYS, section } from '../schema/project-keys.ts';
import type { RepoSettings } from './repo-settings.ts';

export type ProjectSettings = Overlay<typeof PROJECT_KEYS>;

/** What `phases.yaml` and `project.yaml` say. */
export interface Definition {
  /** With the keys of `project` and `config` at the top level. */
  settings: ProjectSettings;
  /** Each file's top level, for the sections that are laid over `config/`. */
  layers: Located<Record<string, unknown>>[];
  phases: Located<unknown>;
  /** What lies under `settings`. Only the project that a job is made of has it. */
  repoSettings?: RepoSettings;
}

export interface SetupKeys {
  run: string | null;
  key: string[];
  copy: Located<string>[];
}

/** The keys of `config` that sub-projects inherit, and those that count only for the job's project. */
export const INHERITED_KEYS = [
  'agent',
  'model',
  'max_retries',
  'timeout_per_phase',
  'escalation',
  'budget',
  'sandbox',
] as const;
export const JOB_KEYS = ['max_parallel', 'parallel', 'fail_fast', 'notify'] as const;

/** `PROJECT_KEYS`, and the features' keys beside them. */
export type ProjectShape = typeof PROJECT_KEYS;

/** Null if a file is missing or can't be parsed: any further problem would be a guess. */
export function readDefinition(folder: ProjectFolder, shape: ProjectShape): Definition | null {
  const phasesFile = folder.readYaml('phases');
  const projectFile = folder.readYaml('project');
  if (!phasesFile) {
    const advice = 'Name the folder of a project, or make one with "helix project create NAME".';
    folder.locationOf('phases.yaml').error(`there is no such file in ${folder.root}. ${advice}`);
  }
  if (phasesFile?.value === undefined) return null;
  const definition = define(phasesFile, projectFile, shape);
  return projectFile && projectFile.value === undefined ? null : definition;
}

export function define(
  phasesFile: Located<unknown>,
  projectFile: Located<unknown> | null,
  shape: ProjectShape,
): Definition {
  const isBareList = Array.isArray(phasesFile.value);
  const { location } = phasesFile;
  const { phases, ...top } = isBareList
    ? { phases: phasesFile.value }
    : readKeys({ phases: section, ...shape }, phasesFile.value, location, 'this file');
  const layers: Located<Keys<typeof PROJECT_KEYS>>[] = [{ value: top, location }];
  if (projectFile) {
    const value = readKeys(shape, projectFile.value, projectFile.location, 'this file');
    layers.push({ value, location: projectFile.location });
  }
  const settings = new Overlay(shape, (projectFile ?? phasesFile).location);
  for (const layer of layers) addLayer(settings, layer);
  return { settings, layers, phases: { value: phases, location: location.at('phases') } };
}

/** `parallel: false` is another spelling of `max_parallel: 1`. */
export function maxParallelOf({ keys }: ProjectSettings): number | null {
  return keys.parallel === false ? 1 : (keys.max_parallel ?? null);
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
    settings.setDefault(name, theirs[name], repoSettings.locationOf(name));
  }
}

function addLayer(
  settings: ProjectSettings,
  { value, location }: Located<Keys<typeof PROJECT_KEYS>>,
): void {
  const config = readKeys(CONFIG_KEYS, value.config, location.at('config'), 'config');
  // These two keys are one setting, so a file that has either replaces both.
  if ([value, config].some((keys) => 'parallel' in keys || 'max_parallel' in keys)) {
    delete settings.keys.parallel;
    delete settings.keys.max_parallel;
  }
  settings.set(value, location);
  settings.set(value.project ?? {}, location.at('project'));
  settings.set(config, location.at('config'));
}
