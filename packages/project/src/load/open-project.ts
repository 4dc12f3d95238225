// Opens a project: lays its settings over those of its repository and its parents, and lists its files.
import path from 'node:path';
import {
  addRepoDefaults,
  type Definition,
  INHERITED_KEYS,
  JOB_KEYS,
  type ProjectShape,
  readDefinition,
} from '../config/definition.ts';
import { type ParamSource, resolveParams, valuesOf } from '../config/params.ts';
import { readRules } from '../config/read-rules.ts';
import { SourceLocation } from '../documents/source-location.ts';
import { PARAMS_KEY } from '../features/params/params.ts';
import { FEATURES } from '../features/registry.ts';
import {
  type LoadedRepoSettings,
  loadRepoSettings,
  type RepoSettingsOptions,
  settingsOf,
} from '../features/repository/load-settings.ts';
import { findRepoSource, repoRequestOf } from '../features/repository/source.ts';
import { publishedContext } from '../features/sub-projects/context.ts';
import { FileCatalog, hiddenMatcher } from '../folder/file-catalog.ts';
import { isWithin, ProjectFolder } from '../folder/project-folder.ts';
import { findSkills, type Skills } from '../folder/skills.ts';
import { installedPath } from '../installation.ts';
import { phaseShape } from '../phases/raw-phase.ts';
import type { Loader, OpenedProject, ProjectPosition, Scope } from '../phases/scope.ts';
import { keysOf, located } from '../schema/keys.ts';
import { PROJECT_KEYS } from '../schema/project-keys.ts';
import { DEFAULT_LIMITS } from '../settings/settings.ts';
import { readProject } from './read-project.ts';
import { defineTask, readStoredTask } from './task.ts';

interface OpenedRoot extends OpenedProject {
  repo: LoadedRepoSettings;
}

interface Defined {
  folder: ProjectFolder;
  definition: Definition;
  /** Files of the folder that are hidden by something other than its own `hidden`. */
  hides?: (path: string) => boolean;
  /** None for a project that only hands its settings down. */
  params?: ParamSource;
}

interface Overrides {
  agent?: string;
  model?: string;
  repo?: string;
  /** Without this key the project is only checked, and a required parameter may have no value. */
  params?: Record<string, unknown>;
}

export const PROJECT_SHAPE: ProjectShape = FEATURES.reduce(
  (shape, { projectKeys }) => ({ ...shape, ...projectKeys }),
  PROJECT_KEYS,
);

export const LOADER: Loader = {
  features: FEATURES,
  phaseShape: phaseShape(FEATURES),
  openProject(folder, position, parent, params) {
    const definition = readDefinition(folder, PROJECT_SHAPE);
    return definition && openDefined({ folder, definition, params }, position, {}, parent);
  },
  readProject,
};

