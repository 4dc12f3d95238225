// What phases are while a project is read: drafts, the scope that gives them their meaning, and
// the hooks by which features take part. These types refer to each other, so they share a file.
import type { InputRule, Phase, PlanLimits, Project } from '@helix/model';
import type { Definition, ProjectSettings, SetupKeys } from '../config/definition.ts';
import type { RepoSettings } from '../config/repo-settings.ts';
import type { Rules } from '../config/rules.ts';
import type { SourceLocation } from '../documents/source-location.ts';
import type { ParamSource, ResolvedParam } from '../config/params.ts';
import type { FileCatalog } from '../folder/file-catalog.ts';
import type { PhaseFolders } from '../folder/phase-folders.ts';
import type { ProjectFolder } from '../folder/project-folder.ts';
import type { Skills } from '../folder/skills.ts';
import type { TreeFile } from '../freezer.ts';
import type { Located, Shape } from '../schema/keys.ts';
import type { Graph } from './graph.ts';
import type { RawPhase } from './raw-phase.ts';

/** Where a list of phases belongs. */
export interface Scope {
  /** Put before each id: `''`, or a parent's id and a slash. */
  prefix: string;
  /** A key of `Plan.projects`. */
  project: string;
  rules: Rules;
  files: FileCatalog;
  installation: ProjectFolder;
  skills: () => Skills;
  context: Context;
  /** The folder that has `sub-projects/`. */
  subProjects: ProjectFolder | null;
  /** Null for a list that the user wrote. */
  planLimits: PlanLimits | null;
  loader: Loader;
}

/** What `load/` hands down, since nothing below it may import it. */
export interface Loader {
  features: readonly Feature[];
  /** Every key that a phase may have: the `phaseShape` of the features. */
  phaseShape: Shape;
  /** Null if the project's files can't be parsed. */
  openProject(
    folder: ProjectFolder,
    position: ProjectPosition,
    parent: Scope,
    params: ParamSource,
  ): OpenedProject | null;
  readProject(opened: OpenedProject): ProjectDraft;
}

export type ProjectPosition = Pick<Scope, 'prefix' | 'project'>;

/**
 * What a feature adds to the files that users write. Its hooks run in the order in which they stand
 * here, each for all features before the next, and report errors at a location.
 */
export interface Feature {
  /** Its keys of a phase, which it reads with `keysOf`. */
  phaseKeys?: Shape;
  /** Its keys at the top of `project.yaml`, which it reads with `keysOf`. */
  projectKeys?: Shape;
  /** What an editor shows beside those keys. */
  hints?: Record<string, string>;
  /** Phases that follow those of the list. */
  addPhases?(written: readonly RawPhase[], settings: ProjectSettings, scope: Scope): RawPhase[];
  /** Drafts a phase in place of `draftPhase`; null leaves it to that. */
  draft?(raw: RawPhase, list: PhaseList): PhaseDraft | null;
  /** Changes one phase, or gives it children, before its dependencies are known. */
  expand?(draft: PhaseDraft, list: PhaseList): void;
  /** Sees all phases of the list, and their graph. */
  link?(drafts: readonly PhaseDraft[], graph: Graph, list: PhaseList): void;
  /** Has the last word on one phase. */
  finish?(draft: PhaseDraft, list: PhaseList): void;
  /**
   * Restates a loaded phase in the engine's terms, or returns it as it is. This comes only as the
   * phase is handed to the engine, so that all checks and edits of a plan see what the user wrote.
   */
  compile?(phase: Phase): Phase;
}

/** The list of phases that is being read. */
export interface PhaseList {
  scope: Scope;
  folders: PhaseFolders;
  location: SourceLocation;
}

/** What every phase of a sub-project gets from the parent. */
export interface Context {
  rules: InputRule[];
  files: TreeFile[];
}

/** A phase whose files have been chosen, but not stored. */
export interface UnfrozenPhase {
  phase: Omit<Phase, 'files' | 'uses'>;
  files: TreeFile[];
  /** Phases that use the same files have the same list, which is then stored once. */
  uses: TreeFile[];
  /** They become `phase.children`. */
  children?: UnfrozenPhase[];
  /** The project that its children belong to. One that plans itself has nothing of its own. */
  subProject?: ProjectDraft | Pick<Project, 'name' | 'folder'>;
}

/** A phase with what it was read from. The graph fills in `dependsOn` and `rework`. */
export interface PhaseDraft extends UnfrozenPhase {
  raw: RawPhase;
  /** The phases whose output it names. */
  sources: Located<InputRule>[];
}

/** A project whose settings and files are known, and whose phases are still to be read. */
export interface OpenedProject {
  definition: Definition;
  scope: Scope;
  params: ResolvedParam[];
}

/** A project that has been read and checked, with nothing stored yet. */
export interface ProjectDraft {
  name: string;
  settings: ProjectSettings;
  repoSettings: RepoSettings | undefined;
  scope: Scope;
  phases: UnfrozenPhase[];
  /** Whether a phase of it will write a plan. */
  plans: boolean;
  skills: Skills;
  setup: SetupKeys | null;
  setupFiles: TreeFile[];
  repoSource: string | null;
}

/** The phase that does a draft's work: itself, or the planner of a sub-project that plans itself. */
export function workingPhaseOf(draft: UnfrozenPhase): UnfrozenPhase['phase'] {
  return ((draft.phase.plansItself && draft.children?.[0]) ?? draft).phase;
}

/** Whether the phase, or one below it, writes a plan. */
export function plansWithin({ phase, children = [] }: UnfrozenPhase): boolean {
  return phase.generates !== null || children.some(plansWithin);
}