const NAMED_FILE = /\$\{?HELIX_PROJECT_DIR\}?(?:\\")?\/([\w./-]+)/g;

function openDefined(
  { folder, definition, hides, params: source }: Defined,
  position: ProjectPosition,
  options: Overrides & Pick<RepoSettingsOptions, 'home'>,
  parent: Scope | null,
): OpenedProject {
  const { settings } = definition;
  const installation = openInstallation(folder);
  const rules = readRules(parent?.rules ?? installation, folder, definition, options);
  const declared = {
    value: keysOf(settings, PARAMS_KEY).params,
    location: settings.locationOf('params'),
  };
  const params = source ? resolveParams(declared, source) : [];
  if (params.length > 0) rules.params = valuesOf(params);
  const files = new FileCatalog(
    folder,
    located(settings.keys.hidden, settings.locationOf('hidden')),
    hides,
  );
  if (parent) inheritScripts(files, parent);
  let skills: Skills | undefined;
  const scope: Scope = {
    ...position,
    rules,
    files,
    installation,
    skills: () => (skills ??= findSkills(installation, files, parent?.skills())),
    context: { rules: [], files: [] },
    subProjects: folder,
    planLimits: null,
    loader: LOADER,
  };
  return { definition, scope, params };
}

/** Opens the project of a job. A sub-project that is run alone keeps its parent's settings. */
export async function openRoot(
  folder: ProjectFolder,
  options: Overrides & RepoSettingsOptions,
): Promise<OpenedRoot | null> {
  const task = readStoredTask(folder);
  let own = task ? defineTask(task, folder, null) : readDefinition(folder, PROJECT_SHAPE);
  if (!own) return null;
  if (options.agent !== undefined) {
    // The project's model is meant for the project's agent, and another may not know it.
    if ((own.settings.keys.agent ?? options.agent) !== options.agent)
      delete own.settings.keys.model;
    const flag = SourceLocation.ofCommand('--agent', new Map(), folder.problems);
    own.settings.set({ agent: options.agent }, flag);
  }
  const ancestors = readAncestors(folder, own);
  const request = repoRequestOf(own.settings, folder.root, options.repo);
  const repo: LoadedRepoSettings = request
    ? await loadRepoSettings(request, own.settings.locationOf('repo'), folder, options)
    : { kind: 'not-read' };
  const repoSettings = settingsOf(repo);
  if (task) own = defineTask(task, folder, repoSettings);
  if (repoSettings) {
    const outermost = ancestors[0]?.definition ?? own;
    outermost.repoSettings = own.repoSettings = repoSettings;
    addRepoDefaults(outermost, repoSettings, INHERITED_KEYS);
    addRepoDefaults(own, repoSettings, JOB_KEYS);
  }

  const position = { prefix: '', project: '' };
  let parent: Scope | null = null;
  for (const above of ancestors) {
    parent = openDefined(above, position, { home: options.home }, parent).scope;
  }
  const hides = repoSettings && !own.settings.keys.hidden ? hiddenByRepo(repo, folder) : undefined;
  const location = SourceLocation.ofCommand('--param', new Map(), folder.problems);
  const params: ParamSource = {
    given: { value: options.params ?? {}, location },
    howToGive: options.params ? (name) => `Give it with --param ${name}=VALUE.` : null,
  };
  const opened = openDefined({ folder, definition: own, hides, params }, position, options, parent);
  opened.scope.context = publishedContext(opened, parent?.files ?? null);
  return { ...opened, repo };
}

/** The projects that a sub-project lies in, the outermost first. Each hands its repository down. */
function readAncestors(folder: ProjectFolder, { settings }: Definition): Defined[] {
  const above = parentFolderOf(folder);
  const definition = above && readDefinition(above, PROJECT_SHAPE);
  if (!above || !definition) return [];
  const further = readAncestors(above, definition);
  const inherited = definition.settings;
  const source = findRepoSource(inherited, above.root);
  if (source !== null && !settings.keys.repo) {
    settings.keys.repo = { ...inherited.keys.repo, path: undefined, url: source };
    settings.keys.setup ??= inherited.keys.setup;
  }
  return [...further, { folder: above, definition }];
}

/** A repository may hide its own files, and so those of a project only if that lies in it. */
function hiddenByRepo(repo: LoadedRepoSettings, { root }: ProjectFolder): Defined['hides'] {
  if (repo.kind !== 'read' || !isWithin(repo.repository, root)) return undefined;
  const hides = hiddenMatcher(repo.settings?.keys.hidden ?? []);
  return (file) => hides(path.relative(repo.repository, path.join(root, file)));
}

/** The limits that a user lowers are for the user's files, not for the shipped ones. */
export function openInstallation({ problems }: ProjectFolder): ProjectFolder {
  return new ProjectFolder(installedPath(), DEFAULT_LIMITS, problems, installedPath());
}

function parentFolderOf({ root, limits, problems }: ProjectFolder): ProjectFolder | null {
  if (path.basename(path.dirname(root)) !== 'sub-projects') return null;
  const above = path.dirname(path.dirname(root));
  const folder = new ProjectFolder(above, limits, problems, above);
  return ['phases.yaml', 'phases.yml'].some((it) => folder.find(it) !== 'missing') ? folder : null;
}

/** An inherited agent or gate would be useless without the parent's script that it starts. */
function inheritScripts(own: FileCatalog, { rules: { agents, gates, types }, files }: Scope): void {
  for (const [, name = ''] of JSON.stringify([agents, gates, types]).matchAll(NAMED_FILE)) {
    if (own.folder.find(name) !== 'missing') continue;
    const isNew = ({ path: file }: { path: string }): boolean =>
      !own.shared.some((it) => it.path === file);
    own.shared.push(...files.matching(name).filter(isNew));
  }
}
